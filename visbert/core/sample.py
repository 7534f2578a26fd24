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
    """A model's input. Without a question, `context` is the text of another task."""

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
    pair: str = ""
    """The second text of a sample without a question."""

    def __post_init__(self) -> None:
        for name in ("question", "context", "id", "topic", "pair"):
            object.__setattr__(self, name, _without_surrogates(getattr(self, name)))
        object.__setattr__(self, "answers", tuple(map(_without_surrogates, self.answers)))

    @property
    def answer(self) -> str | None:
        """The first known answer."""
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
        elsewhere = [answer for answer in self.answers if not self._stands_at(answer, place)]
        return verdict(said, elsewhere)

    def _stands_at(self, answer: str, place: Span) -> bool:
        return any(place.overlaps(mention) for mention in mentions(answer, self.context))

    def check(self, limit: int = MAX_RECORD_CHARACTERS) -> None:
        """Raise InputError for blank or overlong text. Needs neither a tokenizer nor weights."""
        for name, fault in BLANK.items():
            if is_blank(getattr(self, name)):
                raise InputError(fault)
        _check_length("question", self.question, MAX_QUESTION_CHARACTERS)
        _check_length("context", self.context, limit)
        _check_length("answer", self.answer or "", MAX_ANSWER_CHARACTERS)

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
        all_sentences = sentences(self.context)
        first_place_in: dict[Span, Span] = {}
        for place in places:
            first_place_in.setdefault(around(place, all_sentences), place)
        asked = keywords(self.question)

        def shared_words(sentence: Span) -> int:
            return len(asked & keywords(sentence.cut(self.context)))

        fact = max(sorted(first_place_in), key=shared_words)
        return replace(self, answer_span=first_place_in[fact], facts=(fact,))

    def _places(self, predicted: Span | None) -> list[Span]:
        """Where the first known answer stands that the context holds."""
        for answer in self.answers:
            if predicted:
                picked = list(filter(predicted.overlaps, mentions(answer, self.context)))
                if picked:
                    return picked
            if places := occurrences(answer, self.context):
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
            for part, shift in shifts.items():
                if span and part.holds(span):
                    return span.shifted(shift)
            return None

        facts = None
        if self.facts is not None:
            facts = tuple(filter(None, map(moved, self.facts)))
        return replace(
            self,
            context=context.rstrip(),
            answer_span=moved(self.answer_span),
            facts=facts,
            parts=tuple(part.shifted(shift) for part, shift in shifts.items()),
        )


def _without_surrogates(text: str) -> str:
    """Half an emoji (a lone surrogate) can be neither tokenized nor saved as UTF-8."""
    return _SURROGATE.sub("\ufffd", text)


def _check_length(name: str, text: str, most: int) -> None:
    if len(text) > most:
        fix = SHORTER.get(name, "Shorten it.")
        raise InputError(TOO_LONG.format(name=name, length=len(text), most=most, fix=fix))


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


def typed_text(text: object, pair: object = None) -> Sample:
    """A checked Sample for the tasks that take no question: one text, or a `pair` of two."""
    if pair is None:
        return Sample("", _checked_text("text", text, MAX_CONTEXT_CHARACTERS))
    # An Analysis holds the first of two texts as its question.
    first = _checked_text("first text", text, MAX_QUESTION_CHARACTERS)
    second = _checked_text("second text", pair, MAX_CONTEXT_CHARACTERS)
    return Sample("", first, pair=second)


def _checked_text(name: str, text: object, most: int) -> str:
    if not isinstance(text, str) or is_blank(text):
        raise InputError(f"The {name} is blank. Type a sentence or two.")
    _check_length(name, text, most)
    return text


def has_answer(sample: Sample) -> bool:
    """Whether an answer is known. A filter for a file's questions."""
    return bool(sample.answers)


def is_scored(sample: Sample) -> bool:
    """Whether a prediction can be scored: the answer is known, or known not to exist."""
    return sample.is_known


def spread(samples: list[Sample], limit: int | None) -> list[Sample]:
    """At most `limit` samples, evenly spaced, because files are sorted by article or by task."""
    count = min(limit or len(samples), len(samples))
    return [samples[n * len(samples) // count] for n in range(count)]
