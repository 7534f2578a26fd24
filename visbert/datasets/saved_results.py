"""The results in a table that VisBERT wrote, read back. They are not the user's own columns."""

from dataclasses import fields, replace
from typing import Any, get_args

from visbert.core import results
from visbert.core.answers import Verdict, occurrences
from visbert.core.results import Result
from visbert.core.sample import Sample
from visbert.core.schema import adapter
from visbert.core.text import Span, encodable
from visbert.datasets import rows
from visbert.datasets.records import Record

_OF_ANY_TABLE = ("question_word", "prediction", "exact_match", "f1", "confidence")
_OF_A_DIAGNOSIS = ("diagnosis", "diagnosis_text", "settled")
_OF_TWO_MODELS = (
    *(field.name for field in fields(Result) if field.name.startswith("against_")),
    "change",
)
_SAME_SCORE = 1e-6
"""A spreadsheet may have rounded a score."""


def columns(row: Record) -> list[str]:
    """The headings under which a row holds results. None, unless VisBERT wrote its table.

    A table without a diagnosis, a second model or a verdict may have a column of the user's under
    such a name.
    """
    if not rows.is_our_table(row) or "confidence" not in row:
        return []
    names = list(_OF_ANY_TABLE)
    if _text(row.get("verdict")) in ("", *get_args(Verdict)):
        names.append("verdict")
    if "diagnosis_text" in row:
        names += _OF_A_DIAGNOSIS
    if "against_prediction" in row:
        names += _OF_TWO_MODELS
    return names


def read(row: Record, sample: Sample) -> Result | None:
    """A row's result, with the second model's if it has one. None if it has no readable one."""
    if not columns(row):
        return None
    own = _of_model(row, "", sample)
    if own is None:
        return None
    if "diagnosis_text" in row and _scores_hold(row, "", own):
        own = _diagnosed(own, row)
    other = _of_model(row, "against_", sample)
    return own.against(other) if other else own


def _of_model(row: Record, prefix: str, sample: Sample) -> Result | None:
    """One model's result. It is scored anew, since the user may have mended a known answer."""
    confidence = _number(row.get(f"{prefix}confidence"))
    if confidence is None or not 0 <= confidence <= 1:
        return None
    prediction = _text(row.get(f"{prefix}prediction"))

    scored = results.of_prediction(sample, prediction, confidence)
    verdict = row.get(f"{prefix}verdict")
    if verdict in get_args(Verdict) and _scores_hold(row, prefix, scored):
        return replace(scored, verdict=verdict)

    span = _place(prediction, sample)
    no_answer = None if prediction else 1.0
    return replace(scored, verdict=sample.located(span).verdict(prediction, span, no_answer))


def _scores_hold(row: Record, prefix: str, result: Result) -> bool:
    """Whether the row's scores are still those of its prediction and its known answers."""
    stated = _number(row.get(f"{prefix}f1"))
    if stated is None or result.f1 is None:
        return stated is None and result.f1 is None
    return abs(stated - result.f1) < _SAME_SCORE


def _place(prediction: str, sample: Sample) -> Span:
    """A table does not say where its prediction stood, so the known answer's place comes first."""
    places = occurrences(prediction, sample.context) or [Span(0, 0)]
    known = sample.answer_span
    return next((place for place in places if known and place.overlaps(known)), places[0])


def _diagnosed(result: Result, row: Record) -> Result:
    cells = {
        "diagnosis": _text(row.get("diagnosis")) or None,
        "diagnosis_text": _text(row.get("diagnosis_text")) or None,
        "settled": _layer(row.get("settled")),
    }
    try:
        checked: Result = adapter(Result).validate_python(result.to_dict() | cells)
    except ValueError:  # a damaged diagnosis does not cost the row its scores
        return result
    return checked


def _text(cell: Any) -> str:
    is_empty = cell is None or cell != cell  # pandas writes NaN for an empty cell
    return "" if is_empty else encodable(str(cell))


def _number(cell: Any) -> float | None:
    try:
        return float(_text(cell).replace(",", "."))  # a spreadsheet may write a decimal comma
    except ValueError:
        return None


def _layer(cell: Any) -> int | None:
    number = _number(cell)
    return int(number) if number is not None and number.is_integer() else None
