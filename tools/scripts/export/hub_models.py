"""Models with trained weights from the Hugging Face hub, downloaded on first use."""

from itertools import cycle, islice

import torch
import transformers
from random_models import images

CLASSIFIERS = {
    "resnet-50": "microsoft/resnet-50",
    "vit-base": "google/vit-base-patch16-224",
}
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
GPT2 = "openai-community/gpt2"
NAMES = [*CLASSIFIERS, "minilm", "gpt2"]

# Of different lengths, so that the attention mask has padding to hide.
SENTENCES = [
    "The cat sat on the mat.",
    "A compiler turns a graph of tensor operators into kernels that run on a GPU.",
    "It rained all week, so the match was moved to Sunday.",
    "Hello!",
]

Example = tuple[torch.nn.Module, list[torch.Tensor]]


def minilm(sentences: list[str]) -> Example:
    tokenizer = transformers.AutoTokenizer.from_pretrained(MINILM)
    tokens = tokenizer(sentences, padding=True, return_tensors="pt")
    model = transformers.AutoModel.from_pretrained(MINILM, attn_implementation="eager")
    names = ["input_ids", "attention_mask", "token_type_ids"]
    return model, [tokens[name] for name in names]


def gpt2(sentences: list[str]) -> Example:
    """Gives the logits at every position. Padding comes last, so needs no mask."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(GPT2)
    tokenizer.pad_token = tokenizer.eos_token
    tokens = tokenizer(sentences, padding=True, return_tensors="pt")
    model = transformers.AutoModelForCausalLM.from_pretrained(
        GPT2, attn_implementation="eager", use_cache=False
    )
    return model, [tokens["input_ids"]]


def hub_model(name: str, batch: int, sentences: list[str]) -> Example:
    """The model in f32, and its inputs. Sentences repeat to fill the batch."""
    if name in CLASSIFIERS:
        loader = transformers.AutoModelForImageClassification
        return loader.from_pretrained(CLASSIFIERS[name]), [images(batch)]
    load = minilm if name == "minilm" else gpt2
    return load(list(islice(cycle(sentences), batch)))
