"""Small models with random weights, and what transformers makes of them."""

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

VOCABULARY = 288
# All share their extents, and so most of their pipelines.
SHAPE = {
    "hidden_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "vocab_size": VOCABULARY,
    "max_position_embeddings": 256,
    "bos_token_id": None,
    "eos_token_id": None,
    "pad_token_id": None,
}
GATED = {"intermediate_size": 64, "num_key_value_heads": 2, "head_dim": 8}
WINDOWS = {"sliding_window": 5, "layer_types": ["sliding_attention", "full_attention"]}
LONG_ROPE = {
    "rope_type": "longrope",
    "rope_theta": 1e4,
    "short_factor": [1.0, 1.5, 2.0, 2.5],
    "long_factor": [3.0, 4.0, 5.0, 6.0],
}
FAMILIES = {
    "llama": GATED,
    "qwen2": GATED,
    "qwen3": GATED,
    "mistral": GATED | {"sliding_window": 5},
    "gemma": GATED,
    "gemma2": GATED
    | WINDOWS
    | {
        "attn_logit_softcapping": 0.5,
        "final_logit_softcapping": 4.0,
        "query_pre_attn_scalar": 6,
    },
    "gemma3_text": GATED | WINDOWS | {"query_pre_attn_scalar": 6},
    "phi": {"intermediate_size": 64},
    "phi3": GATED
    | {"rope_parameters": LONG_ROPE, "original_max_position_embeddings": 64},
    "gpt2": {"scale_attn_by_inverse_layer_idx": True},
    "gpt_neox": {"intermediate_size": 64},
    "opt": {"ffn_dim": 64, "word_embed_proj_dim": 32},
    "olmo2": GATED,
    "granite": GATED | {"logits_scaling": 2.0, "attention_multiplier": 0.3},
    "mixtral": GATED | {"num_local_experts": 4},
    "gpt_oss": GATED | WINDOWS | {"num_local_experts": 4, "num_experts_per_tok": 2},
}
TEMPLATE = (
    "{% for m in messages %}<|{{ m.role }}|>{{ m.content }}<|end|>{% endfor %}"
    "{% if add_generation_prompt %}<|assistant|>{% endif %}"
)


@torch.no_grad()
def build(family="llama", **changes):
    """With weights so large that every layer and every position decides tokens."""
    torch.manual_seed(0)
    options = SHAPE | FAMILIES.get(family, {}) | changes
    config = transformers.AutoConfig.for_model(family, **options)
    model = transformers.AutoModelForCausalLM.from_config(
        config, attn_implementation="eager"
    )
    for parameter in model.parameters():
        parameter.add_(torch.randn_like(parameter) * 0.2)
    return model.eval()


def tokenizer():
    """A token for each byte, so that most characters take several."""
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    backend = Tokenizer(models.BPE({x: i for i, x in enumerate(alphabet)}, []))
    backend.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    backend.decoder = decoders.ByteLevel()
    backend.add_special_tokens(["<|system|>", "<|user|>", "<|assistant|>", "<|end|>"])
    backend.add_tokens([f"word{i}" for i in range(VOCABULARY - 260)])
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=backend, eos_token="<|end|>", chat_template=TEMPLATE
    )


def prompt(length, seed=0):
    generator = torch.Generator().manual_seed(seed)
    return torch.randint(256, (length,), generator=generator).tolist()


@torch.no_grad()
def greedy(model, ids, count, stops=()):
    """Without any cache: each token is from a run over all before it."""
    new = []
    while len(new) < count and not (new and new[-1] in stops):
        logits = model(torch.tensor([[*ids, *new]]), use_cache=False).logits
        new.append(int(logits[0, -1].argmax()))
    return new


@torch.no_grad()
def perplexity(model, ids):
    ids = torch.tensor([ids])
    logits = model(ids, use_cache=False).logits[0, :-1].float()
    return float(torch.nn.functional.cross_entropy(logits, ids[0, 1:]).exp())
