"""What every command line of the project shares: an input error is one line and status 2."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from visbert import datasets
from visbert.core import formats
from visbert.core.errors import InputError
from visbert.model import machine


class Parser(argparse.ArgumentParser):
    """A parser whose complaints are InputErrors."""

    def __init__(self, **options: object) -> None:
        # An abbreviation that works today would break when a later flag shares its start.
        super().__init__(allow_abbrev=False, **options)  # type: ignore[arg-type]

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def run(parser: Parser, arguments: Sequence[str] | None) -> None:
    """Parse the arguments, and call the function that they chose as `job`."""
    logging.basicConfig(format="%(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack the answer's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    machine.bound_kernel_caches()
    try:
        args = parser.parse_args(arguments)
        args.job(args)
    except InputError as error:
        say(f"error: {' '.join(str(error).split())}")
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


def say(message: str) -> None:
    """Anything but the result goes to stderr."""
    print(message, file=sys.stderr)


def print_json(data: object) -> None:
    """Print one line of JSON as UTF-8, whatever the terminal's encoding."""
    sys.stdout.buffer.write(formats.dumps(data).encode() + b"\n")


def positive(text: str) -> int:
    """An argument's type: a whole number above 0."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def read_reporting(file: Path, limit: int | None = None) -> datasets.Dataset:
    """Read a file as `datasets.read` does, and print its problems to stderr."""
    dataset = datasets.read(file, limit)
    for line in dataset.report():
        say(line)
    return dataset
