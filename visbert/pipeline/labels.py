"""The role and colour of each token of a question and its context, and the legend."""

from collections.abc import Sequence

from visbert.core.analysis import Answer, Group, Role, Token
from visbert.core.palette import hop_style
from visbert.core.text import Span
from visbert.core.window import Piece, Window


def tokens(window: Window, said: Answer | None, facts: Sequence[Span]) -> tuple[Token, ...]:
    """Label a window's tokens. `said` is None if the model gives no answer."""
    return tuple(_token(piece, said, facts) for piece in window.pieces)


def legend(hops: int, *, answered: bool = True) -> tuple[Group, ...]:
    """The groups of a picture with so many supporting facts."""
    groups = [Group("question", "Question", "question")]
    for hop in range(1, hops + 1):
        label = f"Fact {hop}" if hops > 1 else "Supporting fact"
        groups.append(Group(_fact_group(hop), label, hop_style(hop)))
    groups.append(Group("context", "Context", "context"))
    if answered:
        groups.append(Group("answer", "Predicted answer", "answer"))
    groups.append(Group("special", "Special tokens", "special"))
    return tuple(groups)


def _token(piece: Piece, said: Answer | None, facts: Sequence[Span]) -> Token:
    def labelled(role: Role, group: str) -> Token:
        return Token(piece.text, *piece.span, role, group, piece.word)

    if piece.side == "context":
        if said and said.span.overlaps(piece.span):
            return labelled("answer", "answer")
        for hop, fact in enumerate(facts, 1):
            if fact.overlaps(piece.span):
                return labelled("fact", _fact_group(hop))
    return labelled(piece.side, piece.side)


def _fact_group(hop: int) -> str:
    return "fact" if hop == 1 else f"fact{hop}"
