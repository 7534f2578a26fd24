"""Up to three plain sentences on how an answer came about.

Each is a plain fact about the spans, or a sign in the layers. A sign must be at least twice as
common on the answers that it describes as on the others: every study counts both.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from visbert.core.analysis import Analysis, Answer, Diagnosis, Layer
from visbert.core.answers import abstains, same
from visbert.model import profiles
from visbert.pipeline import misses
from visbert.pipeline.wording import FAINT, percent, quoted

_CLOSE_RIVAL = 1 / 3
"""A rival is close if it has at least this share of the leader's probability."""
_SURE = 0.7
_CLEARLY_CLOSER = 0.02
"""The closest sentence must lead the second by this much cosine similarity to the question."""


def diagnose(analysis: Analysis) -> tuple[Diagnosis, ...]:
    if analysis.answer is None:
        return ()
    profile = profiles.of(analysis.revision)
    withheld = profile.withheld if profile else ()
    signs = {
        kind: Diagnosis(kind, *found)
        for kind, sign in SIGNS.items()
        if kind not in withheld and (found := sign.find(analysis, analysis.answer))
    }
    if abstains(analysis.no_answer) or missed(analysis):
        signs.pop("settled", None)  # beside an abstention or a miss, this would read as praise
    where = signs.pop("wrong_sentence", None)
    return (*_mistakes(analysis, analysis.answer, where), *list(signs.values())[:1])


def missed(analysis: Analysis) -> bool:
    return analysis.verdict in ("wrong", "partly")


def _missed_outside_facts(analysis: Analysis) -> bool:
    """Whether the answer is a miss and lies outside the supporting facts."""
    answer, facts = analysis.answer, analysis.facts
    return bool(missed(analysis) and answer and facts and not any(map(answer.span.overlaps, facts)))


def _mistakes(analysis: Analysis, answer: Answer, where: Diagnosis | None) -> Iterator[Diagnosis]:
    if analysis.verdict and missed(analysis):
        for kind, text in misses.facts(analysis.sample, answer, analysis.verdict, analysis.window):
            plain = Diagnosis(kind, text, len(analysis.layers) - 1)
            yield where or plain if kind == "other_sentence" else plain


def late_layer(depth: int) -> int:
    """The layer at 5/6 of the depth. Above it the answer is an outlier and distorts closeness."""
    return depth * 5 // 6


def _wrong_sentence(analysis: Analysis, _: Answer) -> tuple[str, int] | None:
    layer = late_layer(len(analysis.layers) - 1)
    ranked = sorted(zip(analysis.layers[layer].closeness, analysis.sentences, strict=True))
    if len(ranked) < 2 or not any(map(analysis.window.overlaps, analysis.facts)):
        return None
    second, (best, closest) = ranked[-2][0], ranked[-1]
    if best - second < _CLEARLY_CLOSER or any(map(closest.overlaps, analysis.facts)):
        return None
    start = quoted(closest.cut(analysis.context))
    text = f"It matched the wrong sentence: at layer {layer} the question is closest to {start}"
    return text, layer


def _close_rivals(layer: Layer) -> list[Answer]:
    leader, *others = layer.candidates
    return [other for other in others if other.probability >= _CLOSE_RIVAL * leader.probability]


def _rival(analysis: Analysis, answer: Answer) -> tuple[str, int] | None:
    for rival in _close_rivals(analysis.layers[-1]):
        if not same(rival.text, answer.text) and rival.probability >= FAINT / 10:
            odds = f"{percent(rival.probability)} against {percent(answer.probability)}"
            return f"{quoted(rival.text)} is a close rival: {odds}.", len(analysis.layers) - 1
    return None


def _late(analysis: Analysis, answer: Answer) -> tuple[str, int] | None:
    for number in reversed(range(late_layer(len(analysis.layers) - 1), len(analysis.layers))):
        leader = analysis.layers[number].candidates[0]
        other = not leader.span.overlaps(answer.span) and not same(leader.text, answer.text)
        if other and leader.probability >= FAINT and not _close_rivals(analysis.layers[number]):
            leads = f"{quoted(leader.text)} still leads, with {percent(leader.probability)}"
            return f"It changes its mind late: at layer {number} {leads}.", number
    return None


def _settled(analysis: Analysis, answer: Answer) -> tuple[str, int] | None:
    contested = [
        number
        for number, layer in enumerate(analysis.layers)
        if layer.candidates[0].span != answer.span or _close_rivals(layer)
    ]
    since = max(contested, default=-1) + 1
    if answer.probability < _SURE or since >= len(analysis.layers) - 1:
        return None
    return f"From layer {since} on, this answer leads with no close rival.", since


class Sign(NamedTuple):
    find: Callable[[Analysis, Answer], tuple[str, int] | None]
    """Returns the sign's sentence and layer. It must ignore the verdict that it is tested on."""
    describes: Callable[[Analysis], bool]
    name: str
    described: str


SIGNS = {
    "wrong_sentence": Sign(
        _wrong_sentence,
        _missed_outside_facts,
        "It matched the wrong sentence",
        "misses from outside the supporting facts",
    ),
    "rival": Sign(_rival, missed, "There is a close rival", "misses"),
    "late": Sign(_late, missed, "It changes its mind late", "misses"),
    "settled": Sign(
        _settled, lambda a: not missed(a), "It leads with no close rival", "right answers"
    ),
}
