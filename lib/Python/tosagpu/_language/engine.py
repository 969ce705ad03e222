"""Queues a decoder's programs ahead of the host, and knows what its caches hold."""

import itertools
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from .. import _native
from .._dtypes import Array
from .._errors import UnsupportedError
from .._model import Model
from .._torch import TorchImporter
from .decoder import RECENT, Decoder
from .options import Sampling

# The numbers of tokens that one run of prefill takes. Each costs a compilation.
CHUNKS = 16, 128, 1024
# The same for scoring a text, where a run holds logits for every token.
SCORED = 128
# Reading tokens costs the device a copy, so steps that take less than this share one.
GROUP_SECONDS = 0.004


def plan_chunks(count: int, largest: int) -> list[tuple[int, int]]:
    """The size of each run for `count` tokens, and how many of them it takes."""
    sizes = sorted({min(size, largest) for size in CHUNKS})
    plan = []
    while count:
        size = max([x for x in sizes if count > x // 4], default=sizes[0])
        plan.append((size, min(size, count)))
        count -= plan[-1][1]
    return plan


def _shared_length(old: Sequence[int], new: Sequence[int]) -> int:
    pairs = zip(old, new, strict=False)
    return sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], pairs))


@dataclass
class _Cache:
    """The host's knowledge of one batch's state."""

    # For each row, tokens whose keys and values are certain to be there.
    rows: list[list[int]]
    # The run that the state and the queued steps belong to.
    owner: object = None
    # Two, so that the device works on one group of steps while the host reads another.
    readbacks: list[_native.Readback] = field(default_factory=list)


class Engine:
    def __init__(self, decoder: Decoder, device: object, name: str) -> None:
        self.decoder, self._name = decoder, name
        self._importer = TorchImporter(decoder)
        self.model = Model(self._importer, device, name)
        self._caches: dict[int, _Cache] = {}
        self._lock = threading.RLock()

    def _cache(self, count: int) -> _Cache:
        """Batches are powers of two, since each size has its own programs and cache."""
        size = 1 << (count - 1).bit_length()
        with self._lock:
            if size not in self._caches:
                self._importer.variables.update(self.decoder.add_batch(size))
                self._caches[size] = _Cache([[] for _ in range(size)])
            return self._caches[size]

    def chunks(self, count: int, size: int) -> list[tuple[int, int]]:
        largest = max(CHUNKS[-1] // size, CHUNKS[0])
        return plan_chunks(count, min(largest, self.decoder.capacity))

    def _prefill(self, cache: _Cache, rows: list[list[int]], reuse: bool) -> None:
        for cached, row in zip(cache.rows, rows, strict=True):
            # The last token is always run, for its logits.
            del cached[_shared_length(cached, row[:-1]) if reuse else 0 :]
        starts = np.array([[len(cached)] for cached in cache.rows], np.int32)
        ends = np.array([[len(row)] for row in rows], np.int32)
        left = int((ends - starts).max())
        for chunk, taken in self.chunks(left, len(rows)):
            # Shorter rows begin later, so that all end in the last run.
            left -= taken
            counts = np.maximum(ends - left - starts, 0)
            ids = np.zeros((len(rows), chunk), np.int32)
            for into, row, (start,), (count,) in zip(
                ids, rows, starts, counts, strict=True
            ):
                into[:count] = row[start : start + count]
            self.model("prefill", len(rows), ids, starts, counts)
            starts = starts + counts

    def _run(
        self,
        cache: _Cache,
        prompts: list[list[int]],
        count: int,
        sampling: Sampling | None,
        reuse: bool,
    ) -> Iterator[list[int]]:
        """Gives `count` tokens for each row, while nothing else uses the cache."""
        size, model = len(cache.rows), self.model
        rows = prompts + [[0]] * (size - len(prompts))
        if sampling:
            model("configure", size, sampling.seeds(size), sampling.settings())
        self._prefill(cache, rows, reuse)
        session = model._session
        assert session
        while len(cache.readbacks) < 2:
            cache.readbacks.append(session.make_readback(f"batches.{size}.recent"))
        readbacks = itertools.cycle(cache.readbacks)
        pending: deque[tuple[_native.Readback, range]] = deque()
        queued, group = 0, 1

        def queue_group() -> None:
            nonlocal queued
            steps = range(queued, min(queued + group, count))
            for step in steps:
                # Prefill has given the first token.
                if step:
                    model("decode", size)
                if sampling:
                    model("sample", size, *sampling.filters)
            readback = next(readbacks)
            session.start_read(readback)
            pending.append((readback, steps))
            queued = steps.stop

        ring = np.empty((size, RECENT), np.int32)
        lengths = np.array([len(row) for row in rows])
        last_read = time.monotonic()
        while pending or queued < count:
            while len(pending) < len(cache.readbacks) and queued < count:
                queue_group()
            readback, steps = pending.popleft()
            session.finish_read(readback, ring)
            before, last_read = last_read, time.monotonic()
            fitting = len(steps) * GROUP_SECONDS / max(last_read - before, 1e-9)
            group = int(max(min(fitting, 2 * group, RECENT), 1))
            for step in steps:
                yield ring[np.arange(size), (lengths + step) % RECENT].tolist()

    def generate(
        self,
        prompts: Sequence[Sequence[int]],
        count: int,
        sampling: Sampling | None,
        reuse: bool,
    ) -> Iterator[list[int]]:
        """Gives `count` times the next token of each prompt, or OVERFLOW.

        With `reuse`, what the cache holds of a prompt is not computed again. If another
        stream takes the cache in between, this one goes on from its own tokens.
        """
        cache, capacity = self._cache(len(prompts)), self.decoder.capacity
        rows = [list(prompt) for prompt in prompts]
        run: Iterator[list[int]] | None = None
        owner = object()
        for done in range(count):
            with self._lock:
                if run is None or cache.owner is not owner:
                    cache.owner = owner
                    # A row that is past the capacity has ended, and nobody reads it.
                    fitting = [row[:capacity] for row in rows]
                    run = self._run(cache, fitting, count - done, sampling, reuse)
                tokens = next(run)[: len(rows)]
                for cached, row, token in zip(cache.rows, rows, tokens, strict=False):
                    cached += row[len(cached) : capacity]
                    row.append(max(token, 0))
            yield tokens

    def overflow(self) -> UnsupportedError:
        """Empties the caches, since a NaN spreads even from a slot that is masked."""
        with self._lock:
            for cache in self._caches.values():
                cache.owner, cache.rows = None, [[] for _ in cache.rows]
            self.model.reset()
        return UnsupportedError(
            f"the logits of {self._name} are not finite. If it overflows f16, "
            "load it with bf16 weights or activations"
        )

    def log_probabilities(self, tokens: Sequence[int]) -> Array:
        """Of each token but the first."""
        cache, parts = self._cache(1), []
        largest = min(SCORED, self.decoder.capacity)
        with self._lock:
            cache.owner, cache.rows = None, [[]]
            for start in range(0, len(tokens) - 1, largest):
                given = tokens[start : start + largest + 1]
                ids = np.zeros((1, largest + 1), np.int32)
                ids[0, : len(given)] = given
                starts = np.array([[start]], np.int32)
                scores = self.model("score", 1, ids[:, :-1], starts, ids[:, 1:])
                parts.append(scores[0, : len(given) - 1])
        if np.isnan(all_scores := np.concatenate(parts)).any():
            raise self.overflow()
        return all_scores
