"""A Sample: one question on one context, with whatever is known about its answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from visbert.core.answers import Verdict, abstains, mentions, occurrences, verdict
from visbert.core.errors import InputError
from visbert.core.sentences import around, sentences
from visbert.core.text import Span, is_blank, keywords

MAX_QUESTION_TOKENS = 200
MAX_QUESTION_CHARACTERS = 4_000
MAX_CONTEXT_CHARACTERS = 20_000
MAX_RECORD_CHARACTERS = 200_000
"""The limit for a context from a file, which may be a whole article."""
MAX_ANSWER_CHARACTERS = 2_000

NOT_TEXT = "The question, the context and the answer must be text. Pass strings."
ANSWER_AND_NONE = "An answer is given, and the text is also said to have none. Keep one of the two."
BLANK = {
    "question": "The question is blank. Type a question about the context.",
    "context": "The context is blank. Paste a passage that holds the answer.",
}
TOO_LONG = "The {name} has {length:,} characters; the limit is {most:,}. {fix}"
SHORTER = {
    "question": "Shorten it.",
    "context": "Keep the part that matters.",
    "answer": "Give just the answer's words.",
}

_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Sample:
    question: str
    context: str
    answers: tuple[str, ...] = ()
    """Every accepted answer; the first is the one shown."""
    answer_span: Span | None = None
    facts: tuple[Span, ...] | None = None
    """One span per supporting fact. If None, the source names none and `located` finds one."""
    unanswerable: bool = False
    id: str = ""
    topic: str = ""
    """The article, the kind of question or the bAbI task."""
    parts: tuple[Span, ...] = ()
    """Pieces of the context that can be left out one by one. They cover it without gaps."""
    drop: Literal["nothing", "oldest", "distractors"] = "nothing"
    """Which parts are dropped when the context is longer than a model's window."""

    @property
    def answer(self) -> str | None:
        return self.answers[0] if self.answers else None

    @property
    def is_known(self) -> bool:
        """Whether it has a known answer, or is known to have none."""
        return bool(self.answers) or self.unanswerable

    def verdict(self, said: str, span: Span, no_answer: float | None) -> Verdict | None:
        """Judge a prediction, for the page, the diagnosis and the lab. None if nothing is known.

        A model that abstains is judged on that, whatever its best span is.
        A partial match counts only if it overlaps the true answer's span. "West Virginia" from
        elsewhere in the context is a wrong answer for "Virginia".
        """
        if self.unanswerable:
            return "right" if abstains(no_answer) else "wrong"
        if not self.answers:
            return None
        if abstains(no_answer):
            return "wrong"
        found = verdict(said, self.answers)
        place = self.answer_span
        if found != "partly" or place is None or place.overlaps(span):
            return found
        others = [
            a for a in self.answers if not any(map(place.overlaps, mentions(a, self.context)))
        ]
        return verdict(said, others)

    def check(self, limit: int = MAX_RECORD_CHARACTERS) -> None:
        """Raise InputError for blank or overlong text. Needs neither a tokenizer nor weights."""
        for name, fault in BLANK.items():
            if is_blank(getattr(self, name)):
                raise InputError(fault)
        limits = MAX_QUESTION_CHARACTERS, limit, MAX_ANSWER_CHARACTERS
        for (name, fix), most in zip(SHORTER.items(), limits, strict=True):
            if (length := len(getattr(self, name) or "")) > most:
                raise InputError(TOO_LONG.format(name=name, length=length, most=most, fix=fix))

    def located(self, predicted: Span | None = None) -> "Sample":
        """Fill in where the known answer stands, and the sentence that supports it.

        Of several places, the one that the model picked wins; else the one whose sentence shares
        most words with the question.
        """
        if self.facts is not None or not self.answers:
            return self
        places = [self.answer_span] if self.answer_span else self._places(predicted)
        if not places:
            return replace(self, facts=())
        asked, among = keywords(self.question), sentences(self.context)
        first_in = {around(span, among): span for span in reversed(places)}
        best = max(sorted(first_in), key=lambda f: len(asked & keywords(f.cut(self.context))))
        return replace(self, answer_span=first_in[best], facts=(best,))

    def _places(self, predicted: Span | None) -> list[Span]:
        for answer in self.answers:
            picked = predicted and list(filter(predicted.overlaps, mentions(answer, self.context)))
            if places := picked or occurrences(answer, self.context):
                return places
        return []

    def keeping(self, parts: Sequence[Span]) -> "Sample":
        """The sample with only these parts of its context, in their order."""
        shifts: dict[Span, int] = {}
        context = ""
        for part in sorted(parts):
            shifts[part] = len(context) - part.start
            context += part.cut(self.context)

        def moved(span: Span | None) -> Span | None:
            return next(
                (span.shifted(n) for p, n in shifts.items() if span and p.holds(span)), None
            )

        return replace(
            self,
            context=context.rstrip(),
            answer_span=moved(self.answer_span),
            facts=None if self.facts is None else tuple(filter(None, map(moved, self.facts))),
            parts=tuple(part.shifted(shift) for part, shift in shifts.items()),
        )

    def __post_init__(self) -> None:
        # Half an emoji (a lone surrogate) can be neither tokenized nor saved as UTF-8.
        for name in ("question", "context", "id", "topic"):
            object.__setattr__(self, name, _SURROGATE.sub("\ufffd", getattr(self, name)))
        object.__setattr__(
            self, "answers", tuple(_SURROGATE.sub("\ufffd", a) for a in self.answers)
        )


def typed(
    question: object,
    context: object,
    answer: object = None,
    limit: int = MAX_CONTEXT_CHARACTERS,
    *,
    unanswerable: bool = False,
) -> Sample:
    """A checked Sample from a form, the shell or the API, where any value can arrive.

    `unanswerable` states that the context has no answer, so that abstaining is right.
    """
    answer = "" if answer is None else answer
    if not (isinstance(question, str) and isinstance(context, str) and isinstance(answer, str)):
        raise InputError(NOT_TEXT)
    answers = () if is_blank(answer) else (answer.strip(),)
    if answers and unanswerable:
        raise InputError(ANSWER_AND_NONE)
    sample = Sample(question, context, answers, unanswerable=bool(unanswerable))
    sample.check(limit)
    return sample


def typed_text(text: object) -> Sample:
    """A checked Sample for the tasks that take one text and no question."""
    if not isinstance(text, str) or is_blank(text):
        raise InputError("The text is blank. Type a sentence or two.")
    if len(text) > MAX_CONTEXT_CHARACTERS:
        limit = f"the limit is {MAX_CONTEXT_CHARACTERS:,}"
        raise InputError(f"The text has {len(text):,} characters; {limit}. Shorten it.")
    return Sample("", text)


def has_answer(sample: Sample) -> bool:
    return bool(sample.answers)


def is_scored(sample: Sample) -> bool:
    """Whether a prediction can be scored: the answer is known, or known not to exist."""
    return sample.is_known


def spread(samples: list[Sample], limit: int | None) -> list[Sample]:
    """At most `limit` samples, evenly spaced, because files are sorted by article or by task."""
    count = min(limit or len(samples), len(samples))
    return [samples[n * len(samples) // count] for n in range(count)]
