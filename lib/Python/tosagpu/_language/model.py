"""The public face of a language model. Importing it needs no PyTorch."""

import functools
import math
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .._errors import BadInputError
from .._extras import require
from . import text
from .options import Sampling, stop_strings, token_ids, whole_number
from .reply import Reply

# Unless the model has fewer positions.
DEFAULT_CAPACITY = 4096


def _first(prompt: Any) -> Any:
    return prompt[0] if isinstance(prompt, list | tuple) and prompt else None


def _is_chat(prompt: Any) -> bool:
    return isinstance(_first(prompt), Mapping)


def _is_batch(prompt: Any) -> bool:
    first = _first(prompt)
    return (
        isinstance(first, str | list | tuple | range) or getattr(first, "ndim", 0) > 0
    )


class LanguageModel:
    """A causal model of transformers, with its cache, on a device.

    `model` is a hub name, a folder or a loaded model. `weights` is f32, f16, bf16,
    int8, int4 or nvfp4, and by default the checkpoint's type. `activations` is the
    float type that goes with the last three. `capacity` is the number of tokens that
    the cache holds for each sequence.
    """

    def __init__(
        self,
        model: Any,
        *,
        weights: str | None = None,
        activations: str | None = None,
        capacity: int | None = None,
        device: object = None,
    ) -> None:
        require("torch", "transformers")
        from .. import _model
        from . import loading
        from .decoder import Decoder
        from .engine import Engine

        dtype = loading.activation_type(weights, activations)
        if capacity is not None:
            capacity = whole_number("capacity", capacity, 1)
        # A wrong device should not cost a download.
        _model._open_device(str(device or "vulkan"))
        if isinstance(model, str | os.PathLike):
            self._source = os.fspath(model)
            # A quantiser takes the checkpoint's own numbers.
            module = loading.load_model(
                self._source, dtype if weights in (None, *loading.FLOATS) else None
            )
        else:
            module = loading.copy_of(model)
            self._source = module.name_or_path
        self._name = self._source or type(module).__name__

        config = module.config.get_text_config(decoder=True)
        most = getattr(config, "max_position_embeddings", None)
        if most and capacity and capacity > most:
            raise BadInputError(
                f"a capacity of {capacity} is past the {most} positions of {self._name}"
            )
        self._capacity: int = capacity or min(
            most or DEFAULT_CAPACITY, DEFAULT_CAPACITY
        )
        self._vocabulary: int = module.get_input_embeddings().weight.shape[0]
        ends = module.generation_config.eos_token_id
        self._ends = {ends} if isinstance(ends, int) else set(ends or ())
        self._start = module.generation_config.bos_token_id
        dtype = loading.convert(module, weights, dtype)
        decoder = Decoder(module, self._capacity, dtype)
        self._engine = Engine(decoder, device, self._name)
        # The conversation of `chat`. It is the caller's to read and to change.
        self.messages: list[dict[str, str]] = []

    @property
    def capacity(self) -> int:
        return self._capacity

    @property
    def device(self) -> str:
        """As in `vulkan:0` or `cuda:1`."""
        return self._engine.model.device

    @property
    def device_bytes(self) -> int:
        """The device's memory that it holds, with its caches."""
        return self._engine.model.device_bytes

    @functools.cached_property
    def tokenizer(self) -> Any:
        """transformers' own, loaded when text first needs it. It can be replaced."""
        from .loading import load_tokenizer

        if not self._source:
            raise BadInputError(f"this {self._name} has no tokenizer; set `tokenizer`")
        return load_tokenizer(self._source)

    def __repr__(self) -> str:
        return f"<tosagpu.LanguageModel {self._name} on {self.device}>"

    def generate(
        self,
        prompt: Any,
        max_new_tokens: int | None = None,
        *,
        temperature: float | None = None,
        top_k: int | None = None,
        top_p: float | None = None,
        seed: int | None = None,
        stop: str | Sequence[str] | None = None,
        stop_tokens: Sequence[int] | None = None,
    ) -> Iterator[Any]:
        """Streams what follows a prompt: ids for ids, and text for text or messages.

        For a list of prompts, each item is a list with an entry for each of them. It
        is greedy without a temperature. `stop_tokens` replaces the model's own.
        """
        sampling = Sampling.of(temperature, top_k, top_p, seed)
        return self._stream(prompt, max_new_tokens, sampling, stop, stop_tokens, False)

    def chat(
        self,
        message: str,
        max_new_tokens: int | None = None,
        *,
        temperature: float | None = None,
        top_k: int | None = None,
        top_p: float | None = None,
        seed: int | None = None,
        stop: str | Sequence[str] | None = None,
        stop_tokens: Sequence[int] | None = None,
    ) -> Iterator[str]:
        """Streams the reply to a message, and adds both to `messages` as it goes."""
        sampling = Sampling.of(temperature, top_k, top_p, seed)
        question = {"role": "user", "content": message}
        turns = [*self.messages, question]
        pieces = self._stream(turns, max_new_tokens, sampling, stop, stop_tokens, True)

        def recorded() -> Iterator[str]:
            # A turn that fails before its first piece leaves no trace.
            reply = {"role": "assistant", "content": next(pieces, "")}
            self.messages += [question, reply]
            if reply["content"]:
                yield reply["content"]
            for piece in pieces:
                reply["content"] += piece
                yield piece

        return recorded()

    def perplexity(self, prompt: Any) -> float:
        """Of a text or of ids that fit in the cache, from the second token on."""
        ids = self._encode(prompt, "the text")
        if len(ids) < 2:
            raise BadInputError("a perplexity needs at least two tokens")
        return math.exp(-self._engine.log_probabilities(ids).mean(dtype=float))

    def _encode(self, prompt: Any, name: str) -> list[int]:
        if isinstance(prompt, str):
            prompt = text.encode(self.tokenizer, prompt)
            if not prompt and self._start is not None:
                prompt = [self._start]
        elif _is_chat(prompt):
            prompt = text.encode_chat(self.tokenizer, prompt)
        ids = token_ids(name, prompt, self._vocabulary)
        if not ids:
            raise BadInputError(f"{name} is empty")
        if len(ids) > self._capacity:
            raise BadInputError(
                f"{name} has {len(ids)} tokens, past the capacity of {self._capacity}. "
                "Shorten it, or load the model with a larger `capacity`"
            )
        return ids

    def _reply(
        self, prompt: Any, name: str, limit: int | None, stop: Any, stop_tokens: Any
    ) -> Reply:
        ids, is_chat = self._encode(prompt, name), _is_chat(prompt)
        if stop_tokens is not None:
            ends = set(token_ids("stop_tokens", stop_tokens, self._vocabulary))
        else:
            ends = self._ends | ({self.tokenizer.eos_token_id} if is_chat else set())
        stops, detokenizer = stop_strings(stop), None
        is_text = is_chat or isinstance(prompt, str)
        if is_text or stops:
            detokenizer = text.Detokenizer(
                self.tokenizer, [] if is_chat else ids, stops
            )
        return Reply(ids, limit, self._capacity, ends, detokenizer, is_text)

    def _stream(
        self,
        prompt: Any,
        limit: int | None,
        sampling: Sampling | None,
        stop: Any,
        stop_tokens: Any,
        reuse: bool,
    ) -> Iterator[Any]:
        """Checks all at once, though nothing runs until the stream is read."""
        limit = None if limit is None else whole_number("max_new_tokens", limit, 0)
        prompt = prompt.tolist() if hasattr(prompt, "tolist") else prompt
        if _is_batch(prompt):
            replies = [
                self._reply(each, f"prompt {index}", limit, stop, stop_tokens)
                for index, each in enumerate(prompt)
            ]
            return self._items(replies, sampling, reuse)
        name = "the conversation" if _is_chat(prompt) else "the prompt"
        reply = self._reply(prompt, name, limit, stop, stop_tokens)
        return (item for (item,) in self._items([reply], sampling, reuse))

    def _items(
        self, replies: list[Reply], sampling: Sampling | None, reuse: bool
    ) -> Iterator[list[Any]]:
        prompts, count = [x.prompt for x in replies], max(x.left for x in replies)
        for tokens in self._engine.generate(prompts, count, sampling, reuse):
            pairs = list(zip(replies, tokens, strict=True))
            if any(reply.left and token < 0 for reply, token in pairs):
                raise self._engine.overflow()
            items = [reply.take(token) for reply, token in pairs]
            if any(item not in (None, "") for item in items):
                yield items
            if not any(reply.left for reply in replies):
                break
        if any(reply.is_cut_short for reply in replies):
            warnings.warn(
                f"the reply was cut short at the capacity of {self._capacity} tokens",
                stacklevel=2,
            )
