"""`visbert attack`."""

from argparse import ArgumentParser, Namespace

from visbert.cli import options, shell
from visbert.core.sample import typed
from visbert.lab.api import Attacked
from visbert.lab.trial import Side
from visbert.lab.writer import KINDS

ABOUT = "try to fool a model with an added sentence"


def declare(command: ArgumentParser) -> None:
    options.question(command)
    options.model(command)
    command.add_argument(
        "--kind",
        choices=KINDS,
        help="only sentences about something else, or only denials (default: both, in that order)",
    )
    options.json(command)


def run(args: Namespace) -> None:
    sample = typed(args.question, args.context, args.answer)
    checkpoint = options.checkpoint(args)
    from visbert.lab.attack import Attack

    attack = Attack(sample, checkpoint)
    tries = []
    for attempt in attack.tries(args.kind):
        tries.append(attempt)
        added = f"a {attempt.kind} {attempt.place}: {attempt.sentence}"
        shell.say(f"Try {len(tries)}, {added} -> {attempt.said}")
    side = Side(sample, checkpoint)
    result = Attacked(attack.clean.text, tuple(tries), side, attack.obstacle(args.kind))
    if args.json:
        shell.print_json(result.to_dict())
    else:
        print(result)
