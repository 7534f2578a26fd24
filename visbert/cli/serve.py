"""`visbert serve`."""

from argparse import ArgumentParser, Namespace

from visbert import gallery
from visbert.cli import options, shell
from visbert.core.errors import InputError
from visbert.core.files import user_folder

ABOUT = "serve the gallery and the live app"


def declare(command: ArgumentParser) -> None:
    """Add the command's arguments."""
    command.add_argument(
        "--port", type=shell.positive, metavar="N", help="default: the first free from 7860"
    )
    command.add_argument("--model", action="append", metavar="M", help="add a tab for this model")
    options.abstains(command)
    options.cache(command)


def run(args: Namespace) -> None:
    """Serve the app until it is stopped."""
    if args.port and args.port > 65535:
        raise InputError(f"There is no port {args.port}. Choose one up to 65535.")
    if args.cache and (advice := gallery.how_to_fill(args.cache)):
        shell.say(f"{advice} They appear when the app is started again.")
    from visbert.ui import App

    folder = args.cache or user_folder()
    App(folder, models=args.model or (), abstains=args.abstains).launch(args.port)
