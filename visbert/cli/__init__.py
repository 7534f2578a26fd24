"""The `visbert` command. Each module of `_COMMANDS` declares its arguments, and runs them."""

from collections.abc import Sequence

import visbert
from visbert.cli import (
    ask,
    attack,
    drift,
    evaluate,
    finetune,
    precompute,
    publish,
    serve,
    shell,
    show,
    stress,
    study,
)

_COMMANDS = (
    serve,
    ask,
    attack,
    show,
    study,
    precompute,
    evaluate,
    stress,
    finetune,
    drift,
    publish,
)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. Without `arguments`, they are the process's own."""
    parser = shell.Parser(prog="visbert", description="See how a BERT model answers a question.")
    parser.add_argument("--version", action="version", version=visbert.__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in _COMMANDS:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.ABOUT, description=module.ABOUT)
        command.set_defaults(job=module.run)
        module.declare(command)
    shell.run(parser, arguments)
