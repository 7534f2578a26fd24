"""`visbert publish`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from visbert import gallery
from visbert.cli import outputs, shell
from visbert.core.errors import InputError

if TYPE_CHECKING:
    from visbert.hosting.live import Exported

ABOUT = "create or update a Hugging Face Space"


def declare(command: ArgumentParser) -> None:
    """Add the command's arguments."""
    add = command.add_argument
    add("space", metavar="USER/SPACE")
    add("--static", action="store_true", help="a Space without a server, free for every account")
    add("--live", action="store_true", help="with --static: run squad in the visitor's browser")
    about = "with --live: run this model too (babi, or a BERT's Hub id or folder)"
    add("--model", action="append", default=[], metavar="M", help=about)
    about = "with --model: the licence of the weights whose card states none, such as apache-2.0"
    add("--licence", "--license", metavar="ID", help=about)
    about = (
        "such as zero-a10g, cpu-basic or t4-small, which is billed by the hour (default: what the "
        "Space has; for a new one, cpu-basic with a paid plan, else zero-a10g)"
    )
    add("--hardware", metavar="NAME", help=about)
    add("--dry-run", type=Path, metavar="DIR", help="write the files here instead")
    add("--cache", type=Path, metavar="DIR", help="publish this collection too")


def run(args: Namespace) -> None:
    """Upload a Space, or write its files for a dry run."""
    from visbert.hosting import space

    _check(args)
    if warning := space.missing_testsets():
        shell.say(warning)
    if args.dry_run:
        _write(args)
    elif args.static:
        _upload_site(args)
    else:
        _upload_app(args)


def _check(args: Namespace) -> None:
    from visbert.hosting import hardware, publish

    publish.check_name(args.space)
    if args.live and not args.static:
        raise InputError("--live is for a static Space. Add --static, or leave out --live.")
    if args.model and not args.live:
        raise InputError("--model names a model to run in the browser. Add --static --live.")
    if args.licence is not None and not args.live:
        raise InputError("--licence is for the weights of --static --live --model M. Leave it out.")
    if args.hardware is not None:
        if args.static:
            raise InputError("A static Space has no hardware. Leave out --hardware or --static.")
        hardware.check(args.hardware)
    if args.cache and (advice := gallery.how_to_fill(args.cache)):
        raise InputError(advice)


def _write(args: Namespace) -> None:
    from visbert.hosting import hardware, publish, space

    publish.check_folder(args.dry_run)
    hardware_name = args.hardware or hardware.ZERO_GPU
    with outputs.guard_folder(args, args.dry_run):
        if args.static:
            files = space.static_files(args.cache, _export(args))
        else:
            files = space.fitted(space.app_files(args.cache), hardware_name)
        publish.write(files, args.dry_run)
    if not args.static:
        shell.say(f"The files are for a Space on {hardware.describe(hardware_name)}")
    print(f"Wrote {len(files)} files to {args.dry_run}; nothing was uploaded.")


def _upload_app(args: Namespace) -> None:
    from visbert.hosting import publish, space

    uploaded = publish.upload_app(args.space, space.app_files(args.cache), args.hardware)
    print(uploaded.address, flush=True)
    shell.say(uploaded.hardware)
    shell.say(publish.outcome(args.space))


def _upload_site(args: Namespace) -> None:
    from visbert.export import pages
    from visbert.hosting import publish, space

    if args.live:
        publish.check_site(args.space)
    exported = _export(args)
    files = space.static_files(args.cache, exported)
    print(publish.upload_site(args.space, files), flush=True)
    shell.say(publish.outcome(args.space))
    if exported:
        path = f"{pages.ASSETS}/{exported.largest_piece()}"
        shell.say(publish.check_delivery(args.space, path, files[path]))


def _export(args: Namespace) -> "Exported | None":
    from visbert.hosting import live

    if not args.live:
        return None
    with tqdm(bar_format="{desc}", leave=False, disable=None) as line:
        models = live.chosen(args.model, args.licence)
        exported = live.export(models, lambda text, _: line.set_description_str(text))
    shell.say("\n".join([*exported.credits(), exported.summary()]))
    return exported
