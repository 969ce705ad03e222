"""Prepares and times one row of the stock-model benchmark, ours or PyTorch's.

Every side checks its result against the same weights in f32.
"""

import copy
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import language_cases
import language_runs
import torch
import torch._inductor.config
import tosagpu
import transformers
from language_runs import PLACE, Measure
from stock_cases import Case
from torch.utils._pytree import tree_leaves, tree_map_only
from transformers import masking_utils
from turns import Result

sys.path.append(str(Path(__file__).resolve().parents[1] / "export"))
import random_models

TYPES = {"f16": torch.float16, "bf16": torch.bfloat16}
# Of the result's norm. Every layer rounds to the type.
TOLERANCES = {"f16": 0.02, "bf16": 0.1}
Call = tuple[torch.nn.Module, tuple[Any, ...]]


def tokens(config: Any, batch: int, length: int) -> tuple[torch.Tensor]:
    return (torch.randint(config.vocab_size, (batch, length)),)


def bert_base(batch: int) -> Call:
    config = transformers.BertConfig()
    return transformers.BertModel(config), tokens(config, batch, 384)


def gpt2(batch: int) -> Call:
    config = transformers.GPT2Config(use_cache=False)
    return transformers.GPT2LMHeadModel(config), tokens(config, batch, 512)


def pythia_160m(batch: int) -> Call:
    config = transformers.GPTNeoXConfig(
        vocab_size=50304,
        hidden_size=768,
        num_hidden_layers=12,
        num_attention_heads=12,
        intermediate_size=3072,
        use_cache=False,
    )
    return transformers.GPTNeoXForCausalLM(config), tokens(config, batch, 512)


def t5_small_encoder(batch: int) -> Call:
    config = transformers.T5Config()
    return transformers.T5EncoderModel(config), tokens(config, batch, 256)


def dinov2_small(batch: int) -> Call:
    config = transformers.Dinov2Config(hidden_size=384, num_attention_heads=6)
    return transformers.Dinov2Model(config), (random_models.images(batch),)


def whisper_base_encoder(batch: int) -> Call:
    config = transformers.WhisperConfig(
        d_model=512,
        encoder_layers=6,
        encoder_attention_heads=8,
        encoder_ffn_dim=2048,
        decoder_attention_heads=8,
    )
    return transformers.WhisperModel(config).encoder, (torch.randn(batch, 80, 3000),)


def llama_360m(phase: str) -> Call:
    module, ids = language_runs.random_model(language_cases.CASES["360m"])
    stock = language_runs.Stock(module.float())
    return stock, stock.arguments(ids, phase)


BUILDERS: dict[str, Callable[[int], Call]] = {
    **{
        build.__name__: build
        for build in (
            bert_base,
            gpt2,
            pythia_160m,
            t5_small_encoder,
            dinov2_small,
            whisper_base_encoder,
        )
    },
    "llama_360m_prefill": lambda _: llama_360m("prefill"),
    "llama_360m_decode": lambda _: llama_360m("decode"),
}


def moved(call: Call, place: str, dtype: torch.dtype) -> Call:
    def move(x: torch.Tensor) -> torch.Tensor:
        return x.to(place, dtype if x.is_floating_point() else x.dtype)

    module, args = call
    return module.to(place, dtype), tree_map_only(torch.Tensor, move, args)


def build(case: Case, element: str) -> Call:
    """On the host. Each process gets the same weights."""
    torch.manual_seed(0)
    if case.model in BUILDERS:
        module, args = BUILDERS[case.model](case.batch)
    else:
        module = random_models.random_model(case.model)
        args = (random_models.images(case.batch),)
    return moved((module.eval(), args), "cpu", TYPES[element])


def checker(call: Call, element: str) -> Callable[[Any], Result]:
    module, args = moved(copy.deepcopy(call), PLACE, torch.float32)
    with torch.backends.cudnn.flags(enabled=True, allow_tf32=False):
        expected = tree_leaves(module(*args))[0].cpu()

    def check(results: Any) -> Result:
        error = language_runs.error_of(tree_leaves(results)[0], expected)
        is_right = error <= TOLERANCES[element]
        return {"error": error} | (
            {} if is_right else {"problem": f"off by {error:.1%}"}
        )

    return check


def ours(case: Case, element: str, device: str, tune: bool, profile: bool) -> Measure:
    module, args = call = build(case, element)
    check = checker(call, element)
    language_runs.release_the_card()
    # Tuning takes times too, so it must wait for this process's turn.
    model = tosagpu.compile(module, None if tune else args, device=device, tune=tune)

    def measure() -> Result:
        seconds = language_runs.host_us(lambda: model.prepare(*args)) / 1e6
        verdict = check(model(*args))
        timed = model.profile(*args)
        result: Result = {"us": timed.microseconds, "dispatches": len(timed.dispatches)}
        if tune:
            result["tuning_seconds"] = seconds
        if profile:
            result["profile"] = language_runs.by_kernel(case.name, timed)
        return result | verdict

    return measure


def leave_out_empty_masks() -> None:
    """Some releases of transformers make a mask of none while they are captured.

    Attention is then not fused, which would double the peers' time for BERT.
    """
    is_tracing = masking_utils.is_tracing
    masking_utils.is_tracing = lambda x=None: x is not None and is_tracing(x)


def pytorch(case: Case, element: str, compiles: bool) -> Measure:
    """With images channels last, under graph replay, and frozen if it `compiles`."""
    leave_out_empty_masks()
    call = build(case, element)
    check = checker(call, element)
    module, args = moved(call, PLACE, TYPES[element])
    if args[0].dim() == 4:
        layout = torch.channels_last
        module, args = (
            module.to(memory_format=layout),
            (args[0].to(memory_format=layout),),
        )
    torch.backends.cudnn.benchmark = True
    torch._inductor.config.freezing = True
    function = torch.compile(module, dynamic=False) if compiles else module
    verdict = check(function(*args))
    run = language_runs.replayed(lambda: function(*args))
    return lambda: {"us": language_runs.device_us(run)} | verdict
