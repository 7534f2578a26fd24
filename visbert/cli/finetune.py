"""`visbert finetune`."""

import re
import shlex
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

from visbert.cli import options, outputs, shell
from visbert.cli.shell import positive
from visbert.core.errors import InputError
from visbert.model import checkpoints
from visbert.model.checkpoints import Checkpoint
from visbert.training import questions
from visbert.training.curriculum import Recipe
from visbert.training.questions import Split

if TYPE_CHECKING:
    from visbert.training.finetune import Training

ABOUT = "train a LoRA adapter on files of questions, and say whether it helped"

_NO_VALIDATION = "none"


def whole_range(text: str) -> tuple[int, int]:
    """An argument's type: a range such as 7-12, or one number."""
    if not (match := re.fullmatch(r"(\d+)(?:-(\d+))?", text)):
        raise ArgumentTypeError(f"{text!r} is not a range such as 7-12")
    return int(match[1]), int(match[2] or match[1])


def weight(text: str) -> float:
    """An argument's type: a number from 0 to 100."""
    if not 0 <= float(text) <= 100:
        raise ArgumentTypeError(f"{text!r} is not a number from 0 to 100")
    return float(text)


def declare(command: ArgumentParser) -> None:
    """Add the command's arguments."""
    command.set_defaults(**vars(Recipe()))
    add = command.add_argument
    add("files", type=Path, nargs="+", metavar="FILE", help="questions with their true answers")
    add(
        "--out",
        type=Path,
        required=True,
        metavar="DIR",
        help="the adapter's folder; a killed run resumes",
    )
    add("--overwrite", action="store_true", help="replace an adapter or an unfinished run there")
    about = "the base: a name, a Hub id or a folder (default: squad, or the base of --start)"
    add("--model", metavar="M", help=about)
    about = "score on this file, or train on everything (default: hold out a fifth)"
    add("--validate", metavar="FILE|none", help=about)
    about = "questions to answer as before; their answers are not needed"
    add("--keep", type=Path, metavar="FILE", help=about)
    options.abstains(command)
    add("--start", type=Path, metavar="DIR", help="an adapter to train on from")
    add("--steps", type=positive, metavar="N", help="default: %(default)s")
    add("--layers", type=whole_range, metavar="A-B", help="train only these, counted from 1")
    add("--batch-size", type=positive, metavar="N", help="default: %(default)s")
    add("--learning-rate", type=weight, metavar="R", help="the peak; default: %(default)s")
    add("--rank", type=positive, metavar="N", help="default: %(default)s")
    add("--seed", type=int, metavar="N", help="default: %(default)s")
    add("--focus", action="store_true", help="draw more from topics whose loss is still high")
    add("--bfloat16", action="store_true", help="multiply in bfloat16: faster on CPUs that have it")


def run(args: Namespace) -> None:
    """Train an adapter, and print its report."""
    from visbert.training.finetune import Training

    train(args, Recipe, Training)


def train(args: Namespace, recipe_type: type[Recipe], training_type: type["Training"]) -> None:
    """Run the command with a kind of recipe, and the kind of training that takes it."""
    from visbert.training import folder
    from visbert.training.report import HELD_OUT_FILE

    settings = {field.name: getattr(args, field.name) for field in fields(recipe_type)}
    with outputs.guard_folder(args, args.out, folder.WRITTEN):
        folder.check(args.out, overwrite=args.overwrite)
        data = _split(args)
        if args.keep:
            data = data._replace(kept=tuple(shell.read_reporting(args.keep).samples))
        training = training_type(_base(args), data, recipe_type(**settings), args.start)
        try:
            report = training.run(args.out, overwrite=args.overwrite)
        except KeyboardInterrupt:
            shell.say("Stopped. The same command goes on from here.")
            raise
    print(report)
    print(f"\nUse it with --model {shlex.quote(str(args.out))}. Its README.md is the report.")
    if report.scores:
        print(f"The held-out questions are in {args.out / HELD_OUT_FILE}.")


def _base(args: Namespace) -> Checkpoint:
    if args.start and not (args.start / "adapter_config.json").is_file():
        raise InputError(f"{args.start} holds no adapter. Give --start an adapter's folder.")
    default = args.start.absolute() if args.start else "squad"
    model = default if args.model is None else args.model
    return checkpoints.resolve(model, abstains=args.abstains)


def _split(args: Namespace) -> Split:
    given = questions.of_datasets(map(shell.read_reporting, args.files))
    if args.validate is None:
        return questions.split(given, args.seed)
    if args.validate == _NO_VALIDATION:
        return Split(given, held_out=[])
    others = questions.of_datasets([shell.read_reporting(Path(args.validate))])
    held_out = [question for question in others if question.sample.is_known]
    if not held_out:
        raise InputError(f"{args.validate} has no known answers. Give --validate a file with some.")
    return Split(given, held_out, "a file of their own")
