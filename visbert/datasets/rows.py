"""One question with its context and its answers, under whatever headings a tool gave them.

SQuAD, the Hub's exports, MRQA and every table end up here, a row at a time.
"""

import re
from collections.abc import Collection, Iterator
from decimal import Decimal
from itertools import chain, repeat
from typing import Any, NamedTuple

from visbert.core.answers import mentions, occurrences
from visbert.core.errors import InputError
from visbert.core.results import Extra, Result
from visbert.core.sample import Sample
from visbert.core.text import Span, is_blank, stripped
from visbert.datasets import cells, marks
from visbert.datasets.records import Record, filled, id_of, text_of, whole

# The accepted headings for each column. The first one that a row has is used.
QUESTIONS = ("question", "questions", "question_text", "query")
CONTEXTS = ("context", "passage", "contexts", "paragraph", "document", "story", "text")
_KNOWN = "correct gold expected true right reference known ground_truth".split()
ANSWERS = (
    *"answers answers_text answer answer_text answer_texts answer_s".split(),
    *(f"{kind}_{word}" for kind in _KNOWN for word in ("answers", "answer")),
    *"ground_truth ground_truths gold".split(),
)
STARTS = ("answer_start", "answers_answer_start", "answer_answer_start", "answers_start")
AS_SAVED = "context as saved"
"""The key of a table's context with its original line breaks and leading spaces. No heading
normalises to it."""
AS_GIVEN = "record as given"
"""The key of the record with the user's original headings."""

_LIKE_ANSWERS = re.compile(r"answer|^ans$|truth|^gold|solution")
_ABOUT_ANSWERS = re.compile(
    r"plausible|detected|answerable|has_answer|no_answer|"
    r"answers?_(answer_)?(start|end|ids?|type|category|offset|length)$"
)
_LIKE_A_RESULT = re.compile(r"label|target|output|response|completion|expected|reference|^a$")
_NOT_ANSWERS = re.compile(r"^$|title|topic|unnamed|index|(^|_)q?id$")
_MISSING = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None")
_TRUE, _FALSE = ("true", "1", "1.0", "yes", "y", "t"), ("false", "0", "0.0", "no", "n", "f")
_CHARACTER = re.compile(r"\r\n|.", re.DOTALL)
_NUMBER = re.compile(r"(?<![\w.])-?\d{1,30}(?:,\d{3})*(?:\.\d{1,30})?")


class Parsed(NamedTuple):
    """One record of a file, read as a question."""

    sample: Sample
    annotation: bool = False
    """Whether the row holds only one answer, so that other rows may add to the same question."""
    named: tuple[str, ...] = ()
    """Unread columns whose headings suggest that they hold answers."""
    quoting: tuple[str, ...] = ()
    """Unread columns whose text occurs in the context, if the row has no answer column."""
    extra: Extra | None = None
    result: Result | None = None
    """What a model made of it, if the record is a row of a results table."""


class _Answer(NamedTuple):
    text: str
    start: Any
    """Its `answer_start`, as the file has it."""


def first(names: tuple[str, ...], among: Collection[str]) -> str | None:
    """The first of these headings that a row has."""
    return next((name for name in names if name in among), None)


def is_our_table(headings: Collection[str]) -> bool:
    """Whether these are the columns of a results table, which VisBERT wrote itself."""
    return "question_word" in headings and "prediction" in headings


def read(row: Record) -> Parsed:
    """Read a flat row with normalised headings. Raises InputError if it cannot be used."""
    question_key = first(QUESTIONS, row) or "question"
    context_key = first(CONTEXTS, row) or "context"
    question = filled(row[question_key], "question")
    context = filled(row[context_key], "context")

    answer_key = answer_column(row)
    given = row[answer_key] if answer_key else None
    if isinstance(given, str) and (is_our_table(row) or given.strip() not in context):
        given = cells.unpacked(given)
    listed = isinstance(given, list | dict)
    starts = first(STARTS, row)
    offered = list(_with_starts(given, cells.unpacked(row[starts]) if starts else None))

    flag_key = flag_column(row)
    impossible = _flag(row[flag_key]) if flag_key else None
    known = _known(offered, context, is_vouched_for=listed and impossible is False)
    if impossible and not any(answer.text.strip() in context for answer in known):
        known = []  # such as "No answer"
    if impossible is None:
        empty_list = answer_key in ("answers", "answers_text") and (listed or given is None)
        impossible = empty_list or any(_offset(answer.start) == -1 for answer in offered)

    span = None
    if known and (start := _offset(known[0].start)) is not None:
        span = _span(known[0].text, start, context, row.get(AS_SAVED, context))
    keeps_spaces = span or (listed and answer_key == "answers")  # as a data set published it
    sample = Sample(
        question=question.strip(),
        context=context if keeps_spaces else context.strip(),
        answers=tuple(dict.fromkeys(answer.text.strip() for answer in known)),
        answer_span=span,
        unanswerable=impossible and not known,
        id=id_of(row),
        topic=str(row.get("title") or "")[:200].replace("_", " ").strip(),
    )
    sample = marks.restored(sample, row.get(marks.COLUMN))
    found = with_unread(sample, row, answer_key, question_key, context_key)
    return found._replace(annotation=bool(answer_key) and not listed)


def _known(offered: list[_Answer], context: str, *, is_vouched_for: bool) -> list[_Answer]:
    """The answers without placeholders such as "N/A", unless the row says that they are answers."""
    known = []
    for answer in offered:
        text = answer.text.strip()
        is_placeholder = text in _MISSING and text not in context and not is_vouched_for
        if not is_blank(text) and not is_placeholder:
            known.append(answer._replace(text=_as_written(answer.text, context)))
    return known


def flag_column(row: Record) -> str | None:
    """The column that says whether the question is unanswerable."""
    if "is_impossible" in row:
        return "is_impossible"
    is_flag = str(row.get("unanswerable")).strip().casefold() in _TRUE + _FALSE
    return "unanswerable" if is_flag else None


def with_unread(sample: Sample, row: Record, answer_key: str | None, *read: str) -> Parsed:
    """The sample, with those of its row's other columns that may be the answers."""
    others = [
        key
        for key in row
        if key not in (answer_key, *read, AS_SAVED) and not _ABOUT_ANSWERS.search(key)
    ]
    named = tuple(filter(_LIKE_ANSWERS.search, others))
    if answer_key in row:
        return Parsed(sample, named=named)
    return Parsed(
        sample,
        named=named + tuple(filter(_LIKE_A_RESULT.search, others)),
        quoting=tuple(key for key in others if _quotes(key, row, sample.context)),
    )


def answer_column(row: Record) -> str | None:
    """The column that holds the answers, if there is one."""
    return first(ANSWERS, row) or _text_column(row, first(CONTEXTS, row) or "context")


def _text_column(row: Record, context_key: str) -> str | None:
    """Take `text` as the answer column, as SQuAD names it, unless it is as long as a prompt."""
    is_short = len(str(row.get("text"))) <= len(str(row[context_key])) or first(STARTS, row)
    return "text" if "text" in row and context_key != "text" and is_short else None


def _quotes(key: str, row: Record, context: str) -> bool:
    cell = row[key].strip() if isinstance(row[key], str) else ""
    return len(cell) > 1 and not _NOT_ANSWERS.search(key) and cell in context


def _with_starts(given: Any, start: Any) -> Iterator[_Answer]:
    """Each answer's text with its offset, from lists of pairs or from pairs of lists."""
    if isinstance(given, dict):
        yield from _with_starts(given["text"], given.get("answer_start", given.get("start")))
        return
    starts = chain(start if isinstance(start, list) else [start], repeat(None))
    for answer, at in zip(given if isinstance(given, list) else [given], starts, strict=False):
        if isinstance(answer, dict):
            yield from _with_starts(answer, at)
        else:
            yield _Answer(text_of(answer, "answer"), at)


def _as_written(answer: str, context: str) -> str:
    """Respell a number as the context does, since a table may save 1987 as 1987.0."""
    number = answer.strip()
    if not re.fullmatch(r"-?\d{1,30}(\.\d{1,30}|,0)", number):
        return answer
    value = Decimal(number.replace(",", "."))
    equal = [n for n in _NUMBER.findall(context) if Decimal(n.replace(",", "")) == value]
    if not equal or number in equal or f" {number} " in context:
        return answer
    return str(equal[0])


def _flag(value: Any) -> bool | None:
    if value is None or (word := str(value).strip()) in _MISSING:
        return None
    if word.casefold() not in _TRUE + _FALSE:
        raise InputError(f"its is_impossible, {value!r:.20}, is neither true nor false")
    return word.casefold() in _TRUE


def _offset(value: Any) -> int | None:
    return None if str(value).strip() in _MISSING else whole(value, "answer_start")


def _span(answer: str, start: int, context: str, saved: str) -> Span:
    """The occurrence that `answer_start` picks. A wrong start is repaired if there is only one."""
    for at in _possible_starts(start, context, saved):
        for text in (answer, answer.strip()):
            if at >= 0 and context.startswith(text, at):
                return stripped(context, Span(at, at + len(text)))
    for span in mentions(answer, context):  # the context may spell it another way
        if span.start == start:
            return span
    found = occurrences(answer, context)
    if len(found) != 1:
        raise InputError(
            f"its answer is not at answer_start {start}, "
            f"and occurs {len(found)} times in the context"
        )
    return found[0]


def _possible_starts(start: int, context: str, saved: str) -> Iterator[int]:
    """The offsets in `context` that `start` may mean. `saved` is the context as the file has it."""
    if start < 0:
        return
    lost_breaks = 0 if "\r\n" in context else saved.count("\r\n", 0, start)
    yield start - lost_breaks  # it counted CRLF as two characters
    yield start
    yield start - lost_breaks - (_indent(saved) - _indent(context))  # and an unquoted cell's spaces
    yield start + _indent(context)  # it did not count the leading spaces
    units = context.encode("utf-16-le", "replace")
    yield len(units[: 2 * start].decode("utf-16-le", "ignore"))  # it counted as JavaScript does
    yield len("".join(_CHARACTER.findall(context)[:start]))  # it counted CRLF as one character


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())
