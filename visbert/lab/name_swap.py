"""Choosing a name to swap throughout a sample, and the name that takes its place."""

from random import Random

from visbert.core.answers import mentions
from visbert.core.sample import Sample
from visbert.core.text import Span, question_word
from visbert.lab import names
from visbert.lab.substitutes import kind_of

_PLACES = ("country", "city", "state")
_MOST_CANDIDATES = 30


def swapped_words(sample: Sample, random: Random) -> dict[str, str]:
    """The words of one person's or place's name, each with its new word. Empty if none is safe.

    A name that the question or the answer has comes first, and then the most frequent one.
    """
    context = sample.context
    asked = " ".join([sample.question, *sample.answers])
    spans = names.names(context)
    first_place = {span.cut(context): span for span in reversed(spans)}

    def rank(name: str) -> tuple[bool, int, int]:
        is_asked = any(mentions(word, asked) for word in name.split())
        return is_asked, len(name.split()), context.count(name)

    for name in sorted(first_place, key=rank, reverse=True)[:_MOST_CANDIDATES]:
        others = _others(first_place[name], sample, f"{asked} {context}")
        if others and _is_safe(name, context, spans):
            return dict(zip(name.split(), random.choice(others).split(), strict=True))
    return {}


def _others(span: Span, sample: Sample, passage: str) -> list[str]:
    """New names with as many words, so that a surname alone still means the same person."""
    name = span.cut(sample.context)
    if kind_of(name) not in (None, *names.PERSONAL, *_PLACES):
        return []
    others = names.other_names(sample.context, span, passage)
    answers_who = question_word(sample.question) == "who" and mentions(name, sample.answer or "")
    if not others and answers_who and names.could_be_a_person(name):
        others = names.other_people(name, passage)
    return [other for other in others if len(other.split()) == len(name.split())]


def _is_safe(name: str, context: str, spans: list[Span]) -> bool:
    """Whether the name's words always stand for a name of its kind, and never for anything else."""
    is_place = kind_of(name) in _PLACES
    for word in name.split():
        for mention in mentions(word, context):
            around = [span.cut(context) for span in spans if span.holds(mention)]
            if not around:  # as in "mark" for Mark
                return False
            if around[0] == mention.cut(context):
                continue
            # Words before a person's name are titles, or other given names: "Queen Anna".
            ends_it = around[0].endswith(mention.cut(context))
            if is_place or not (ends_it or names.could_be_a_person(around[0])):
                return False
    return True
