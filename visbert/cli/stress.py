"""`visbert stress`."""

import json
from argparse import ArgumentParser, Namespace

from visbert.cli import options, shell, tables
from visbert.datasets import Dataset
from visbert.lab.perturbations import KINDS
from visbert.model import checkpoints
from visbert.studies import stress
from visbert.studies.journal import Journal
from visbert.studies.stress_report import Stressed

ABOUT = "edit a file's questions so that their answers stay true, and count the answers lost"


def declare(command: ArgumentParser) -> None:
    options.file(command)
    options.model(command)
    about = f"one of {', '.join(KINDS)}; repeat it for several (default: all)"
    command.add_argument("--kind", choices=KINDS, action="append", metavar="K", help=about)
    options.against(command)
    options.table(command)
    options.json(command)


def run(args: Namespace) -> None:
    checkpoint = options.checkpoint(args)
    against = None if args.against is None else checkpoints.resolve(args.against)
    kinds = stress.checked(args.kind)

    def test(dataset: Dataset, journal: Journal | None) -> Stressed:
        return stress.run(dataset, checkpoint, kinds, against, args.limit, journal, shell.say)

    found = tables.run_resuming(args, test)
    print(json.dumps(found.to_dict()) if args.json else found)
