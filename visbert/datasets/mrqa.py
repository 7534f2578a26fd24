"""MRQA (Fisch et al. 2019): a header line, then one context with its questions on each line."""

from difflib import SequenceMatcher

from visbert.core.answers import same
from visbert.core.text import Span
from visbert.datasets import rows
from visbert.datasets.records import Record, filled, text_of, whole


def read_row(row: Record) -> rows.Parsed:
    """One question, with its spans in a list or, as the Hub stores them, in columns."""
    context = filled(row["context"], "context")
    detected = row["detected_answers"] or []
    if isinstance(detected, dict):
        spans = [_span(s["start"][0], s["end"][0]) for s in detected["char_spans"]]
        texts = detected["text"]
    else:
        spans = [_span(*d["char_spans"][0]) for d in detected]
        texts = [d["text"] for d in detected]
    found = [
        {"text": _as_written(text_of(text, "answer"), span, context), "answer_start": span.start}
        for span, text in zip(spans, texts, strict=True)
    ]
    return rows.read(row | {"answers": [*found, *(row.get("answers") or [])]})


def _span(first: object, last: object) -> Span:
    return Span(whole(first, "char_spans"), whole(last, "char_spans") + 1)


def _as_written(text: str, span: Span, context: str) -> str:
    """The answer as the context spells it. MRQA's spans ignore case, spacing and small typos."""
    there = span.cut(context)[: 2 * len(text) + 10]
    if there.lower() == text.lower():
        return there
    if text in context:
        return text
    is_close = same(there, text) or SequenceMatcher(None, there.lower(), text.lower()).ratio() > 0.8
    return there if is_close else text
