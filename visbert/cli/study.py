"""`visbert study`."""

import json
from argparse import ArgumentParser, Namespace

from visbert.cli import options, outputs, shell
from visbert.export import saving
from visbert.studies import study

ABOUT = "measure in which layers a model shows each phase, and keep that table for it"


def declare(command: ArgumentParser) -> None:
    options.file(command)
    options.model(command)
    options.chart(command)
    options.json(command)


def run(args: Namespace) -> None:
    if args.out:
        saving.file_kind(args.out, (*saving.IMAGES, "json"))
    checkpoint = options.checkpoint(args)
    with outputs.guard_file(args, args.out):
        dataset = shell.read_reporting(args.file)
        result = study.of_dataset(dataset, checkpoint, args.limit)
        print(json.dumps(result.to_dict()) if args.json else result)
        if args.out:
            result.save(args.out)
