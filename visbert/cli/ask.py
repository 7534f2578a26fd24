"""`visbert ask`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from tqdm import tqdm

from visbert import pipeline
from visbert.cli import options, outputs, shell
from visbert.cli.describing import describe
from visbert.core.analysis import Analysis, check_layer
from visbert.core.sample import Sample, typed
from visbert.export.saving import IMAGES, file_kind
from visbert.model import checkpoints

ABOUT = "answer one question"


def declare(command: ArgumentParser) -> None:
    """Add the command's arguments."""
    options.question(command)
    about = "the context has no answer, so a model that says so is right"
    command.add_argument("--unanswerable", action="store_true", help=about)
    options.model(command)
    options.why(command)
    about = "let no token attend to this word, or to one place such as c27; may be repeated"
    command.add_argument("--mute", action="append", default=[], metavar="WORD", help=about)
    options.picture(command)
    options.json(command)


def run(args: Namespace) -> None:
    """Run the command."""
    sample = typed(args.question, args.context, args.answer, unanswerable=args.unanswerable)
    report(sample, args, abstains=args.abstains, why=args.why, mute=args.mute)


def report(
    sample: Sample,
    args: Namespace,
    *,
    abstains: bool | None = None,
    why: bool = False,
    mute: Sequence[str] = (),
) -> None:
    """Analyse a sample, then save and print it as the arguments of `ask` or `show` say."""
    if args.out:
        file_kind(args.out, (*IMAGES, "csv", "json", "html"))
    with outputs.guard_file(args, args.out):
        checkpoint = checkpoints.resolve(args.model, args.tokenizer, abstains=abstains)
        with tqdm(bar_format="{desc}", leave=False, disable=None) as line:

            def progress(text: str, share: float | None) -> None:
                line.set_description_str(text)

            analysis = pipeline.analyze_sample(sample, checkpoint, progress, args.projection)
            if why:
                analysis = pipeline.explained(analysis, checkpoint, progress, known=True)
            analysis = pipeline.muted(sample, checkpoint, analysis, mute, progress)
        layer = _chosen_layer(analysis, args.layer)
        if args.out:
            analysis.save(args.out, layer=-1 if layer is None else layer)
    if args.json:
        shell.print_json(analysis.to_dict())
    else:
        print(describe(analysis, layer))


def _chosen_layer(analysis: Analysis, layer: int | None) -> int | None:
    """The layer that --layer names, counted from 0."""
    if layer is None:
        return None
    check_layer(layer, len(analysis.layers))
    return layer % len(analysis.layers)
