"""`visbert ask`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from tqdm import tqdm

from visbert import pipeline
from visbert.cli import options, shell
from visbert.core.analysis import FAINT_SPAN, Analysis, Why, check_layer
from visbert.core.phases import PHASES, WEAK, basis
from visbert.core.sample import Sample, typed
from visbert.export.saving import IMAGES, file_kind
from visbert.model import checkpoints
from visbert.pipeline.wording import listed, percent, quoted

ABOUT = "answer one question"


def declare(command: ArgumentParser) -> None:
    options.question(command)
    options.model(command)
    options.why(command)
    about = "let no token attend to this word, or to one place such as c27; may be repeated"
    command.add_argument("--mute", action="append", default=[], metavar="WORD", help=about)
    options.picture(command)
    options.json(command)


def run(args: Namespace) -> None:
    sample = typed(args.question, args.context, args.answer)
    analyze(sample, args, args.abstains, why=args.why, mute=args.mute)


def analyze(
    sample: Sample,
    args: Namespace,
    abstains: bool | None = None,
    *,
    why: bool = False,
    mute: Sequence[str] = (),
) -> None:
    if args.out:
        file_kind(args.out, (*IMAGES, "csv", "json", "html"))
    checkpoint = checkpoints.resolve(args.model, args.tokenizer, abstains=abstains)
    with tqdm(bar_format="{desc}", leave=False, disable=None) as line:

        def progress(text: str, share: float | None) -> None:
            line.set_description_str(text)

        analysis = pipeline.analyze_sample(sample, checkpoint, progress, args.projection)
        if why:
            analysis = pipeline.explained(analysis, checkpoint, progress, known=True)
        analysis = pipeline.muted(sample, checkpoint, analysis, mute, progress)
    if args.layer is not None:
        check_layer(args.layer, len(analysis.layers))
        args.layer %= len(analysis.layers)
    if args.out:
        analysis.save(args.out, layer=-1 if args.layer is None else args.layer)
    if args.json:
        shell.print_json(analysis.to_dict())
    else:
        explained = filter(None, [analysis.why, analysis.why_known])
        parts = [
            _describe(analysis),
            _phases(analysis) if args.layer is None else _layer(analysis, args.layer),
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


def _layer(analysis: Analysis, number: int) -> str:
    layer = analysis.layers[number]
    phase = f". Phase {layer.phase}: {PHASES[layer.phase - 1].name}" if layer.phase else ""
    return "\n  ".join([f"Layer {number}{phase}", *(found.text for found in layer.evidence)])


def _reasons(analysis: Analysis, why: Why) -> str:
    faint = why.answer.probability < FAINT_SPAN
    lines = [f"Why “{why.answer.text}”? It has {percent(why.answer.probability)}."]
    if faint:
        lines[0] += " That is no probability to lose, so these are words whose muting raises it."
    for number, (side, start, end, probability) in enumerate(why.effects):
        word = quoted(getattr(analysis, side)[start:end])
        verb = "and also" if number else "Mute"
        lines.append(f"  {verb} {word} in the {side} ({side[0]}{start}): {percent(probability)}")
    if not why.effects:
        lines.append("  No such word was found.")
    kept = f"the answer keeps {why.kept:.0%} of its probability"
    if why.matching:
        lines.append(f"If question and context see each other only in {why.matching}, {kept}.")
    elif not faint:
        lines.append(f"Even if question and context never see each other, {kept}.")
    return "\n".join(lines)


def _muting(analysis: Analysis) -> list[str]:
    if not (muting := analysis.muting) or not analysis.answer:
        return []
    words = dict.fromkeys(quoted(w.span.cut(getattr(analysis, w.side))) for w in muting.words)
    change = f"{percent(muting.before)} → {percent(muting.after)}"
    said = "it still says so" if analysis.answer.span == muting.answer else ""
    said = said or f"it now says {quoted(analysis.answer.text)}"
    return [
        f"Muted {listed(words)}. {quoted(muting.answer.cut(analysis.context))}: {change}; {said}."
    ]


def _describe(analysis: Analysis) -> str:
    if analysis.answer is None:
        guesses = [
            f"Layer {number}: "
            + (", ".join(f"{c.text} ({c.probability:.0%})" for c in layer.candidates) or "nothing")
            for number, layer in enumerate(analysis.layers)
        ]
        return "\n".join([*(guesses if analysis.readout else []), *analysis.notices])
    lines = [analysis.answer.text, f"Probability: {analysis.answer.probability:.1%}"]
    lines += _muting(analysis)
    if analysis.verdict:
        verdict = "partly right" if analysis.verdict == "partly" else analysis.verdict
        lines.append(f"Known answer: {analysis.known_answer} (the prediction is {verdict})")
    if analysis.paths and analysis.verdict != "right":
        lines.append(analysis.paths.text)
    lines += [f"Supporting fact: {fact.cut(analysis.context)}" for fact in analysis.facts]
    return "\n".join([*lines, *(finding.text for finding in analysis.diagnosis), *analysis.notices])
