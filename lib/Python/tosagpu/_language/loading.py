"""A transformers model and its tokenizer, from the hub, a folder or the caller."""

import copy
import os
from pathlib import Path
from typing import Any

import torch
import transformers

from .._errors import BadInputError, UnsupportedError
from . import quantization

FLOATS = {"f32": torch.float32, "f16": torch.float16, "bf16": torch.bfloat16}
# A folder with none of these has no tokenizer, though transformers makes an empty one.
_TOKENIZER_FILES = "tokenizer*", "vocab.*", "*.model", "tekken.json"


def activation_type(weights: str | None, activations: str | None) -> torch.dtype | None:
    """None stands for the checkpoint's own type."""
    formats = [*FLOATS, *quantization.FORMATS]
    for name, value, known in [
        ("weights", weights, formats),
        ("activations", activations, [*FLOATS]),
    ]:
        if value not in (None, *known):
            raise BadInputError(f"{name} is one of {', '.join(known)}, not {value!r}")
    if weights in quantization.FORMATS:
        return FLOATS[activations or "f16"]
    if weights and activations not in (None, weights):
        raise BadInputError(
            f"{weights} weights need {weights} activations, not {activations}"
        )
    return FLOATS.get(weights or activations or "")


def _location(name: str) -> str:
    path = os.path.expanduser(name)
    if os.path.isdir(path):
        if not Path(path, "config.json").is_file():
            raise BadInputError(f"{name} holds no config.json")
    elif os.path.exists(path):
        raise BadInputError(f"{name} is a file; give the model's folder")
    elif os.path.isabs(path) or name.startswith("."):
        raise BadInputError(f"there is no folder {name}")
    return path


def _pretrained(auto: Any, what: str, name: str, **options: Any) -> Any:
    location = _location(name)
    try:
        return auto.from_pretrained(location, trust_remote_code=False, **options)
    except MemoryError:
        raise
    except Exception as error:
        # Each library below transformers has errors of its own.
        cause = str(error).strip().partition("\n")[0]
        raise BadInputError(f"cannot load {what} from {name}: {cause}") from error


def _check_config(config: Any, name: str) -> None:
    if getattr(config, "quantization_config", None):
        raise UnsupportedError(
            f"{name} is quantised already. Load the original with `weights`"
        )
    if config.is_encoder_decoder:
        raise UnsupportedError(f"{name} is an encoder-decoder, not a causal model")


def load_model(name: str, dtype: torch.dtype | None) -> Any:
    config = _pretrained(transformers.AutoConfig, "a configuration", name)
    _check_config(config, name)
    model, report = _pretrained(
        transformers.AutoModelForCausalLM,
        "a causal language model",
        name,
        dtype=dtype or "auto",
        # A folder may name one that is not installed, and ours replaces it anyway.
        attn_implementation="eager",
        output_loading_info=True,
    )
    # transformers would go on with random numbers in their place.
    if missing := sorted(report["missing_keys"]):
        more = f" and {len(missing) - 1} more" * (len(missing) > 1)
        raise BadInputError(f"the checkpoint of {name} lacks '{missing[0]}'{more}")
    return model


def load_tokenizer(name: str) -> Any:
    folder = Path(_location(name))
    if folder.is_dir() and not any(any(folder.glob(x)) for x in _TOKENIZER_FILES):
        raise BadInputError(f"{name} holds no tokenizer, so it takes only token ids")
    return _pretrained(transformers.AutoTokenizer, "a tokenizer", name)


def copy_of(model: Any) -> Any:
    """Layers that may be changed, over the memory of the caller's parameters."""
    if not isinstance(model, transformers.GenerationMixin):
        raise BadInputError(
            "expected a hub name, a folder or a causal model of transformers, "
            f"but got {type(model).__name__}"
        )
    _check_config(model.config, type(model).__name__)
    shared = {id(x): torch.nn.Parameter(x.detach(), False) for x in model.parameters()}
    return copy.deepcopy(model, shared)


def convert(model: Any, weights: str | None, dtype: torch.dtype | None) -> torch.dtype:
    """Quantises and casts the model, and brings it to the host. Returns its type."""
    stored = model.dtype
    dtype = dtype or stored
    if weights in quantization.FORMATS:
        quantization.quantize(model, weights, dtype)
    # Buffers keep their types, since rotary frequencies need all their bits.
    for parameter in model.parameters():
        if dtype != stored and parameter.is_floating_point():
            parameter.data = parameter.data.to(dtype)
    model.cpu().eval()
    return dtype
