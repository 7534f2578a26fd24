"""An Analysis as the text that `visbert ask` and `visbert show` print."""

from visbert.core.analysis import FAINT_SPAN, Analysis, Answer, Why
from visbert.core.interventions import Muting
from visbert.core.phases import FAILED, NUMBERS, PHASES, WEAK, Run, basis, heading
from visbert.export.captions import layer_title
from visbert.pipeline.wording import listed, percent, quoted


def describe(analysis: Analysis, layer: int | None) -> str:
    """What the model says; then its phases, or else one `layer`; then any explanations."""
    parts = [_answer(analysis, analysis.answer) if analysis.answer else _guesses(analysis)]
    parts.append(_phases(analysis) if layer is None else _layer(analysis, layer))
    for why in (analysis.why, analysis.why_known):
        if why:
            parts.append(_reasons(analysis, why))
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _guesses(analysis: Analysis) -> list[str]:
    """Each layer's candidates, for a model that gives no single answer."""
    lines = []
    if analysis.readout:
        for number, layer in enumerate(analysis.layers):
            guesses = [f"{guess.text} ({guess.probability:.0%})" for guess in layer.candidates]
            lines.append(f"Layer {number}: {', '.join(guesses) or 'nothing'}")
    return [*lines, *analysis.notices]


def _answer(analysis: Analysis, best: Answer) -> list[str]:
    lines = [
        analysis.said.text if analysis.said else "No answer",
        f"Probability: {analysis.said_probability:.1%}",
    ]
    if analysis.abstained:
        lines.append(f"If it had to choose: {best.text}")
    if analysis.muting:
        lines.append(_muting(analysis, analysis.muting))
    if analysis.verdict:
        known = analysis.known_answer or "there is none"
        verdict = "partly right" if analysis.verdict == "partly" else analysis.verdict
        lines.append(f"Known answer: {known} (the prediction is {verdict})")
    if analysis.paths and analysis.verdict != "right":
        lines.append(analysis.paths.text)
    lines += [f"Supporting fact: {fact.cut(analysis.context)}" for fact in analysis.facts]
    lines += [finding.text for finding in analysis.diagnosis]
    return [*lines, *analysis.notices]


def _muting(analysis: Analysis, muting: Muting) -> str:
    """What became of that which the model said without muting."""
    words = [quoted(word.span.cut(getattr(analysis, word.side))) for word in muting.words]
    now = analysis.said
    if muting.abstained:
        subject = "No answer"
        change = f"{percent(muting.no_answer or 0)} → {percent(analysis.no_answer or 0)}"
        is_unchanged = now is None
    else:
        subject = quoted(muting.answer.cut(analysis.context))
        change = f"{percent(muting.before)} → {percent(muting.after)}"
        is_unchanged = now is not None and now.span == muting.answer
    if is_unchanged:
        outcome = "it still says so"
    else:
        outcome = f"it now says {quoted(now.text)}" if now else "it now gives no answer"
    return f"Muted {listed(dict.fromkeys(words))}. {subject}: {change}; {outcome}."


def _phases(analysis: Analysis) -> list[str]:
    """Each phase with its layers, and the evidence of the last layer that has some."""
    table = analysis.phases
    if not table:
        return []
    lines = []
    for number, phase, run in zip(NUMBERS, PHASES, table.runs, strict=True):
        if not run:
            continue
        lines.append(f"{heading(number, table)} ({run})")
        if number in table.unseen:
            lines.append(f"  {FAILED.format(phase.meaning)}")
        lines += _last_evidence(analysis, run)
        if number in table.weak:
            lines.append(f"  {WEAK}")
    advice = "" if table.fitted else " `visbert study FILE` measures its own."
    return [*lines, basis(table) + advice]


def _last_evidence(analysis: Analysis, run: Run) -> list[str]:
    for number in reversed(run.layers):
        if evidence := analysis.layers[number].evidence:
            return [f"  Layer {number}: {evidence[-1].text}"]
    return []


def _layer(analysis: Analysis, number: int) -> list[str]:
    layer = analysis.layers[number]
    title = layer_title(analysis, number)
    return [title, *(f"  {evidence.text}" for evidence in layer.evidence)]


def _reasons(analysis: Analysis, why: Why) -> list[str]:
    effects = _effects(analysis, why)
    if why.no_answer is not None:
        title = f"Why no answer? That has {percent(why.no_answer)}."
        return [title, *(effects or ["  No word was found whose muting lowers it."])]
    title = f"Why “{why.answer.text}”? It has {percent(why.answer.probability)}."
    if why.answer.probability < FAINT_SPAN:
        if not effects:
            return [f"{title} No words were found whose muting brings it back."]
        return [f"{title} Muting these words raises it.", *effects]
    kept = f"the answer keeps {why.kept:.0%} of its probability"
    if why.matching:
        layers = f"With question and context hidden from each other outside {why.matching}, {kept}."
    else:
        layers = f"Even with question and context hidden from each other in every layer, {kept}."
    return [title, *(effects or ["  No word was found whose muting lowers it."]), layers]


def _effects(analysis: Analysis, why: Why) -> list[str]:
    lines = []
    for number, effect in enumerate(why.effects):
        word = quoted(getattr(analysis, effect.side)[effect.start : effect.end])
        verb = "and also" if number else "Mute"
        place = f"in the {effect.side} ({effect.side[0]}{effect.start})"
        lines.append(f"  {verb} {word} {place}: {percent(effect.probability)}")
    return lines
