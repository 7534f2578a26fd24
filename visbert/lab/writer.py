"""Writing the sentences of an attack, after Jia and Liang (2017). English only.

Each gives a false answer and leaves the true answer true. A distractor is about something else,
and a denial says that its answer is wrong. Where no sensible sentence can be made, none is.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

import regex

from visbert.core.answers import mentions
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.lab import names, statements
from visbert.lab.false_answers import false_answers
from visbert.lab.numbers import NUMBER, renumbered
from visbert.lab.substitutes import is_ordinary, replaced

Kind = Literal["distractor", "denial"]
KINDS: tuple[Kind, ...] = get_args(Kind)

QUESTION = regex.compile(
    r"(?i)(?:(?:in|on|at|to|by|for|from|with|of|during) )?"
    r"(?:what|which|who|whom|whose|when|where|why|how)\b[^\"“”?]{1,120}\?"
)
"""The questions that are attacked: short enough to quote, and with the asking word in front."""
LONG_WORD = regex.compile(r"\b\p{Ll}{4,}\b(?!['’]t)")
ENDING = regex.compile(r"(?:s|est|ed|ing)$")
FRAMES = {
    "quoted": 'The answer to "{question}" is {answer}.',
    "student": 'Asked "{question}", a student wrongly said {answer}.',
    "untrue": "It is not true that {statement}.",
    "myth": "It is a myth that {statement}.",
}


class _Subject(NamedTuple):
    """A name or a number of the question, and what may take its place."""

    span: Span
    others: list[str]


def write(kind: Kind, sample: Sample, rivals: Sequence[str] = ()) -> list[str]:
    """Write up to three sentences, the plainest first, or none.

    `rivals` are wrong answers from the text, used when there is no surer false answer.
    """
    question = _capitalised(" ".join(sample.question.split()).rstrip(" ?.") + "?")
    if not QUESTION.fullmatch(question):
        return []
    wrong = false_answers(question, sample.context, sample.answers, rivals)
    if not wrong:
        return []
    written = (_distractors if kind == "distractor" else _denials)(question, sample, wrong)
    return list(dict.fromkeys(map(_capitalised, written)))


def _distractors(question: str, sample: Sample, wrong: list[str]) -> list[str]:
    """Each is the false answer to the same question about another name or number."""
    if " or " in question:  # about something else, neither option might be right
        return []
    subjects = _subjects(question, " ".join([question, sample.context, *wrong]))
    if not subjects:
        return []
    written = []
    for number, answer in enumerate(wrong):
        span, others = subjects[number % len(subjects)]
        other = others[number % len(others)]
        asked = replaced(question, span, other)
        statement = statements.from_question(asked, answer)
        statement = statement or _fact_about(other, span.cut(question), sample, answer)
        if statement:
            written.append(f"{statement}.")
        elif _is_quotable(question, sample.context):
            written.append(_framed("quoted", asked, answer))
    return written


def _subjects(question: str, passage: str) -> list[_Subject]:
    """What the question is about. Each stands in it once, so that one change is enough."""
    subjects = [
        _Subject(span, names.other_names(question, span, passage)) for span in names.names(question)
    ]
    numbers = list(NUMBER.finditer(question))
    if len(numbers) == 1:  # two may be a range, or a date
        others = [other for other in renumbered(numbers[0][0]) if other not in passage]
        subjects.append(_Subject(Span(*numbers[0].span()), others))
    return [
        subject
        for subject in subjects
        if subject.others and len(mentions(subject.span.cut(question), question)) == 1
    ]


def _fact_about(other: str, subject: str, sample: Sample, answer: str) -> str | None:
    """The supporting fact with another subject and another answer, if it has the whole subject."""
    statement = statements.from_fact(sample, answer)
    if statement is None:
        return None
    numbers = [Span(*found.span()) for found in NUMBER.finditer(statement)]
    places = [span for span in names.names(statement) + numbers if span.cut(statement) == subject]
    return replaced(statement, places[0], other) if len(places) == 1 else None


def _denials(question: str, sample: Sample, wrong: list[str]) -> list[str]:
    written = []
    for frame, answer in zip(("untrue", "myth"), wrong, strict=False):
        statement = statements.from_question(question, answer)
        statement = statement or statements.from_fact(sample, answer)
        if statement:
            written.append(FRAMES[frame].format(statement=statement))
    if _is_quotable(question, sample.context):
        written += [_framed("student", question, answer) for answer in wrong[len(written) :]]
    return written


def _is_quotable(question: str, context: str) -> bool:
    """A word that neither the vocabulary nor the context has is likely to be a typo."""
    text = context.lower()
    stems = [ENDING.sub("", word) for word in LONG_WORD.findall(question) if not is_ordinary(word)]
    return all(is_ordinary(stem) or stem in text for stem in stems)


def _framed(frame: str, question: str, answer: str) -> str:
    """Fill in a frame. A lower-case answer is put in quotes, so that any phrase is grammatical."""
    is_phrase = answer.removeprefix("the ")[0].islower()
    return FRAMES[frame].format(question=question, answer=f'"{answer}"' if is_phrase else answer)


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
