"""`visbert drift`."""

import json
from argparse import ArgumentParser, Namespace

from visbert.cli import options, outputs, shell
from visbert.export import saving
from visbert.model import checkpoints
from visbert.studies import drift

ABOUT = "measure how much fine-tuning changed each layer"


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
    with outputs.guard_file(args, args.out):
        dataset = shell.read_reporting(args.file)
        result = drift.run(dataset, checkpoint, against, args.limit)
        print(json.dumps(result.to_dict()) if args.json else result)
        if args.out:
            result.save(args.out)
