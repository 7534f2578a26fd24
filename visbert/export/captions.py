"""The words on a layer's figure: its title, its caption, and the titles of its panels."""

import textwrap

from visbert.core.analysis import Analysis
from visbert.core.comparison import Comparison
from visbert.core.interventions import Place
from visbert.core.phases import heading

_LONGEST_ANSWER = 50


def title(analysis: Analysis) -> str:
    """The question, or for another task its text or its two texts."""
    if analysis.task == "qa":
        return analysis.question
    return f"{analysis.question} {analysis.context}".strip()


def layer_title(analysis: Analysis, number: int, *, short: bool = False) -> str:
    """Such as "Layer 12. Phase 4: Answer extraction", or "Layer 12" if there are no phases."""
    if phase := analysis.layers[number].phase:
        return f"Layer {number}. {heading(phase, analysis.phases, short=short)}"
    return f"Layer {number}"


def of_analysis(analysis: Analysis, number: int) -> list[str]:
    """The caption's lines for one layer. The stars show an answer, so only its lack is stated."""
    layer = analysis.layers[number]
    made_by = _made_by(analysis)
    if layer.variance_kept is not None:
        made_by += f" It keeps {layer.variance_kept:.0%} of the variance."
    lines = [layer_title(analysis, number), made_by]
    if analysis.muting:
        lines.append(f"Muted: {_words(analysis, analysis.muting.words)}")
    if analysis.abstained and analysis.answer:
        lines.append(f"No answer. If it had to choose: {_shortened(analysis.answer.text)}")
    return lines + [evidence.text for evidence in layer.evidence]


def of_comparison(comparison: Comparison) -> list[str]:
    """The caption's lines: the verdict with both answers, the edit, and what made the picture."""
    before = comparison.before
    after = comparison.after
    outcome = []
    if comparison.verdict:
        verdict = comparison.verdict.capitalize()
        outcome.append(
            f"{verdict}, {comparison.condition}." if comparison.condition else f"{verdict}."
        )
    for name, side in zip(_names(comparison), (before, after), strict=True):
        if side.task == "qa":
            outcome.append(f"{name}: {_said(side)}.")
    lines = [" ".join(outcome)] if outcome else []
    if comparison.added:
        lines.append(f"Added: {_words(after, comparison.added)}")
    if comparison.removed:
        lines.append(f"Removed: {_words(before, comparison.removed)}")
    return [*lines, *comparison.notices, _made_by(before, after)]


def panel_titles(comparison: Comparison, step: int) -> list[str]:
    """Each side's name, with its layer and its phase at one stop of the slider."""
    analyses = (comparison.before, comparison.after)
    layers = comparison.steps[step].layers
    titles = []
    for name, analysis, number in zip(_names(comparison), analyses, layers, strict=True):
        titles.append(f"{name}. {layer_title(analysis, number, short=True)}")
    return titles


def _made_by(*analyses: Analysis) -> str:
    models = " and ".join(dict.fromkeys(analysis.model for analysis in analyses))
    return f"Model: {models}. Projection: {analyses[0].projection.upper()}."


def _names(comparison: Comparison) -> list[str]:
    if comparison.before.model == comparison.after.model:
        return ["Before", "After"]
    return [side.model.split("/")[-1] for side in (comparison.before, comparison.after)]


def _said(analysis: Analysis) -> str:
    if analysis.said:
        return f"“{_shortened(analysis.said.text)}” ({analysis.said.probability:.0%})"
    if analysis.abstained:
        return f"no answer ({analysis.no_answer:.0%})"
    return "it cannot answer"


def _shortened(answer: str) -> str:
    return "".join(textwrap.wrap(answer, _LONGEST_ANSWER, max_lines=1, placeholder="…"))


def _words(analysis: Analysis, places: tuple[Place, ...]) -> str:
    return " … ".join(place.span.cut(getattr(analysis, place.side)) for place in places)
