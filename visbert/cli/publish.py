"""`visbert publish`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tqdm import tqdm

from visbert import gallery
from visbert.cli import outputs, shell
from visbert.core.errors import InputError

ABOUT = "create or update a Hugging Face Space"


def declare(command: ArgumentParser) -> None:
    """Add the command's arguments."""
    add = command.add_argument
    add("space", metavar="USER/SPACE")
    add("--static", action="store_true", help="a Space without a server, which is free")
    add("--live", action="store_true", help="with --static: run squad in the visitor's browser")
    about = "with --live: run this model too (babi, or a BERT's Hub id or folder)"
    add("--model", action="append", default=[], metavar="M", help=about)
    add("--dry-run", type=Path, metavar="DIR", help="write the files here instead")
    add("--cache", type=Path, metavar="DIR", help="publish this collection too")


def run(args: Namespace) -> None:
    """Upload a Space, or write its files for a dry run."""
    from visbert.hosting import publish, space

    publish.check_name(args.space)
    if args.live and not args.static:
        raise InputError("--live is for a static Space. Add --static, or leave out --live.")
    if args.model and not args.live:
        raise InputError("--model names a model to run in the browser. Add --static --live.")
    if args.cache and (advice := gallery.how_to_fill(args.cache)):
        raise InputError(advice)
    if warning := space.missing_testsets():
        shell.say(warning)
    if args.dry_run:
        publish.check_folder(args.dry_run)
        with outputs.guard_folder(args, args.dry_run):
            files = _files(args)
            publish.write(files, args.dry_run)
        print(f"Wrote {len(files)} files to {args.dry_run}; nothing was uploaded.")
        return

    if args.live:
        publish.check_space(args.space, static=True)
    print(publish.upload(args.space, _files(args), static=args.static), flush=True)
    if args.live:
        shell.say(publish.direct_address(args.space))
    shell.say(publish.outcome(args.space))


def _files(args: Namespace) -> dict[str, bytes]:
    from visbert.hosting import live, space

    if not args.static:
        return space.app_files(args.cache)
    if not args.live:
        return space.static_files(args.cache)
    with tqdm(bar_format="{desc}", leave=False, disable=None) as line:
        models = live.chosen(args.model)
        exported = live.export(models, lambda text, _: line.set_description_str(text))
    shell.say("\n".join([*exported.warnings(), exported.summary()]))
    return space.static_files(args.cache, exported)
