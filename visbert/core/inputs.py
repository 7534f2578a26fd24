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
        """The marks with which `Input.sample` gives this sample again."""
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
    """Everything that an analysis or a comparison is made from."""

    question: Annotated[str, _limited(MAX_QUESTION_CHARACTERS)] | None
    """Null for the tasks without a question."""
    context: Annotated[str, _limited(MAX_CONTEXT_CHARACTERS)]
    pair: Annotated[str, _limited(MAX_CONTEXT_CHARACTERS)] | None = None
    """The second text, for a task without a question. `context` is then the first."""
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

    def sample(self) -> Sample:
        """Raises InputError for bad user input, and ValueError for marks outside the context."""
        if self.question is None:
            return typed_text(self.context, self.pair)
        if not self.marks:
            return typed(self.question, self.context, self.answer)
        sample = typed(self.question, self.context, self.answer, MAX_RECORD_CHARACTERS)
        return _marked(sample, self.marks)


def _marked(sample: Sample, marks: Marks) -> Sample:
    length = len(sample.context)
    _check_inside(marks, length)
    answer_spans = _clipped(marks.answer, length)
    return replace(
        sample,
        answers=sample.answers + marks.also if sample.answers else (),
        answer_span=answer_spans[0] if answer_spans else None,
        facts=_clipped(marks.facts[:MOST_FACTS], length) or None,
        unanswerable=marks.unanswerable and not sample.answers,
        parts=tuple(Span(*part) for part in marks.parts),
        drop=marks.drop if marks.parts else "nothing",
    )


def _check_inside(marks: Marks, length: int) -> None:
    room = length + 2  # the last part ends in a separator that the context has lost
    spans = (*marks.answer, *marks.facts, *marks.parts)
    inside = all(start < end <= room and start <= length for start, end in spans)
    covered = sum(end - start for start, end in marks.parts)
    if not inside or covered > room:
        raise ValueError("a mark lies outside the context")


def _clipped(pairs: Pairs, length: int) -> tuple[Span, ...]:
    return tuple(Span(start, min(end, length)) for start, end in pairs)
