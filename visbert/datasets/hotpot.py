"""HotpotQA (Yang et al. 2018): lists of pairs as published, or columns as the Hub stores them."""

from typing import Any, NamedTuple

from visbert.core.answers import occurrences
from visbert.core.errors import InputError
from visbert.core.sample import MAX_RECORD_CHARACTERS, Sample
from visbert.core.text import Span, stripped
from visbert.datasets import cells, rows
from visbert.datasets.records import Record, Skipped, filled, id_of, text_of, whole


class _Context(NamedTuple):
    """The paragraphs as one text."""

    text: str
    titles: dict[Span, str]
    """Each paragraph's title, by its place."""
    sentences: dict[tuple[str, int], Span]
    """Each sentence's place, by its paragraph's title and its number there."""


def holds(row: Record) -> bool:
    """Whether a row is HotpotQA's: its context is a list of paragraphs."""
    context = row.get("context")
    if "supporting_facts" in row:
        context = cells.unpacked(context)
    return isinstance(context, list | dict)


def read_row(row: Record) -> rows.Parsed | Skipped:
    """One question, with its paragraphs as the parts of one context."""
    id = id_of(row)
    answer = text_of(row.get("answer"), "answer").strip()
    if answer.lower() in ("yes", "no"):
        return Skipped(f"id {id}", "the answer is yes or no", damaged=False)

    context = _joined(row["context"])
    named = []
    for title, number in _pairs(row.get("supporting_facts") or [], "sent_id"):
        named.append((title, whole(number, "sentence number")))
    # A few published facts point past the end of their paragraph.
    places = [context.sentences[fact] for fact in dict.fromkeys(named) if fact in context.sentences]
    facts = [stripped(context.text, place) for place in places]
    titles = {title for title, _ in named}
    supporting = [part for part, title in context.titles.items() if title in titles]

    sample = Sample(
        question=filled(row["question"], "question").strip(),
        context=filled(context.text.rstrip(), "context"),
        answers=(answer,) if answer else (),
        answer_span=_answer_span(answer, facts + supporting, context.text),
        facts=tuple(fact for fact in facts if fact.end > fact.start) or None,
        id=id,
        topic=str(row.get("type") or "")[:200].capitalize(),
        parts=tuple(context.titles),
        drop="distractors",
    )
    return rows.with_unread(sample, row, "answer", "question", "context", "type", "level")


def _joined(paragraphs: Any) -> _Context:
    text = ""
    titles = {}
    places = {}
    for title, sentences in _pairs(paragraphs, "sentences"):
        start = len(text)
        text += f"{title}:"
        for number, sentence in enumerate(sentences):
            _check_length(text)
            text += " " + sentence.strip()
            places[title, number] = Span(len(text) - len(sentence.strip()), len(text))
        _check_length(text)
        text += "\n\n"
        titles[Span(start, len(text))] = title
    return _Context(text, titles, places)


def _answer_span(answer: str, places: list[Span], context: str) -> Span | None:
    """Places that hold the exact answer are searched before those with another spelling."""
    for place in sorted(places, key=lambda each: answer.lower() not in each.cut(context).lower()):
        if found := occurrences(answer, place.cut(context)):
            return found[0].shifted(place.start)
    return None


def _check_length(context: str) -> None:
    if len(context) > MAX_RECORD_CHARACTERS:
        most = f"{MAX_RECORD_CHARACTERS:,} characters"
        raise InputError(f"its context is longer than the limit of {most}")


def _pairs(field: Any, second: str) -> list[Any]:
    field = cells.unpacked(field)
    if isinstance(field, dict):
        return list(zip(field["title"], field[second], strict=True))
    return list(field)
