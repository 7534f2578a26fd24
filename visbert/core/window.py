"""A Window: the tokens that a model reads at once, each with its place in the typed text."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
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
    """One model input: the whole question and a stretch of the context."""

    pieces: list[Piece]
    context: slice
    """Where the context's pieces are."""
    muted: frozenset[int] = frozenset()
    """The pieces that no token may attend to."""

    @property
    def words(self) -> list[Place]:
        """Each word or mark of punctuation once, in order."""
        own = (Place(p.side, *p.word) for p in self.pieces if p.side != "special" and p.text)
        return list(dict.fromkeys(own))

    def tokens_of(self, word: Place) -> list[int]:
        return [n for n, p in enumerate(self.pieces) if (p.side, *p.word) == word]

    def muting(self, words: Iterable[Place]) -> "Window":
        return replace(self, muted=frozenset(n for word in words for n in self.tokens_of(word)))

    @property
    def span(self) -> Span:
        pieces = self.pieces[self.context]
        return Span(pieces[0].span.start, pieces[-1].span.end)
