"""What a sample is good for: one line for the picker, made from what was measured on it."""

from visbert.core.analysis import Analysis
from visbert.core.comparison import Comparison
from visbert.core.evidence import Evidence
from visbert.core.phases import PHASES
from visbert.pipeline.wording import listed, quoted, quoted_words


def marked(analysis: Analysis) -> dict[int, Evidence]:
    """The evidence that the page shows, by layer."""
    return {
        number: found
        for number, layer in enumerate(analysis.layers)
        for found in layer.evidence
        if found.phase == layer.phase
    }


def blurb(document: Analysis | Comparison) -> str:
    if isinstance(document, Comparison):
        return _of_comparison(document.before, document.after)
    if document.task != "qa":
        return _of_text(document)
    return _of_miss(document) if document.verdict in ("wrong", "partly") else _of_phases(document)


def _of_comparison(before: Analysis, after: Analysis) -> str:
    if not before.answer or not after.answer:
        return "Only one side can answer" if before.answer or after.answer else ""
    old, new = quoted(before.answer.text), quoted(after.answer.text)
    return f"Both answer {old}" if old == new else f"{old} becomes {new}"


def _of_text(analysis: Analysis) -> str:
    if analysis.answer and analysis.settled is not None:
        return f"Settles on {quoted(analysis.answer.text)} at layer {analysis.settled}"
    repeats = any(layer.repeat_similarity is not None for layer in analysis.layers)
    return "One word in two places" if repeats else ""


def _of_miss(analysis: Analysis) -> str:
    if analysis.unanswerable or not analysis.answer:
        return "A failure: it should have abstained" if analysis.unanswerable else ""
    kind = "A failure" if analysis.verdict == "wrong" else "A near miss"
    overtaken = analysis.paths and analysis.paths.overtaken
    when = f", and the true answer is overtaken at layer {overtaken}" if overtaken else ""
    return f"{kind}: it says {quoted(analysis.answer.text)}{when}"


def _of_phases(analysis: Analysis) -> str:
    found = list(marked(analysis).values())
    phases = sorted({item.phase for item in found})
    if not phases:
        return ""
    some = f"Shows phase{'s' * (len(phases) > 1)} {listed(map(str, phases))}"
    line = "Shows all four phases" if len(phases) == len(PHASES) else some
    matches = [mark for item in found if item.phase == 3 for mark in item.marks]
    if not matches:
        return line
    best = max(matches, key=lambda mark: mark.value - max(mark.at_first, 0))
    asked, matched = quoted_words(analysis, best.tokens)
    return f"{line}; {asked} nears {matched}"
