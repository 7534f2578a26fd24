"""The 2020 demo's samples (van Aken et al.): rows whose `sup_ids` are character ranges."""

from dataclasses import replace

from visbert.core.answers import occurrences
from visbert.core.errors import InputError
from visbert.core.text import Span, stripped
from visbert.datasets import cells, rows
from visbert.datasets.records import Record, whole

_MOST_FACTS = 100


def read_row(row: Record) -> rows.Parsed:
    """One sample, whose answer is the last one that stands in a supporting fact."""
    read = rows.read(row)
    context = row["context"]
    # Some published ranges end one past the text.
    ranges = [
        Span(whole(start, "sup_ids"), min(whole(end, "sup_ids"), len(context)))
        for start, end in cells.unpacked(row["sup_ids"]) or []
    ]
    if not ranges:
        return read
    if len(ranges) > _MOST_FACTS:
        raise InputError(f"it has {len(ranges):,} sup_ids; the limit is {_MOST_FACTS}")
    if not all(0 <= start < end for start, end in ranges):
        raise InputError("one of its sup_ids lies outside the context")
    facts = tuple(stripped(context, span) for span in ranges)
    found = occurrences(read.sample.answer or "", context)
    inside = [span for fact in facts for span in found if fact.overlaps(span)]
    span = inside[-1] if inside else next(iter(found), None)
    return read._replace(
        sample=replace(read.sample, context=context, answer_span=span, facts=facts)
    )
