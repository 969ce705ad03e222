"""Prepares and times one case of the language-model benchmark, ours or PyTorch's.

Each function checks its logits against eager PyTorch's, and returns the timed part.
That gives microseconds: of a token for a decode, and of the context for a prefill.
"""

import gc
import inspect
import math
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
import torch._inductor.config
import tosagpu
import transformers
from language_cases import Case
from tosagpu._language.quantization import IntegerWeight, from_integers
from turns import Result

# PyTorch makes the weights and the expected logits here.
PLACE = "cuda" if torch.cuda.is_available() else "cpu"
REPEATS = 3
# Of the logits' norm. Both sides round every layer's results to f16.
TOLERANCE = 0.05
Measure = Callable[[], Result]


def random_model(case: Case) -> tuple[Any, torch.Tensor]:
    """With a prompt. Each process gets the same, so compiled programs are cached."""
    shape = case.shape
    config = transformers.LlamaConfig(
        hidden_size=shape.width,
        num_hidden_layers=shape.layers,
        num_attention_heads=shape.heads,
        num_key_value_heads=shape.key_heads,
        intermediate_size=shape.hidden,
        vocab_size=shape.vocabulary,
        max_position_embeddings=4 * case.context,
        eos_token_id=None,
    )
    torch.manual_seed(0)
    with torch.device(PLACE):
        model = transformers.AutoModelForCausalLM.from_config(config, dtype=torch.half)
        return model.eval(), torch.randint(shape.vocabulary, (1, case.context))


def cache_keyword(model: Any) -> str:
    """It depends on the release of transformers."""
    is_new = "cache" in inspect.signature(model.forward).parameters
    return "cache" if is_new else "past_key_values"


def with_cache(model: Any) -> Callable[..., torch.Tensor]:
    """Gives logits."""
    keyword = cache_keyword(model)
    return lambda ids, cache, **more: model(ids, **{keyword: cache}, **more).logits


def error_of(logits: Any, expected: torch.Tensor) -> float:
    ours, theirs = (
        torch.as_tensor(x).cpu().float().flatten() for x in (logits, expected)
    )
    return float((ours - theirs).norm() / theirs.norm())


def verdict(errors: list[float]) -> Result:
    worst = float(np.max(errors))
    wrong = {} if worst <= TOLERANCE else {"problem": f"logits are off by {worst:.1%}"}
    return {"error": worst, **wrong}


def host_us(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    if PLACE == "cuda":
        torch.cuda.synchronize()
    return (time.perf_counter() - start) * 1e6


def median(measure: Callable[[], float]) -> float:
    """The first run wakes the card."""
    return statistics.median([measure() for _ in range(REPEATS + 1)][1:])


def device_us(run: Callable[[], object]) -> float:
    """Runs in a row, for a tenth of a second, hide the host's part."""

    def each_us() -> float:
        count = math.ceil(1e5 / host_us(run))
        return host_us(lambda: [run() for _ in range(count)]) / count

    return median(each_us)


def by_kernel(title: str, profile: tosagpu.Profile) -> str:
    groups = defaultdict(list)
    for each in profile.dispatches:
        groups[each.kernel, each.bytes].append(each)
    lines = [
        f"{title}: {profile.microseconds:.1f} us, {len(profile.dispatches)} dispatches",
        f"{'us':>9} {'count':>5} {'each':>8} {'GB/s':>6} {'TFLOP/s':>7}  place, kernel",
    ]
    totals = {key: sum(x.microseconds for x in group) for key, group in groups.items()}
    for key in sorted(totals, key=lambda key: -totals[key]):
        first, count = groups[key][0], len(groups[key])
        us = max(totals[key] / count, 1e-9)
        lines.append(
            f"{totals[key]:9.1f} {count:5} {us:8.1f} {first.bytes / us / 1e3:6.0f} "
            f"{first.flops / us / 1e6:7.1f}  {Path(first.location).name}, "
            f"{first.kernel[:120]}"
        )
    return "\n".join(lines)


def release_the_card() -> None:
    gc.collect()
    torch.cuda.empty_cache()


def language_model(
    case: Case, device: str, profile: bool, export: Path | None
) -> Measure:
    module, ids = random_model(case)
    lm = tosagpu.LanguageModel(module, weights=case.weights, device=device)
    engine, prompt = lm._engine, ids[0].tolist()
    for name, layer in engine.decoder.model.named_modules():
        if isinstance(layer, IntegerWeight):
            rounded = from_integers(layer.codes.to(PLACE), layer.scales.to(PLACE))
            module.get_submodule(name).weight.copy_(rounded)

    def expected_after(*more: int) -> torch.Tensor:
        tokens = torch.tensor([[*prompt, *more]], device=PLACE)
        return module(tokens, logits_to_keep=1, use_cache=False).logits.flatten().cpu()

    # Rounding may decide among the likeliest tokens, and the card cannot hold both
    # models, so PyTorch goes on from each of those beforehand.
    first = expected_after()
    second = {x: expected_after(x) for x in first.float().topk(8).indices.tolist()}
    module = None
    release_the_card()

    errors = []
    for count in 1, 2:
        token, *_ = lm.generate(prompt, count)
        if token not in second:
            errors.append(math.inf)
            break
        expected = first if count == 1 else second[token]
        errors.append(error_of(engine.model.variables["batches.1.logits"], expected))

    chunk, taken = engine.chunks(case.context, 1)[0]
    padded = np.resize(np.array(prompt, np.int32), (1, chunk))
    starts, counts = np.zeros((1, 1), np.int32), np.full((1, 1), taken, np.int32)
    calls = {"decode": ("decode", 1), "prefill": ("prefill", 1, padded, starts, counts)}
    for phase in case.phases if export else ():
        tosagpu.export(engine.decoder, calls[phase], f"{export}-{phase}")

    def decode() -> float:
        stream = lm.generate(prompt, case.tokens + 1)
        next(stream)
        return host_us(lambda: list(stream)) / case.tokens

    def prefill() -> float:
        return host_us(lambda: list(lm.generate(prompt, 1)))

    def measure() -> Result:
        result = {"decode": median(decode), "prefill": median(prefill)}
        profiles = [
            by_kernel(phase, engine.model.profile(*calls[phase]))
            for phase in case.phases * profile
        ]
        return result | verdict(errors) | {"profiles": profiles}

    return measure


class Stock(torch.nn.Module):  # type: ignore[misc]
    """The model as it comes, with its growing cache as arguments and results."""

    def __init__(self, model: Any, **options: Any) -> None:
        super().__init__()
        self.model, self.options, self.keyword = model, options, cache_keyword(model)

    def forward(self, ids: torch.Tensor, past: list[Any]) -> tuple[Any, list[Any]]:
        cache = transformers.DynamicCache(config=self.model.config)
        for layer, (keys, values) in zip(cache.layers, past, strict=False):
            layer.lazy_initialization(keys, values)
            layer.keys, layer.values = keys, values
        logits = self.model(ids, **{self.keyword: cache}, **self.options).logits
        return logits, [(layer.keys, layer.values) for layer in cache.layers]

    def arguments(self, ids: torch.Tensor, phase: str) -> tuple[Any, list[Any]]:
        if phase == "prefill":
            return ids, []
        _, past = self(ids[:, :-1], [])
        return ids[:, -1:].clone(), [(k.contiguous(), v.contiguous()) for k, v in past]


def stock_export(
    case: Case, device: str, profile: bool, export: Path | None
) -> Measure:
    """Timed on the device's clock, as its peer is."""
    module, ids = random_model(case)
    stock = Stock(module)
    calls = {phase: stock.arguments(ids, phase) for phase in case.phases}
    expected = {phase: stock(*args)[0] for phase, args in calls.items()}
    model = tosagpu.compile(stock.cpu(), device=device)
    errors = [error_of(model(*calls[x])[0], expected[x]) for x in case.phases]
    for phase in case.phases if export else ():
        tosagpu.export(stock, calls[phase], f"{export}-{phase}")

    def measure() -> Result:
        profiles = {phase: model.profile(*args) for phase, args in calls.items()}
        times = {phase: each.microseconds for phase, each in profiles.items()}
        texts = [by_kernel(*each) for each in profiles.items() if profile]
        return times | verdict(errors) | {"profiles": texts}

    return measure


def replayed(work: Callable[[], object]) -> Callable[[], object]:
    """As a CUDA graph, which spares PyTorch the host's cost of each kernel."""
    work()
    if PLACE != "cuda":
        return work
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        work()
    replay: Callable[[], object] = graph.replay
    return replay


def compiled_stock(case: Case, phase: str) -> Measure:
    """Also the peer of LanguageModel's prefill, which a static cache would slow."""
    module, ids = random_model(case)
    # Freezing copies weights, for which the card has room only with a small model.
    torch._inductor.config.freezing = case.weights is None
    stock = Stock(module, logits_to_keep=1 if case.weights else 0)
    args = stock.arguments(ids, phase)
    expected = stock(*args)[0]
    compiled = torch.compile(stock, dynamic=False)
    errors = [error_of(compiled(*args)[0], expected)]
    run = replayed(lambda: compiled(*args))
    return lambda: {phase: device_us(run)} | verdict(errors)


def compiled_decode(case: Case) -> Measure:
    """With a static cache of just the needed length, and the token kept on the card."""
    module, ids = random_model(case)
    run = with_cache(module)
    cache = transformers.StaticCache(module.config, case.context + case.tokens)
    first = run(ids, cache, logits_to_keep=1).argmax(2)
    expected = module(torch.cat([ids, first], 1), logits_to_keep=1).logits
    token = first.clone()

    def step(token: torch.Tensor, cache: Any) -> torch.Tensor:
        logits = run(token, cache)
        token.copy_(logits.argmax(2))
        return logits

    compiled = torch.compile(step, dynamic=False)
    errors = [error_of(compiled(token, cache), expected)]
    replay = replayed(lambda: compiled(token, cache))

    def each_us() -> float:
        for layer in cache.layers:
            layer.cumulative_length.fill_(case.context)
        return host_us(lambda: [replay() for _ in range(case.tokens)]) / case.tokens

    return lambda: {"decode": median(each_us)} | verdict(errors)
