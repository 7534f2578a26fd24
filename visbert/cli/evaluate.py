"""`visbert evaluate`."""

import json
from argparse import ArgumentParser, Namespace

from visbert.cli import options, shell, tables
from visbert.core.errors import InputError
from visbert.core.sample import is_scored
from visbert.model import checkpoints
from visbert.studies import evaluation

ABOUT = "score a model by the official SQuAD rules, and list what it got wrong"


def declare(command: ArgumentParser) -> None:
    options.file(command)
    options.model(command)
    options.against(command)
    options.table(command)
    about = "leave the diagnosis and the layers out of the table, which is faster"
    command.add_argument("--no-diagnosis", action="store_true", help=about)
    options.json(command)


def run(args: Namespace) -> None:
    checkpoint = options.checkpoint(args)
    against = None if args.against is None else checkpoints.resolve(args.against)
    dataset = shell.read_reporting(args.file, args.limit, bool if args.out else is_scored)
    if not args.out and not any(map(is_scored, dataset.samples)):
        raise InputError(
            f"{args.file} has no question that can be scored. Give one with answers, "
            "or add --out TABLE for the predictions alone."
        )
    found = tables.run_resuming(
        args.file,
        args.out,
        lambda journal: evaluation.run(
            dataset,
            checkpoint,
            against,
            args.limit,
            diagnose=bool(args.out) and not args.no_diagnosis,
            only_scored=not args.out,
            journal=journal,
            say=shell.say,
        ),
    )
    print(json.dumps(found.to_dict()) if args.json else found)
