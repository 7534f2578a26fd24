"""`visbert drift`."""

import json
from argparse import ArgumentParser, Namespace

from visbert.cli import options, shell
from visbert.core.sample import is_scored
from visbert.export import saving
from visbert.model import checkpoints
from visbert.studies import drift

ABOUT = "measure how far fine-tuning moved the hidden states, layer by layer"


def declare(command: ArgumentParser) -> None:
    options.file(command)
    options.model(command)
    options.against(command, required=True)
    options.chart(command)
    options.json(command)


def run(args: Namespace) -> None:
    if args.out:
        saving.file_kind(args.out, (*saving.IMAGES, "json"))
    checkpoint = options.checkpoint(args)
    against = checkpoints.resolve(args.against)
    dataset = shell.read_reporting(args.file, args.limit, is_scored)
    result = drift.run(dataset.samples, checkpoint, against, args.limit)
    print(json.dumps(result.to_dict()) if args.json else result)
    if args.out:
        result.save(args.out)
