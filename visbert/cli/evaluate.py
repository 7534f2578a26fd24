"""`visbert evaluate`."""

import json
from argparse import ArgumentParser, Namespace

from visbert.cli import options, shell, tables
from visbert.core.errors import InputError
from visbert.core.sample import is_scored
from visbert.datasets import Dataset
from visbert.model import checkpoints
from visbert.studies import evaluation
from visbert.studies.evaluation_report import Evaluation
from visbert.studies.journal import Journal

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

    def evaluate(dataset: Dataset, journal: Journal | None) -> Evaluation:
        if not args.out and not any(map(is_scored, dataset.samples)):
            raise InputError(
                f"{args.file} has no question that can be scored. Give one with answers, "
                "or add --out TABLE for the predictions alone."
            )
        return evaluation.run(
            dataset,
            checkpoint,
            against,
            args.limit,
            diagnose=bool(args.out) and not args.no_diagnosis,
            only_scored=not args.out,
            journal=journal,
            say=shell.say,
        )

    found = tables.run_resuming(args, evaluate)
    print(json.dumps(found.to_dict()) if args.json else found)
