"""A sample's supporting facts and parts as one cell, for the files that VisBERT writes."""

import json
from dataclasses import replace
from itertools import pairwise
from typing import Any

from visbert.core.inputs import Marks
from visbert.core.sample import Sample
from visbert.core.schema import adapter
from visbert.core.text import Span

COLUMN = "context_marks"
_SEPARATOR_CHARACTERS = 2
"""The last part ends in a separator that the context has lost."""


def to_cell(sample: Sample) -> str | None:
    """JSON text, or None if the sample has neither facts nor parts."""
    if not sample.facts and not sample.parts:
        return None
    marks = {"facts": sample.facts or (), "parts": sample.parts, "drop": sample.drop}
    return json.dumps(marks, separators=(",", ":"))


def restored(sample: Sample, cell: Any) -> Sample:
    """The sample with a cell's marks, unless they do not fit its context, as after an edit."""
    if not isinstance(cell, str) or not cell:
        return sample
    try:
        marks = adapter(Marks).validate_json(cell)
    except ValueError:
        return sample
    facts = tuple(Span(*pair) for pair in marks.facts)
    parts = tuple(Span(*pair) for pair in marks.parts)
    length = len(sample.context)
    if not all(fact.start < fact.end <= length for fact in facts) or not _covers(parts, length):
        return sample
    return replace(
        sample, facts=facts or None, parts=parts, drop=marks.drop if parts else "nothing"
    )


def _covers(parts: tuple[Span, ...], length: int) -> bool:
    if not parts:
        return True
    if parts[0].start != 0 or not length <= parts[-1].end <= length + _SEPARATOR_CHARACTERS:
        return False
    return all(first.start < first.end == second.start for first, second in pairwise(parts))
