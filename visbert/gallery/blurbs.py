"""What a sample is good for: one line for the picker, made from what was measured on it."""

from visbert.core.analysis import Analysis
from visbert.core.comparison import Comparison
from visbert.core.evidence import Mark
from visbert.core.phases import PHASES
from visbert.pipeline.wording import listed, quoted, quoted_words


def blurb(document: Analysis | Comparison) -> str:
    """The line, which is empty if there is nothing to say."""
    if isinstance(document, Comparison):
        return _of_comparison(document.before, document.after)
    if document.task != "qa":
        return _of_text(document)
    if document.abstained:
        return _of_abstention(document)
    if document.verdict in ("wrong", "partly"):
        return _of_miss(document)
    return _of_phases(document)


def marks_of(analysis: Analysis, phase: int) -> list[tuple[int, Mark]]:
    """(layer, mark) for every mark of evidence that the page shows for a phase."""
    found = []
    for number, layer in enumerate(analysis.layers):
        for evidence in layer.evidence:
            if evidence.phase == phase:
                found += [(number, mark) for mark in evidence.marks]
    return found


def _said(analysis: Analysis) -> str:
    return quoted(analysis.said.text) if analysis.said else "no answer"


def _of_comparison(before: Analysis, after: Analysis) -> str:
    if before.task != "qa":
        return "One text, read by two models"
    if not before.answer and not after.answer:
        return ""
    if not before.answer or not after.answer:
        return "Only one side can answer"
    if before.abstained and after.abstained:
        return "Neither gives an answer"
    old = _said(before)
    new = _said(after)
    if old == new:
        return f"Both answer {old}"
    return f"{old[0].upper()}{old[1:]} becomes {new}"


def _of_text(analysis: Analysis) -> str:
    guesses = analysis.layers[-1].candidates
    if guesses and analysis.settled is not None:
        return f"Settles on {quoted(guesses[0].text)} at layer {analysis.settled}"
    repeats = any(layer.repeat_similarity is not None for layer in analysis.layers)
    return "One word in two places" if repeats else ""


def _of_abstention(analysis: Analysis) -> str:
    if analysis.verdict == "right":
        return "The text has no answer, and the model says so"
    if analysis.verdict == "wrong":
        return "A failure: it gives no answer, though there is one"
    return "It gives no answer"


def _of_miss(analysis: Analysis) -> str:
    kind = "A failure" if analysis.verdict == "wrong" else "A near miss"
    line = f"{kind}: it says {_said(analysis)}"
    if analysis.unanswerable:
        return f"{line}, though the text has no answer"
    if analysis.paths and analysis.paths.overtaken:
        return f"{line}, and the true answer is overtaken at layer {analysis.paths.overtaken}"
    return line


def _of_phases(analysis: Analysis) -> str:
    shown = [str(phase) for phase in range(1, len(PHASES) + 1) if marks_of(analysis, phase)]
    if not shown:
        return ""
    if len(shown) == len(PHASES):
        line = "Shows all four phases"
    else:
        line = f"Shows {'phases' if len(shown) > 1 else 'phase'} {listed(shown)}"
    matches = [mark for _, mark in marks_of(analysis, 3)]
    if not matches:
        return line
    most_risen = max(matches, key=lambda mark: mark.value - max(mark.at_first, 0))
    asked, matched = quoted_words(analysis, most_risen.tokens)
    return f"{line}; {asked} nears {matched}"
