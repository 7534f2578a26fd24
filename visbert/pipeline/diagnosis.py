"""Plain facts about an answer: how a miss differs from the truth, or since when it has led."""

from visbert.core.analysis import Analysis, Answer, Diagnosis
from visbert.core.answers import abstains
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.pipeline import misses
from visbert.pipeline.misses import Finding

SAID = {
    "abstained": "It gives no answer, though one is known.",
    "abstained_on_the_truth": "It gives no answer, though its best span would have been right.",
    "answered": "It gives an answer where the context has none.",
    "settled": "From layer {layer} on, this answer leads.",
    "settled_on_none": "From layer {layer} on, “no answer” leads.",
}


def diagnose(analysis: Analysis, depth: int) -> tuple[Diagnosis, ...]:
    """Up to two sentences on what a model with `depth` blocks says."""
    if analysis.answer is None:
        return ()
    if missed(analysis):
        found = of_miss(analysis.sample, analysis.answer, analysis.no_answer, analysis.window)
        return tuple(Diagnosis(kind, text, depth) for kind, text in found)
    if analysis.settled is None or analysis.settled == depth:
        return ()
    text = SAID["settled_on_none" if analysis.abstained else "settled"]
    return (Diagnosis("settled", text.format(layer=analysis.settled), analysis.settled),)


def missed(analysis: Analysis) -> bool:
    """Whether the truth is known, and the model says something else."""
    return analysis.verdict in ("wrong", "partly")


def of_miss(gold: Sample, best: Answer, no_answer: float | None, drawn: Span) -> list[Finding]:
    """What is wrong with what the model says. Empty if it is right, or if nothing is known.

    `gold` has its answer located, `best` is the model's best span, and `drawn` is the window.
    """
    verdict = gold.verdict(best.text, best.span, no_answer)
    if verdict is None or verdict == "right":
        return []
    if abstains(no_answer):
        had_it = gold.verdict(best.text, best.span, None) == "right"
        return [Finding("abstained", SAID["abstained_on_the_truth" if had_it else "abstained"])]
    if gold.unanswerable:
        return [Finding("answered", SAID["answered"])]
    return misses.facts(gold, best, verdict, drawn)
