"""`visbert study`."""

import json
from argparse import ArgumentParser, Namespace

from visbert.cli import options, shell
from visbert.core.sample import has_answer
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
    dataset = shell.read_reporting(args.file, args.limit, has_answer)
    result = study.run([*filter(has_answer, dataset.samples)][: args.limit], checkpoint)
    print(json.dumps(result.to_dict()) if args.json else result)
    if args.out:
        result.save(args.out)
