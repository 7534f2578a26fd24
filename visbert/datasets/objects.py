"""Records that are in memory already: a DataFrame's rows, or any iterable of dicts."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from visbert.core.errors import InputError
from visbert.datasets.records import IDS, INDEX, Placed, Skipped, column

POSITION = "position in the DataFrame"
_ADVICE = "Give a path, a DataFrame, or dicts with a question and a context."


def records(questions: Any) -> Placed:
    """Each record with its place, in JSON's types."""
    for number, record in enumerate(_rows(questions), 1):
        where = f"record {number}"
        if isinstance(record, Mapping):
            yield where, _plain(record)
        elif number == 1:
            raise InputError(f"The first question is a {type(record).__name__}. {_ADVICE}")
        else:
            yield where, Skipped(where, f"it is a {type(record).__name__}, not a dict")


def _rows(questions: Any) -> Iterable[Any]:
    if hasattr(questions, "itertuples"):
        return _of_a_frame(questions)
    if isinstance(questions, Mapping):
        if questions and all(hasattr(split, "features") for split in questions.values()):
            raise InputError(f"The data set has the splits {list(questions)}. Give one of them.")
        return [questions]  # SQuAD's JSON, one question, or a list for each column
    if not isinstance(questions, Iterable):
        raise InputError(f"The questions are a {type(questions).__name__}. {_ADVICE}")
    return questions


def _of_a_frame(frame: Any) -> Iterator[dict[Any, Any]]:
    """The rows, with the index as a column. An unnamed index is the id, if there is no other."""
    index = frame.index
    headings = {column(str(heading)) for heading in frame.columns}
    only_counts = list(index) == list(range(len(index)))
    is_needless = INDEX in headings or (only_counts and bool(headings & set(IDS)))
    if named := [name for name in index.names if name and name not in frame]:
        frame = frame.reset_index(named)
    elif not any(index.names) and not is_needless:
        frame = frame.assign(**{INDEX: [str(label) for label in index]})
    cells = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    for position, row in enumerate(cells):
        yield {POSITION: position, **dict(zip(frame.columns, row, strict=True))}


def _plain(value: Any) -> Any:
    """Convert to JSON's types. A DataFrame from Parquet holds NumPy arrays and numbers."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value
