"""One question with its context and its answers, under whatever headings a tool gave them.

SQuAD, the Hub's exports, MRQA and every table end up here, a row at a time.
"""

import re
from collections.abc import Collection, Iterator
from decimal import Decimal
from itertools import chain, repeat
from typing import Any, NamedTuple

from visbert.core.answers import occurrences
from visbert.core.errors import InputError
from visbert.core.results import Extra
from visbert.core.sample import Sample
from visbert.core.text import Span, is_blank, stripped
from visbert.datasets import cells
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
"""The key of a table's context with its original line breaks. No heading normalises to it."""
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


def first(names: tuple[str, ...], among: Collection[str]) -> str | None:
    return next((name for name in names if name in among), None)


def read(row: Record) -> Parsed:
    question_key = first(QUESTIONS, row) or "question"
    context_key = first(CONTEXTS, row) or "context"
    question, context = filled(row[question_key], "question"), filled(row[context_key], "context")
    answer_key = answer_column(row)
    given = row[answer_key] if answer_key else None
    if isinstance(given, str) and given.strip() not in context:
        given = cells.unpacked(given)
    listed = isinstance(given, list | dict)
    starts = first(STARTS, row)
    offered = list(_with_starts(given, cells.unpacked(row[starts]) if starts else None))
    known = [(_as_written(text, context), at) for text, at in offered if _is_answer(text, context)]

    impossible = _flag(row.get("is_impossible"))
    if impossible and not any(text.strip() in context for text, _ in known):
        known = []  # such as "No answer"
    if impossible is None:
        empty_list = answer_key in ("answers", "answers_text") and (listed or given is None)
        impossible = empty_list or any(_offset(start) == -1 for _, start in offered)

    start = _offset(known[0][1]) if known else None
    span = None if start is None else _span(known[0][0], start, context, row.get(AS_SAVED, ""))
    sample = Sample(
        question=question.strip(),
        context=context if span or (listed and answer_key == "answers") else context.strip(),
        answers=tuple(dict.fromkeys(text.strip() for text, _ in known)),
        answer_span=span,
        unanswerable=impossible and not known,
        id=id_of(row),
        topic=str(row.get("title") or "")[:200].replace("_", " ").strip(),
    )
    found = with_unread(sample, row, answer_key, question_key, context_key)
    return found._replace(annotation=bool(answer_key) and not listed)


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
    return first(ANSWERS, row) or _text_column(row, first(CONTEXTS, row) or "context")


def _text_column(row: Record, context_key: str) -> str | None:
    """Take `text` as the answer column, as SQuAD names it, unless it is as long as a prompt."""
    is_short = len(str(row.get("text"))) <= len(str(row[context_key])) or first(STARTS, row)
    return "text" if "text" in row and context_key != "text" and is_short else None


def _quotes(key: str, row: Record, context: str) -> bool:
    cell = row[key].strip() if isinstance(row[key], str) else ""
    return len(cell) > 1 and not _NOT_ANSWERS.search(key) and cell in context


def _with_starts(given: Any, start: Any) -> Iterator[tuple[str, Any]]:
    """Each answer's text with its offset, from lists of pairs or from pairs of lists."""
    if isinstance(given, dict):
        yield from _with_starts(given["text"], given.get("answer_start", given.get("start")))
        return
    starts = chain(start if isinstance(start, list) else [start], repeat(None))
    for answer, at in zip(given if isinstance(given, list) else [given], starts, strict=False):
        if isinstance(answer, dict):
            yield from _with_starts(answer, at)
        else:
            yield text_of(answer, "answer"), at


def _is_answer(text: str, context: str) -> bool:
    return not is_blank(text) and (text.strip() not in _MISSING or text.strip() in context)


def _as_written(answer: str, context: str) -> str:
    """Respell a number as the context does, since a table may save 1987 as 1987.0."""
    if not re.fullmatch(r"-?\d{1,30}(\.\d{1,30}|,0)", number := answer.strip()):
        return answer
    value = Decimal(number.replace(",", "."))
    equal = [n for n in _NUMBER.findall(context) if Decimal(n.replace(",", "")) == value]
    return answer if not equal or number in equal or f" {number} " in context else str(equal[0])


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
    for at in _possible_starts(start, context, saved) if start >= 0 else ():
        for text in (answer, answer.strip()):
            if context.startswith(text, at):
                return stripped(context, Span(at, at + len(text)))
    found = occurrences(answer, context)
    if len(found) != 1:
        raise InputError(
            f"its answer is not at answer_start {start}, "
            f"and occurs {len(found)} times in the context"
        )
    return found[0]


def _possible_starts(start: int, context: str, saved: str) -> Iterator[int]:
    """The offsets that `start` may mean. It may have counted CRLF as two characters, ignored the
    context's leading spaces, or counted UTF-16 units as JavaScript does."""
    yield start - saved.count("\r\n", 0, start)
    yield start
    yield start + len(context) - len(context.lstrip())
    units = context.encode("utf-16-le", "replace")
    yield len(units[: 2 * start].decode("utf-16-le", "ignore"))
