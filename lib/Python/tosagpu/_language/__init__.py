"""Causal language models of transformers. docs/language-models.md names the parts."""
