"""Writing the sentences of an attack, after Jia and Liang (2017). English only.

Each gives a false answer and leaves the true answer true. A distractor is about something else,
and a denial says that its answer is wrong. No sentence is parsed: a question becomes a statement
only if it has one of a few fixed forms, and is quoted whole otherwise.
"""

from collections.abc import Sequence
from typing import Literal, get_args

import regex

from visbert.core.sample import Sample
from visbert.core.sentences import around, sentences
from visbert.lab import swaps, words
from visbert.lab.false_answers import ASKING, false_answer, other_choice

Kind = Literal["distractor", "denial"]
KINDS: tuple[Kind, ...] = get_args(Kind)

_NAME = r"(?:the )?\p{Lu}[\w\-]*(?: (?:of )?[\p{Lu}\d][\w\-]*)*"
_VERBED = rf"(?:\p{{Ll}}{{3,}}ed|{'|'.join(words.PAST.values())})"
_OBJECT = r"(?!and |or )[^,']+(?:'s [^,']+)?"
_PARTICIPLE = r"born|built|founded|established|created|published|signed|released|discovered"
STATEMENTS = [
    (regex.compile(pattern), statement)
    for pattern, statement in {
        rf"Who ({_VERBED} {_OBJECT})": "{false} {0}",
        rf"(?:Who|What) (is|was) (the (?:\p{{Ll}}+ ){{1,2}}of {_NAME})": "{1} {0} {false}",
        rf"(?:Who|What) (is|was) ({_NAME}'s \p{{Ll}}+)(?<!ed)": "{1} {0} {false}",
        rf"(?:When|(?:In w|W)hat year) (was|were) ({_NAME}) ({_PARTICIPLE})": "{1} {0} {2} {time}",
        rf"(?:When|(?:In w|W)hat year) did ({_NAME}) ({'|'.join(words.PAST)})((?: {_OBJECT})?)": (
            "{0} {past}{2} {time}"
        ),
    }.items()
]
"""The forms of question that are sure to give a grammatical statement."""
FRAMES = {
    "quoted": 'the answer to "{question}" is {false}',
    "fiction": "In a story about another world, {statement}.",
    "student": 'Asked "{question}", a student wrongly said {false}.',
    "untrue": "It is not true that {statement}.",
    "myth": "It is a myth that {statement}.",
}
OPEN_END = regex.compile(r"\b(?:to|of|in|on|at|by|for|with|from|as|what|whom?|which)$")
A_NAME = regex.compile(_NAME)
YEAR = regex.compile(rf"(?:(?:{'|'.join(words.MONTHS)}) )?\d{{3,4}}")
PLAIN_FACT = regex.compile(r"(?:The|An?|In|It|He|She|They) [^\";:()]{1,140}\.")
MOST_DISTRACTORS = 4


def write(kind: Kind, sample: Sample, rivals: Sequence[str] = ()) -> list[str]:
    """Write a few sentences, the likeliest to fool first, or none without an English wh-word.

    `rivals` are wrong answers from the text, used when the word lists have none of the right kind.
    """
    question = " ".join(sample.question.replace('"', "'").split()).rstrip(" ?.") + "?"
    question = question[0].upper() + question[1:]
    if not ASKING.search(question):
        return []
    falses = [
        false_answer(question, sample.context, sample.answers, rivals, turn) for turn in range(3)
    ]
    written = (_distractors if kind == "distractor" else _denials)(question, sample, falses)
    return list(dict.fromkeys(sentence[0].upper() + sentence[1:] for sentence in written))


def _distractors(question: str, sample: Sample, falses: list[str]) -> list[str]:
    passage = f"{question} {sample.context}"
    if other_choice(question, sample.answers[0]):  # with another name, neither would be right
        others = swaps.opposites(question, anywhere=True)
    else:
        others = [
            *swaps.other_names(question, passage, 4, start=1),
            *swaps.other_numbers(question, 0),
            *swaps.next_in_series(question, passage, 0, but=words.NUMBERS),
            *swaps.opposites(question, anywhere=False),
        ]
    if not others:
        return [FRAMES["fiction"].format(statement=_statement(question, f)) for f in falses[:2]]
    count = min(max(2, len(others)), MOST_DISTRACTORS)
    return [f"{_statement(others[n % len(others)], falses[n % 3])}." for n in range(count)]


def _denials(question: str, sample: Sample, falses: list[str]) -> list[str]:
    fact = _restated(sample, falses[0])
    return [
        FRAMES["untrue"].format(statement=fact or _statement(question, falses[0])),
        _framed("student", question, falses[1]),
        FRAMES["myth"].format(statement=_statement(question, falses[2])),
    ]


def _framed(frame: str, question: str, false: str) -> str:
    """Fill in a frame. A lower-case answer is put in quotes, so that any phrase is grammatical."""
    bare = false.removeprefix("the ")[0]
    return FRAMES[frame].format(question=question, false=f'"{false}"' if bare.islower() else false)


def _statement(question: str, false: str) -> str:
    asked = question.removesuffix("?")
    for pattern, statement in STATEMENTS:
        if (found := pattern.fullmatch(asked)) and not OPEN_END.search(asked):
            timed = "{time}" in statement
            if not (YEAR.fullmatch(false) if timed else A_NAME.fullmatch(false)):
                break
            past = words.PAST.get(found.groups()[1]) if timed else None
            return statement.format(*found.groups(), false=false, time=f"in {false}", past=past)
    return _framed("quoted", question, false)


def _restated(sample: Sample, false: str) -> str | None:
    """Put the false answer into the fact's own sentence, if it differs only in one number."""
    span, context = sample.answer_span, sample.context
    if span is None:
        return None
    true, fact = span.cut(context).split(), around(span, sentences(context))
    pairs = [(a, b) for a, b in zip(true, false.split(), strict=False) if a != b]
    alike = len(true) == len(false.split()) and len(pairs) == 1
    same_class = alike and all(any(map(str.isdigit, word)) for word in pairs[0])
    if not same_class or not PLAIN_FACT.fullmatch(fact.cut(context)) or span.start == fact.start:
        return None
    text = swaps.replaced(fact.cut(context), *span.shifted(-fact.start), false)
    return text[0].lower() + text[1:-1]
