"""HotpotQA (Yang et al. 2018): lists of pairs as published, or columns as the Hub stores them."""

from typing import Any

from visbert.core.answers import occurrences
from visbert.core.errors import InputError
from visbert.core.sample import MAX_RECORD_CHARACTERS, Sample
from visbert.core.text import Span, stripped
from visbert.datasets import cells, rows
from visbert.datasets.records import Record, Skipped, filled, id_of, text_of, whole


def holds(row: Record) -> bool:
    context = row.get("context")
    return isinstance(
        cells.unpacked(context) if "supporting_facts" in row else context, list | dict
    )


def read_row(row: Record) -> rows.Parsed | Skipped:
    id = id_of(row)
    answer = text_of(row.get("answer"), "answer").strip()
    if answer.lower() in ("yes", "no"):
        return Skipped(f"id {id}", "the answer is yes or no", damaged=False)

    context, parts = "", {}
    places: dict[tuple[str, int], Span] = {}
    for title, sentences in _pairs(row["context"], "sentences"):
        start = len(context)
        context += f"{title}:"
        for number, sentence in enumerate(sentences):
            _check_length(context)
            context += " " + sentence.strip()
            places[title, number] = Span(len(context) - len(sentence.strip()), len(context))
        _check_length(context)
        context += "\n\n"
        parts[Span(start, len(context))] = title

    # A few published facts point past the end of their paragraph.
    named = [
        (title, whole(n, "sentence number"))
        for title, n in _pairs(row.get("supporting_facts") or [], "sent_id")
    ]
    facts = [stripped(context, places[fact]) for fact in dict.fromkeys(named) if fact in places]
    titles = dict(named)
    supporting = [part for part, title in parts.items() if title in titles]
    # Search the places that contain the exact answer before those with another spelling.
    searched = sorted(
        facts + supporting, key=lambda p: answer.lower() not in p.cut(context).lower()
    )
    found = (
        span.shifted(place.start)
        for place in searched
        for span in occurrences(answer, place.cut(context))
    )
    sample = Sample(
        question=filled(row["question"], "question").strip(),
        context=filled(context.rstrip(), "context"),
        answers=(answer,) if answer else (),
        answer_span=next(found, None),
        facts=tuple(fact for fact in facts if fact.end > fact.start) or None,
        id=id,
        topic=str(row.get("type") or "")[:200].capitalize(),
        parts=tuple(parts),
        drop="distractors",
    )
    return rows.with_unread(sample, row, "answer", "question", "context", "type", "level")


def _check_length(context: str) -> None:
    if len(context) > MAX_RECORD_CHARACTERS:
        most = f"{MAX_RECORD_CHARACTERS:,} characters"
        raise InputError(f"its context is longer than the limit of {most}")


def _pairs(field: Any, second: str) -> list[Any]:
    field = cells.unpacked(field)
    if isinstance(field, dict):
        return list(zip(field["title"], field[second], strict=True))
    return list(field)
