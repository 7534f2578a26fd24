"""What every reader shares: a record's fields, and the reasons for skipping one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from textwrap import shorten
from typing import Any
from unicodedata import normalize

from visbert.core.errors import InputError
from visbert.core.sample import (
    MAX_ANSWER_CHARACTERS,
    MAX_QUESTION_CHARACTERS,
    MAX_RECORD_CHARACTERS,
)
from visbert.core.text import is_blank
from visbert.datasets.source import MAX_ROW_CHARACTERS

Record = dict[str, Any]
Placed = Iterable[tuple[str, Any]]
"""Records, each with its place in the file."""

INDEX = "index"
"""The heading under which a pandas index without a name is read."""
OWN_IDS = ("qid", "_id", "id", "question_id")
IDS = (*OWN_IDS, INDEX, "index_level_0", "unnamed_0")
"""Without an id of its own, a record takes its index, under any name that pandas gives that."""
MALFORMED = (KeyError, TypeError, ValueError, IndexError, AttributeError, OverflowError)
ROW_TOO_LONG = (
    f"it has more than {MAX_ROW_CHARACTERS:,} characters; "
    f"the limit for a context is {MAX_RECORD_CHARACTERS:,}"
)

_MOST_CHARACTERS = {
    "question": MAX_QUESTION_CHARACTERS,
    "context": MAX_RECORD_CHARACTERS,
    "answer": MAX_ANSWER_CHARACTERS,
}


class Numeral(str):
    """A JSON number with a fraction, as it was written: the answer 1.50 is not 1.5."""


@dataclass(frozen=True)
class Skipped:
    """A record from which no Sample could be made."""

    where: str
    reason: str
    damaged: bool = True
    """False if the record is sound but no span can answer it."""


def column(heading: str) -> str:
    """Normalise a heading or a key to snake_case, without punctuation."""
    return _plain(heading[:80])


@lru_cache(1000)
def _plain(heading: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", heading).casefold()
    return heading if heading == "_id" else re.sub(r"[\W_]+", "_", words).strip("_")


def text_of(value: Any, name: str) -> str:
    """A question, a context or an answer. A bare number such as 1987 is text like any other."""
    if value is None or value != value:  # pandas writes NaN for an empty cell
        return ""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError(f"its {name} is not text")
    check_length(len(str(value)), name)
    return str(value)


def check_length(length: int, name: str) -> None:
    """Raise InputError if a question, a context or an answer is past its limit."""
    if length > (most := _MOST_CHARACTERS[name]):
        raise InputError(f"its {name} has {length:,} characters; the limit is {most:,}")


def filled(value: Any, name: str) -> str:
    """Like `text_of`, for a field that must not be blank."""
    if is_blank(text := text_of(value, name)):
        raise InputError(f"its {name} is blank")
    return text


def whole(value: Any, name: str) -> int:
    """An offset or an index. Spreadsheets and pandas write 1200 as 1200.0, 1,200 or 1.2E+03."""
    text = normalize("NFKC", str(value).strip()[:40])
    if re.fullmatch(r"[1-9]\d{0,2}([, ']\d{3})+", text):
        return int(re.sub(r"\D", "", text))
    if re.fullmatch(r"-?\d{1,15}([.,]\d+)?([eE]\+?\d{1,2})?", text):
        number = float(text.replace(",", "."))
        if number.is_integer():
            return int(number)
    raise InputError(f"its {name}, {value!r:.20}, is not a whole number")


def id_of(record: Record) -> str:
    """A record's id, or "" if it has none."""
    given = (record[key] for key in IDS if record.get(key) is not None)
    return str(next(given, "")).strip()[:200]


def named(where: str, record: Record, question: Any) -> str:
    """A skipped record's place, with its id or else the start of its question."""
    if id := id_of(record):
        return f"{where} (id {id})"
    words = shorten(question[:200], 40, placeholder="…") if isinstance(question, str) else ""
    return f"{where} (“{words}”)" if words.strip("…") else where


def describe(error: Exception) -> str:
    """Why a record was skipped, given what reading it raised."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, KeyError):
        return f"it has no {error} field"
    return "its fields do not have the shape of this format"
