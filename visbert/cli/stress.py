"""`visbert stress`."""

import json
from argparse import ArgumentParser, Namespace

from visbert.cli import options, shell, tables
from visbert.core.sample import has_answer
from visbert.lab.perturbations import KINDS
from visbert.model import checkpoints
from visbert.studies import stress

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
    dataset = shell.read_reporting(args.file, args.limit, has_answer)
    kinds = stress.checked(args.kind)
    found = tables.run_resuming(
        args.file,
        args.out,
        lambda journal: stress.run(
            dataset, checkpoint, kinds, against, args.limit, journal, shell.say
        ),
    )
    print(json.dumps(found.to_dict()) if args.json else found)
