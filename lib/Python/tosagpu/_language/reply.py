"""What the caller sees of one sequence's tokens, and where they end."""

from .text import Detokenizer


class Reply:
    def __init__(
        self,
        prompt: list[int],
        limit: int | None,
        capacity: int,
        stop_tokens: set[int],
        detokenizer: Detokenizer | None,
        is_text: bool,
    ) -> None:
        self.prompt = prompt
        self._stop_tokens, self._detokenizer = stop_tokens, detokenizer
        self._is_text = is_text
        # The last token needs no slot in the cache.
        room = capacity - len(prompt) + 1
        # How many more tokens it takes, at most.
        self.left = room if limit is None else min(limit, room)
        # Once it has ended: whether the capacity was the reason.
        self.is_cut_short = self.left != limit

    def take(self, token: int) -> int | str | None:
        """The token or its text. After the end, None or an empty string."""
        if not self.left:
            return "" if self._is_text else None
        self.left -= 1
        stopped, piece = token in self._stop_tokens, ""
        if self._detokenizer:
            shown = None if stopped else token
            piece = self._detokenizer.push(shown, is_last=stopped or not self.left)
            stopped |= self._detokenizer.stopped
        if stopped:
            self.left, self.is_cut_short = 0, False
        return piece if self._is_text else token
