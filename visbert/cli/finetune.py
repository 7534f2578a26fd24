"""`visbert finetune`."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import TypeVar

from visbert.cli import options, shell
from visbert.cli.shell import positive
from visbert.core.sample import Sample
from visbert.model import checkpoints
from visbert.model.checkpoints import Checkpoint
from visbert.training.curriculum import Recipe

ABOUT = "train a LoRA adapter on files of questions; a killed run resumes"

_Recipe = TypeVar("_Recipe", bound=Recipe)


def whole_range(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)(?:-(\d+))?", text)):
        raise ArgumentTypeError(f"{text!r} is not a range such as 7-12")
    return int(match[1]), int(match[2] or match[1])


def weight(text: str) -> float:
    if not 0 <= float(text) <= 100:
        raise ArgumentTypeError(f"{text!r} is not a number from 0 to 100")
    return float(text)


def declare(command: ArgumentParser) -> None:
    command.set_defaults(**vars(Recipe()))
    add = command.add_argument
    add("files", type=Path, nargs="+", metavar="FILE", help="questions with their true answers")
    add("--out", type=Path, required=True, metavar="DIR", help="the adapter's folder")
    add("--model", default="squad", metavar="M", help="the base: squad, a Hub id or a folder")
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
    def train(base: Checkpoint, samples: list[Sample], recipe: Recipe) -> int:
        from visbert.training.finetune import Training

        return Training(base, samples, recipe, args.start).run(args.out)

    run_with(args, Recipe, train)


def run_with(
    args: Namespace, kind: type[_Recipe], train: Callable[[Checkpoint, list[Sample], _Recipe], int]
) -> None:
    base = checkpoints.resolve(args.model, abstains=args.abstains)
    samples = [sample for file in args.files for sample in shell.read_reporting(file).samples]
    used = train(base, samples, kind(**{f.name: getattr(args, f.name) for f in fields(kind)}))
    print(f"Trained on {used} of {len(samples)} questions. Use it with --model {args.out}")
