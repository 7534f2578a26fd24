"""`visbert precompute`."""

import shlex
from argparse import ArgumentParser, Namespace
from functools import partial

from tqdm import tqdm

from visbert.cli import options, outputs, shell
from visbert.core.errors import InputError
from visbert.core.files import user_folder
from visbert.gallery import cache
from visbert.studies.collection import Collection

ABOUT = "analyse a file's questions for the gallery"


def declare(command: ArgumentParser) -> None:
    options.file(command, limit="only the first N questions")
    options.model(command)
    options.why(command)
    options.cache(command)


def run(args: Namespace) -> None:
    checkpoint = options.checkpoint(args)
    folder = args.cache or user_folder()
    with outputs.guard_folder(args, folder, ["index.json"]):
        collection = Collection(cache.Cache(folder), args.file, checkpoint)
        # A lower limit than last time must not make the later questions look deleted.
        enough = args.limit and args.limit + len(collection.entries)
        dataset = shell.read_reporting(args.file, enough)
        track = partial(tqdm, unit="sample", disable=None)
        tally, removed = collection.update(dataset, args.limit, why=args.why, track=track)
    if not tally.computed and not tally.current:
        raise InputError(f"No question of {args.file} could be analysed. Mend those named above.")
    gone = f" Removed {removed} that the file no longer has." if removed else ""
    browse = "visbert serve" + (f" --cache {shlex.quote(str(folder))}" if args.cache else "")
    print(f"{tally} in {folder}.{gone} Browse them with: {browse}")
