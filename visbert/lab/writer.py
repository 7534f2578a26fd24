"""Writing the sentences of an attack, after Jia and Liang (2017). English only.

Each gives a false answer and leaves the true answer true. A distractor is about something else,
and a denial says that its answer is wrong. Where no sensible sentence can be made, none is.
"""

from itertools import cycle
from typing import Literal, get_args

import regex

from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.lab import names, statements
from visbert.lab.false_answers import CHOICE, false_answers
from visbert.lab.numbers import NUMBER
from visbert.lab.spelling import LOWER_CASE_WORD, has_a_typo
from visbert.lab.subjects import subjects
from visbert.lab.substitutes import is_ordinary, replaced

Kind = Literal["distractor", "denial"]
KINDS: tuple[Kind, ...] = get_args(Kind)

QUESTION = regex.compile(
    r"(?i)(?:(?:in|on|at|to|by|for|from|with|of|during) )?"
    r"(?:what|which|who|whom|whose|when|where|why|how)\b[^\"“”?]{1,120}\?"
)
"""The questions that are attacked: short, and with the asking word in front."""
CONTRACTED = regex.compile(r"(?<=^(?:What|Who|Where|When))['’]s\b")
PLAIN = regex.compile(r"[\w\-'’]+(?: [\w\-'’]+){1,9}\?")
"""Ten words at most, without commas or brackets. Longer questions have more mistakes to copy."""
UNSURE = regex.compile(
    r"\b(?:not|never|or|this|these|those|other|else|also)\b|(?:n['’]t|\bit['’]s)\b"
)
"""Words that a statement cannot keep: they negate it, or point to something that it lacks."""
DENIALS = (
    "It is not true that {statement}.",
    "Someone wrongly said that {statement}.",
    "It is a myth that {statement}.",
)


def write(kind: Kind, sample: Sample) -> list[str]:
    """Write up to three sentences, the plainest first, or none."""
    question = _tidied(sample.question, sample.context)
    if not QUESTION.fullmatch(question):
        return []
    wrong = false_answers(question, sample.context, sample.answers)
    if not wrong:
        return []
    written = (_distractors if kind == "distractor" else _denials)(question, sample, wrong)
    return list(dict.fromkeys(map(_capitalised, written)))


def _tidied(question: str, context: str) -> str:
    """The question as it would be printed, and if it has no capitals, with the context's."""

    def cased(found: regex.Match[str]) -> str:
        name = _capitalised(found[0])
        is_name = name in context and found[0] not in context and not is_ordinary(name)
        return name if is_name else found[0]

    question = _capitalised(" ".join(question.split()).rstrip(" ?.") + "?")
    question = CONTRACTED.sub(" is", question)
    return LOWER_CASE_WORD.sub(cased, question) if question[1:].islower() else question


def _distractors(question: str, sample: Sample, wrong: list[str]) -> list[str]:
    """Each is the false answer to the same question about another name or number."""
    if " or " in question:  # about something else, neither option might be right
        return []
    found = subjects(question, " ".join([question, sample.context, *wrong]))
    written = []
    for number, (answer, (span, others)) in enumerate(zip(wrong, cycle(found))):
        other = others[number % len(others)]
        statement = _restated(replaced(question, span, other), answer, sample.context)
        statement = statement or _fact_about(other, span.cut(question), sample, answer)
        if statement and other in statement:
            written.append(f"{statement}.")
    return written


def _fact_about(other: str, subject: str, sample: Sample, answer: str) -> str | None:
    """The supporting fact with another subject and another answer, if it has the whole subject."""
    statement = statements.from_fact(sample, answer)
    if statement is None:
        return None
    numbers = [Span(*found.span()) for found in NUMBER.finditer(statement)]
    places = [span for span in names.names(statement) + numbers if span.cut(statement) == subject]
    return replaced(statement, places[0], other) if len(places) == 1 else None


def _denials(question: str, sample: Sample, wrong: list[str]) -> list[str]:
    without_options = CHOICE.sub("?", question)
    written = []
    for frame, answer in zip(DENIALS, cycle(wrong)):
        statement = _restated(without_options, answer, sample.context)
        statement = statement or statements.from_fact(sample, answer)
        if statement:
            written.append(frame.format(statement=statement))
    return written


def _restated(question: str, answer: str, context: str) -> str | None:
    """The question as a statement, unless it is long or seems to have a typo."""
    if not PLAIN.fullmatch(question) or UNSURE.search(question) or has_a_typo(question, context):
        return None
    return statements.from_question(question, answer)


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
