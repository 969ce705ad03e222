"""The module that is compiled: a transformers model, with all its state in buffers.

Each action is one program, and the programs share the weights and the state. A decode
step has no arguments and no results, so the host can queue many.
"""

import inspect
from typing import Any

import torch
from torch import Tensor, nn

from .._errors import UnsupportedError
from .._torch.capture import Capture
from . import attention, rotary, sampling

# So many of the latest tokens stay on the device for the host to read. A power of two.
RECENT = 16
# Takes the place of a token whose logits are not finite.
OVERFLOW = -1


class Batch(nn.Module):  # type: ignore[misc]
    """The state of some number of sequences."""

    def __init__(self, size: int, tables: dict[str, Tensor], logits: Tensor) -> None:
        """`tables` and `logits` give the types for one sequence."""
        super().__init__()
        state = {
            # The latest token, which is not in the cache yet, and its position.
            "token": torch.zeros(size, 1, dtype=torch.int32),
            "position": torch.zeros(size, 1, dtype=torch.int32),
            # A ring, by position.
            "recent": torch.zeros(size, RECENT, dtype=torch.int32),
            "seeds": torch.zeros(size, 1, dtype=torch.int32),
            # The temperature, top-k and top-p.
            "settings": torch.zeros(3),
        }
        for name, like in (tables | {"logits": logits}).items():
            state[name] = torch.zeros(size, *like.shape[1:], dtype=like.dtype)
        for name, tensor in state.items():
            self.register_buffer(name, tensor)

    def append(self, token: Tensor) -> None:
        self.recent.scatter_(1, self.position & (RECENT - 1), token)
        self.token.copy_(token)


class Decoder(nn.Module):  # type: ignore[misc]
    def __init__(self, model: Any, capacity: int, dtype: torch.dtype) -> None:
        super().__init__()
        attention.install(model)
        rotary.tabulate(model, capacity, dtype)
        self.model, self.capacity = model, capacity
        self.batches = nn.ModuleDict()
        # transformers has renamed this parameter.
        parameters = inspect.signature(model.forward).parameters
        self._keyword = "cache" if "cache" in parameters else "past_key_values"
        self._types = self._find_types()

    def add_batch(self, size: int) -> list[str]:
        """Returns the names of its variables."""
        batch = self.batches[str(size)] = Batch(size, *self._types)
        return [f"batches.{size}.{name}" for name, _ in batch.named_buffers()]

    def _find_types(self) -> tuple[dict[str, Tensor], Tensor]:
        """Traces one token: only the layers know what they cache."""
        tables = {}

        def store(name: str, rows: Tensor) -> Tensor:
            if name in tables or rows.dim() != 4:
                raise UnsupportedError(
                    f"{type(self.model).__name__} does not cache one key and one value "
                    "for each layer, head and token"
                )
            tables[name] = rows.expand(-1, -1, self.capacity, -1)
            return tables[name]

        capture = Capture(self._logits, None)
        first = torch.zeros(1, 1, dtype=torch.int32)
        call = capture.call((first, first, store), {})
        types = {name: x.node.type for name, x in tables.items()}
        return types, call.leaves[0][1].type[:, 0]

    def _logits(self, ids: Tensor, positions: Tensor, store: attention.Store) -> Tensor:
        cache = {self._keyword: attention.Cache(positions, self.capacity, store)}
        return self.model(
            input_ids=ids,
            position_ids=positions,
            # Without one, some models make their own, as long as the text so far.
            attention_mask=torch.ones(len(ids), self.capacity, dtype=torch.bool),
            use_cache=True,
            return_dict=True,
            output_attentions=False,
            output_hidden_states=False,
            **cache,
        ).logits

    def _feed(self, batch: Batch, ids: Tensor, starts: Tensor) -> Tensor:
        """Caches `ids` from `starts` on. Rows past the capacity are dropped."""
        count = ids.shape[1]
        positions = starts + torch.arange(count).int() if count > 1 else starts

        def store(name: str, rows: Tensor) -> Tensor:
            slots = positions[:, None, :, None].expand(rows.shape)
            return batch.get_buffer(name).scatter_(2, slots, rows)

        return self._logits(ids, positions, store)

    @staticmethod
    def _choose(batch: Batch, logits: Tensor) -> None:
        """Takes the likeliest token. `sample` may then put another in its place."""
        # Fails for a model that does not call its output layer as a module.
        logits = logits.view(batch.logits.shape)
        batch.logits.copy_(logits)
        # An overflow in any layer spreads to all logits, so one is enough to look at.
        best = logits.argmax(1, keepdim=True).int()
        batch.append(torch.where(logits[:, :1].isnan(), OVERFLOW, best))

    def forward(self, action: str, size: int, *args: Any) -> Any:
        return getattr(self, action)(self.batches[str(size)], *args)

    def prefill(
        self, batch: Batch, ids: Tensor, starts: Tensor, counts: Tensor
    ) -> None:
        """Of each row of `ids`, the first `counts` are tokens.

        The padding after them is cached too, and is overwritten before a query sees it.
        """

        def last_only(_: nn.Module, args: tuple[Tensor]) -> Tensor:
            last = (counts - 1).clamp(min=0)[..., None]
            return args[0].gather(1, last.expand(-1, 1, args[0].shape[2]))

        with self.model.get_output_embeddings().register_forward_pre_hook(last_only):
            logits = self._feed(batch, ids, starts)
        batch.position.copy_(starts + counts)
        self._choose(batch, logits)

    def decode(self, batch: Batch) -> None:
        logits = self._feed(batch, batch.token, batch.position.clone())
        batch.position.add_(1)
        self._choose(batch, logits)

    def configure(self, batch: Batch, seeds: Tensor, settings: Tensor) -> None:
        batch.seeds.copy_(seeds)
        batch.settings.copy_(settings)

    def sample(self, batch: Batch, has_top_k: bool, has_top_p: bool) -> None:
        """A program of its own, so that the model's are compiled only once."""
        temperature, top_k, top_p = batch.settings
        drawn = sampling.sample(
            batch.logits,
            sampling.gumbel(batch.seeds, batch.position, batch.logits.shape[1]),
            temperature,
            top_k if has_top_k else None,
            top_p if has_top_p else None,
        )
        batch.append(torch.where(batch.token == OVERFLOW, OVERFLOW, drawn))

    def score(self, batch: Batch, ids: Tensor, starts: Tensor, nexts: Tensor) -> Tensor:
        """The log-probability with which each of `nexts` follows its token in `ids`."""
        logits = self._feed(batch, ids, starts).float()
        return logits.log_softmax(2).gather(2, nexts[..., None])[..., 0]
