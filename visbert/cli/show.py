"""`visbert show`."""

from argparse import ArgumentParser, Namespace

from visbert.cli import options
from visbert.cli.ask import analyze
from visbert.core.sample import typed_text
from visbert.model import checkpoints

ABOUT = "read one text: masked word, tags, class or next word"


def declare(command: ArgumentParser) -> None:
    command.add_argument("text", metavar="TEXT")
    about = "a Hub id or a folder (default: %(default)s)"
    command.add_argument("--model", default=checkpoints.MASKED_WORD, metavar="M", help=about)
    options.tokenizer(command)
    options.picture(command)
    options.json(command)


def run(args: Namespace) -> None:
    analyze(typed_text(args.text), args)
