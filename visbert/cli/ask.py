"""`visbert ask`."""

from argparse import ArgumentParser, Namespace

from tqdm import tqdm

from visbert import pipeline
from visbert.cli import options, shell
from visbert.core.analysis import Analysis, Why
from visbert.core.phases import PHASES, WEAK, basis
from visbert.core.sample import Sample, typed
from visbert.export.saving import file_kind
from visbert.model import checkpoints

ABOUT = "answer one question"


def declare(command: ArgumentParser) -> None:
    options.question(command)
    options.model(command)
    options.why(command)
    options.picture(command)
    options.json(command)


def run(args: Namespace) -> None:
    analyze(typed(args.question, args.context, args.answer), args, args.abstains, why=args.why)


def analyze(
    sample: Sample, args: Namespace, abstains: bool | None = None, *, why: bool = False
) -> None:
    if args.out:
        file_kind(args.out)
    checkpoint = checkpoints.resolve(args.model, abstains=abstains)
    with tqdm(bar_format="{desc}", leave=False, disable=None) as line:

        def progress(text: str, share: float | None) -> None:
            line.set_description_str(text)

        analysis = pipeline.analyze_sample(sample, checkpoint, progress, args.projection)
        if why:
            analysis = pipeline.explained(analysis, checkpoint, progress, known=True)
    if args.out:
        analysis.save(args.out)
    if args.json:
        shell.print_json(analysis.to_dict())
    else:
        explained = filter(None, [analysis.why, analysis.why_known])
        parts = [
            _describe(analysis),
            _phases(analysis),
            *(_reasons(analysis, w) for w in explained),
        ]
        print("\n\n".join(filter(None, parts)))


def _phases(analysis: Analysis) -> str:
    """Each phase with its layers, and the evidence of the last layer that has some."""
    if not analysis.phases:
        return ""
    lines = []
    for number, (phase, run) in enumerate(zip(PHASES, analysis.phases.runs, strict=True), 1):
        if run:
            found = [(at, each) for at in run.layers for each in analysis.layers[at].evidence]
            lines.append(f"Phase {number}: {phase.name} ({run})")
            lines += [f"  Layer {at}: {evidence.text}" for at, evidence in found[-1:]]
            lines += [f"  {WEAK}"] * (number in analysis.phases.weak)
    advice = "" if analysis.phases.fitted else " `visbert study FILE` measures its own."
    return "\n".join([*lines, basis(analysis.phases) + advice])


def _reasons(analysis: Analysis, why: Why) -> str:
    lines = [f"Why “{why.answer.text}”: its heaviest words"]
    for side, start, end, weight in why.heaviest():
        lines.append(f"  {weight:.2f}  {getattr(analysis, side)[start:end]} (in the {side})")
    lines.append(f"Hiding them leaves {why.left:.0%} of its probability.")
    if run := why.matching:
        layers = f"layer {run.end}" if run.start == run.end else f"layers {run.start} to {run.end}"
        when = f"Attention to the question in {layers} is enough: with none elsewhere"
    else:
        when = "It does not need the question: with no attention to it"
    return "\n".join([*lines, f"{when}, {why.kept:.0%} of its probability is kept."])


def _describe(analysis: Analysis) -> str:
    if analysis.answer is None:
        guesses = [
            f"Layer {number}: "
            + (", ".join(f"{c.text} ({c.probability:.0%})" for c in layer.candidates) or "nothing")
            for number, layer in enumerate(analysis.layers)
        ]
        return "\n".join([*(guesses if analysis.readout else []), *analysis.notices])
    lines = [analysis.answer.text, f"Probability: {analysis.answer.probability:.1%}"]
    if analysis.chance is not None and not analysis.verdict:  # a verdict ends the guessing
        lines.append(f"Chance of an exact match, as on its data set: {analysis.chance:.0%}")
    if analysis.verdict:
        verdict = "partly right" if analysis.verdict == "partly" else analysis.verdict
        lines.append(f"Known answer: {analysis.known_answer} (the prediction is {verdict})")
    if analysis.paths and analysis.verdict != "right":
        lines.append(analysis.paths.text)
    lines += [f"Supporting fact: {fact.cut(analysis.context)}" for fact in analysis.facts]
    return "\n".join([*lines, *(finding.text for finding in analysis.diagnosis), *analysis.notices])
