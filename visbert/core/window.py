"""A Window: the tokens that a model reads at once, each with its place in the typed text."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from visbert.core.interventions import Place
from visbert.core.text import Span

Side = Literal["question", "context", "special"]


class Piece(NamedTuple):
    """One token. Its spans point into the text of its side."""

    id: int
    segment: int
    side: Side
    text: str
    span: Span
    word: Span


@dataclass(frozen=True)
class Window:
    """One model input: the whole question and a stretch of the context, in either order."""

    pieces: list[Piece]
    context: slice
    """Where the context's pieces are."""
    muted: frozenset[int] = frozenset()
    """The pieces that no token may attend to."""
    cls: int = 0
    """Where [CLS] is. A model that points at it says "no answer"."""
    null_elsewhere: float = field(default=math.inf, compare=False)
    """The score of [CLS] in another window of the context, if it is lower there than here.

    The lowest counts, so with it this window alone gives the whole context's "no answer"."""

    @property
    def words(self) -> list[Place]:
        """Each word or mark of punctuation once, in order."""
        words: dict[Place, None] = {}
        for piece in self.pieces:
            if piece.side != "special" and piece.text:
                words[Place(piece.side, *piece.word)] = None
        return list(words)

    def tokens_of(self, *words: Place) -> list[int]:
        """The indices of these words' pieces."""
        wanted = set(words)
        return [at for at, piece in enumerate(self.pieces) if (piece.side, *piece.word) in wanted]

    def muting(self, words: Iterable[Place]) -> "Window":
        """The same window with exactly these words muted."""
        return replace(self, muted=frozenset(self.tokens_of(*words)))

    @property
    def span(self) -> Span:
        """The stretch of the context that the window holds."""
        pieces = self.pieces[self.context]
        return Span(pieces[0].span.start, pieces[-1].span.end)
