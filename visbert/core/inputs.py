"""An Input: what the page sends, and a link carries, so that a document can be made again."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import Field

from visbert.core.analysis import Projection
from visbert.core.sample import (
    MAX_ANSWER_CHARACTERS,
    MAX_CONTEXT_CHARACTERS,
    MAX_QUESTION_CHARACTERS,
    MAX_RECORD_CHARACTERS,
    Sample,
    typed,
    typed_text,
)
from visbert.core.schema import MOST_TOKENS, Index, at_most
from visbert.core.text import Span

MOST_FACTS = 50
Pairs = Annotated[tuple[tuple[Index, Index], ...], at_most(2000)]


def _limited(characters: int) -> Any:
    """A length limit for the JSON schema only. In Python, Sample gives a better message."""
    return Field(json_schema_extra={"maxLength": characters})


@dataclass(frozen=True)
class Marks:
    """What is known about a sample beyond its answer's text. A span is [start, end]."""

    answer: Pairs = ()
    also: Annotated[tuple[Annotated[str, at_most(MAX_ANSWER_CHARACTERS)], ...], at_most(200)] = ()
    """The accepted answers after the first."""
    facts: Pairs = ()
    unanswerable: bool = False
    parts: Pairs = ()
    drop: Literal["nothing", "oldest", "distractors"] = "nothing"

    @staticmethod
    def of(sample: Sample) -> "Marks":
        return Marks(
            answer=(sample.answer_span,) if sample.answer_span else (),
            also=sample.answers[1:],
            facts=sample.facts or (),
            unanswerable=sample.unanswerable,
            parts=sample.parts,
            drop=sample.drop,
        )


@dataclass(frozen=True, kw_only=True)
class Input:
    question: Annotated[str, _limited(MAX_QUESTION_CHARACTERS)] | None
    """Null for the tasks that read one text."""
    context: Annotated[str, _limited(MAX_CONTEXT_CHARACTERS)]
    answer: Annotated[str, _limited(MAX_ANSWER_CHARACTERS)]
    model: Annotated[str, at_most(4096)]
    abstains: bool | None = None
    """Whether the model can say that there is no answer. Null: its card decides."""
    projection: Projection = "pca"
    marks: Marks | None = None
    before: "Input | None" = None
    """If set, the request is for a comparison of `before` with this input."""
    trace: bool = False
    """Whether the comparison should also trace the edit's harm, by activation patching."""
    mute: Annotated[
        tuple[Annotated[str, at_most(MAX_ANSWER_CHARACTERS)], ...], at_most(MOST_TOKENS)
    ] = ()
    """Words to mute, as `analyze` takes them."""

    @property
    def cause(self) -> bool:
        return self.trace

    def sample(self) -> Sample:
        """Raises InputError for bad user input, and ValueError for marks outside the context."""
        if self.question is None:
            return typed_text(self.context)
        marks, context = self.marks, self.context
        if not marks:
            return typed(self.question, context, self.answer)
        sample = typed(self.question, context, self.answer, MAX_RECORD_CHARACTERS)
        room = len(context) + 2  # the last part ends in a separator that the context has lost
        spans = (*marks.answer, *marks.facts, *marks.parts)
        inside = all(a < b <= room and a <= len(context) for a, b in spans)
        if not inside or sum(b - a for a, b in marks.parts) > room:
            raise ValueError("a mark lies outside the context")
        answer, facts = (
            tuple(Span(a, min(b, len(context))) for a, b in pairs)
            for pairs in (marks.answer, marks.facts)
        )
        return replace(
            sample,
            answers=sample.answers and sample.answers + marks.also,
            answer_span=answer[0] if answer else None,
            facts=facts[:MOST_FACTS] or None,
            unanswerable=marks.unanswerable and not sample.answers,
            parts=tuple(Span(*part) for part in marks.parts),
            drop=marks.drop if marks.parts else "nothing",
        )
