"""Each layer's evidence: its marks, and one sentence that says only what was measured."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from visbert.core.analysis import Analysis
from visbert.core.answers import same
from visbert.core.evidence import Evidence, Mark
from visbert.core.phases import PhaseNumber
from visbert.core.text import STOP_WORDS, keywords
from visbert.core.window import Window
from visbert.measure.geometry import Geometry
from visbert.measure.outliers import Outliers
from visbert.measure.pairs import Pairs
from visbert.measure.words import Likeness
from visbert.pipeline.wording import quoted, quoted_words

PAIRS = {
    1: "{0} is close to {1}{more}, though they stand apart in the text.",
    2: "Since layer 0, {0} has drawn closer to {1}{more}.",
    3: "Since layer 0, the question’s {0} has drawn closer to the passage’s {1}{more}.",
}
ANSWER = (
    "The model’s answer, {answer}, lies {times} times as far from the centre as the average "
    "token{rival}."
)
RIVAL = ", and {answer} {times} times"
RIVAL_WORDS = 5


def added(analysis: Analysis, geometry: Geometry, likeness: Likeness, window: Window) -> Analysis:
    """Return the analysis with evidence for each layer's phase, where the picture shows some."""
    sides = {"question": analysis.question, "context": analysis.context}
    pairs = Pairs(likeness, window, sides, analysis.points)
    outliers = Outliers(geometry, likeness.words, analysis.points)
    layers, marks = [], list[Mark]()
    for number, layer in enumerate(analysis.layers):
        assert layer.phase
        if layer.phase in PAIRS:
            marks = pairs.marks(layer.phase, number, marks)
            found = _of_pairs(analysis, layer.phase, marks)
        else:
            found = _of_answer(analysis, outliers, number)
        layers.append(replace(layer, evidence=(found,) if found else ()))
    return replace(analysis, layers=tuple(layers))


def _of_pairs(analysis: Analysis, phase: PhaseNumber, marks: Sequence[Mark]) -> Evidence | None:
    if not marks:
        return None
    first, *rest = (quoted_words(analysis, mark.tokens) for mark in marks)
    more = (f"{' and' * (pair is rest[-1])} {' to '.join(pair)}" for pair in rest)
    text = PAIRS[phase].format(*first, more="".join(f",{part}" for part in more))
    return Evidence(phase, text, tuple(marks))


def _of_answer(analysis: Analysis, outliers: Outliers, layer: int) -> Evidence | None:
    answer = analysis.answer
    if not answer or not (mark := outliers.mark(answer.span, layer)):
        return None
    said = partial(ANSWER.format, answer=quoted(answer.text), times=mark.value)
    for rival in analysis.layers[layer].candidates:
        short = len(rival.text.split()) <= RIVAL_WORDS and keywords(rival.text) - STOP_WORDS
        apart = not rival.span.overlaps(answer.span) and not same(rival.text, answer.text)
        if short and apart and (second := outliers.mark(rival.span, layer)):
            also = RIVAL.format(answer=quoted(rival.text), times=second.value)
            return Evidence(4, said(rival=also), (mark, second))
    return Evidence(4, said(rival=""), (mark,))
