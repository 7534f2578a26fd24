"""Each layer's evidence: its marks, and one sentence that says only what was measured."""

from collections.abc import Sequence
from dataclasses import replace

from visbert.core.analysis import Analysis, Answer
from visbert.core.answers import same
from visbert.core.evidence import Evidence, Mark
from visbert.core.phases import PhaseNumber
from visbert.core.text import STOP_WORDS, keywords
from visbert.core.window import Window
from visbert.measure.geometry import Geometry
from visbert.measure.outliers import Outliers
from visbert.measure.pairs import Pairs
from visbert.measure.words import WordCosines
from visbert.pipeline.wording import quoted, quoted_words

PAIRS = {
    1: "{0} is close to {1}{more}, though they stand apart in the text.",
    2: "Since layer 0, {0} has drawn closer to {1}{more}.",
    3: "Since layer 0, the question’s {0} has drawn closer to the passage’s {1}{more}.",
}
_FAR_OUT = "lies {times} times as far from the centre as the average token{rival}."
ANSWER = "The model’s answer, {answer}, " + _FAR_OUT
ABSTAINED = "The model gives no answer, though {answer} " + _FAR_OUT
RIVAL = ", and {answer} {times} times"
RIVAL_WORDS = 5


def added(analysis: Analysis, geometry: Geometry, cosines: WordCosines, window: Window) -> Analysis:
    """Return the analysis with evidence for each layer's phase, where the picture shows some.

    A phase that is not seen in the model has none: a pair of words would only fit it by chance.
    """
    unseen = analysis.phases.unseen if analysis.phases else ()
    sides = {"question": analysis.question, "context": analysis.context}
    points = analysis.points
    pairs = Pairs(cosines, window, sides, points)
    outliers = Outliers(geometry, cosines.words, points)
    layers = []
    marks: list[Mark] = []
    for number, layer in enumerate(analysis.layers):
        assert layer.phase
        if layer.phase in unseen:
            marks = []
            found = None
        elif layer.phase in PAIRS:
            marks = pairs.marks(layer.phase, number, before=marks)
            found = _of_pairs(analysis, layer.phase, marks)
        else:
            found = _of_best_span(analysis, outliers, number)
        layers.append(replace(layer, evidence=(found,) if found else ()))
    return replace(analysis, layers=tuple(layers))


def _of_pairs(analysis: Analysis, phase: PhaseNumber, marks: Sequence[Mark]) -> Evidence | None:
    if not marks:
        return None
    more = ""
    for mark in marks[1:]:
        one, other = quoted_words(analysis, mark.tokens)
        joint = ", and" if mark is marks[-1] else ","
        more += f"{joint} {one} to {other}"
    text = PAIRS[phase].format(*quoted_words(analysis, marks[0].tokens), more=more)
    return Evidence(phase, text, tuple(marks))


def _of_best_span(analysis: Analysis, outliers: Outliers, layer: int) -> Evidence | None:
    best = analysis.answer
    if not best or not (mark := outliers.mark(best.span, layer)):
        return None
    marks = [mark]
    also = ""
    for candidate in analysis.layers[layer].candidates:
        if _is_a_rival(candidate, best) and (second := outliers.mark(candidate.span, layer)):
            marks.append(second)
            also = RIVAL.format(answer=quoted(candidate.text), times=second.value)
            break
    sentence = ABSTAINED if analysis.abstained else ANSWER
    text = sentence.format(answer=quoted(best.text), times=mark.value, rival=also)
    return Evidence(4, text, tuple(marks))


def _is_a_rival(candidate: Answer, best: Answer) -> bool:
    """Whether it is another answer than the best, short enough to name, and more than filler."""
    if candidate.span.overlaps(best.span) or same(candidate.text, best.text):
        return False
    is_short = len(candidate.text.split()) <= RIVAL_WORDS
    return is_short and bool(keywords(candidate.text) - STOP_WORDS)
