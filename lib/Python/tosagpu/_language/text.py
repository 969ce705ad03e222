"""Between text and tokens, through the model's own tokenizer."""

import re
import uuid
from collections.abc import Mapping, Sequence
from typing import Any

from .._errors import BadInputError

Message = Mapping[str, Any]


def _check_unicode(text: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise BadInputError(
            f"the text is not valid Unicode at character {error.start}"
        ) from None


def encode(tokenizer: Any, text: str) -> list[int]:
    _check_unicode(text)
    return list(tokenizer(text, verbose=False)["input_ids"])


def encode_chat(tokenizer: Any, messages: Sequence[Message]) -> list[int]:
    """Only the template makes special tokens: in a message, their names are text."""
    if not tokenizer.chat_template:
        raise BadInputError("this model has no chat template; give `generate` text")
    special = {x.content for x in tokenizer.added_tokens_decoder.values() if x.special}
    names = sorted(special | set(tokenizer.all_special_tokens), key=len, reverse=True)
    pattern = re.compile(f"({'|'.join(map(re.escape, names)) or '(?!)'})")
    hidden: dict[str, str] = {}

    def hide(match: re.Match[str]) -> str:
        return hidden.setdefault(match[0], uuid.uuid4().hex)

    disguised = []
    for index, message in enumerate(messages):
        if not isinstance(message, Mapping) or not all(
            isinstance(message.get(key), str) for key in ("role", "content")
        ):
            raise BadInputError(
                f"message {index} needs a 'role' and a 'content' string"
            )
        _check_unicode(message["content"])
        disguised.append({**message, "content": pattern.sub(hide, message["content"])})
    try:
        text = tokenizer.apply_chat_template(
            disguised, add_generation_prompt=True, tokenize=False
        )
    except Exception as error:
        raise BadInputError(f"the chat template refuses this: {error}") from error

    ids: list[int] = []
    for part in pattern.split(text) if hidden else [text]:
        plain = part
        for name, disguise in hidden.items():
            plain = plain.replace(disguise, name)
        ids += tokenizer(
            plain,
            add_special_tokens=False,
            split_special_tokens=plain != part,
            verbose=False,
        )["input_ids"]
    return ids


class Detokenizer:
    """Turns a stream of tokens into whole characters, up to the first stop string."""

    def __init__(
        self, tokenizer: Any, context: Sequence[int], stops: list[str]
    ) -> None:
        """A token's text depends on those before it, which start as `context`."""
        self._tokenizer, self._stops = tokenizer, stops
        self._context = list(context)
        self._undecoded: list[int] = []
        # Decoded, but it may be the start of a stop string.
        self._held = ""
        self.stopped = False

    def _decode(self, ids: list[int]) -> str:
        text: str = self._tokenizer.decode(
            ids, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        return text

    def push(self, token: int | None, is_last: bool) -> str:
        """Returns the text that has become certain."""
        self._undecoded += [] if token is None else [token]
        known = len(self._decode(self._context))
        new = self._decode(self._context + self._undecoded)[known:]
        # A character's bytes may be in several tokens.
        if new and (is_last or not new.endswith("\N{REPLACEMENT CHARACTER}")):
            self._held += new
            self._context, self._undecoded = self._undecoded, []

        text = self._held
        if found := [text.index(stop) for stop in self._stops if stop in text]:
            self.stopped = True
            return text[: min(found)]
        end = len(text)
        if not is_last:
            starts = range(len(text))
            end = next((i for i in starts if self._begins_stop(text[i:])), end)
        self._held = text[end:]
        return text[:end]

    def _begins_stop(self, text: str) -> bool:
        return any(stop.startswith(text) for stop in self._stops)
