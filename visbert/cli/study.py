"""`visbert study`."""

import json
from argparse import ArgumentParser, Namespace

from visbert.cli import options, shell
from visbert.export import charts
from visbert.studies import study

ABOUT = "measure in which layers a model shows each phase, and keep that table for it"


def declare(command: ArgumentParser) -> None:
    options.file(command)
    options.model(command)
    options.chart(command)
    options.json(command)


def run(args: Namespace) -> None:
    if args.out:
        charts.check(args.out, "json")
    checkpoint = options.checkpoint(args)
    dataset = shell.read_reporting(args.file, args.limit, lambda sample: sample.answers)
    samples = [sample for sample in dataset.samples if sample.answers]
    result = study.run(samples[: args.limit], checkpoint)
    print(json.dumps(result.to_dict()) if args.json else result)
    if args.out:
        result.save(args.out)
