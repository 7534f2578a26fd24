"""`visbert show`."""

from argparse import ArgumentParser, Namespace

from visbert.cli import options
from visbert.cli.ask import report
from visbert.core.sample import typed_text
from visbert.model import checkpoints

ABOUT = "read one text, or two: masked word, tags, class, next word or next sentence"


def declare(command: ArgumentParser) -> None:
    """Add the command's arguments."""
    command.add_argument("text", metavar="TEXT")
    about = "a second text: does it follow the first? Or for a classifier of pairs"
    command.add_argument("--pair", metavar="TEXT", help=about)
    about = "a Hub id or a folder (default: %(default)s)"
    command.add_argument("--model", default=checkpoints.MASKED_WORD, metavar="M", help=about)
    options.tokenizer(command)
    options.picture(command)
    options.json(command)


def run(args: Namespace) -> None:
    """Run the command."""
    report(typed_text(args.text, args.pair), args)
