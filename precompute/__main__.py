"""`python -m precompute`: build the gallery's cache, or the built-in models' weights."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from precompute import blind_spots, mending, questions, splits, starters, testsets
from precompute.curriculum import Recipe
from visbert import gallery
from visbert.cli import finetune as command
from visbert.cli import options, shell
from visbert.cli.shell import Parser, positive
from visbert.core.files import write_text
from visbert.core.phases import basis
from visbert.gallery.cache import Cache
from visbert.model import checkpoints, profiles
from visbert.studies import phases, statistics
from visbert.studies.study import judged, measure


def _starters(args: argparse.Namespace) -> None:
    jobs = tqdm(list(starters.jobs()), unit="sample")
    print(f"Starters: {Cache(args.cache).update(jobs, prune='starter')}.")


def _testsets(args: argparse.Namespace) -> None:
    jobs = tqdm([replace(job, why=args.why) for job in testsets.jobs(args.data)], unit="sample")
    print(f"Test sets: {Cache(args.cache / gallery.TESTSETS).update(jobs)}.")


def _split(args: argparse.Namespace) -> None:
    for file in args.files:
        print(*splits.write(file, args.out), sep="\n")


def _mending(args: argparse.Namespace) -> None:
    mending.write(questions.distinct(args.files), args.out)
    print(f"Wrote the training files to {args.out}.")


def _blind_spots(args: argparse.Namespace) -> None:
    groups = blind_spots.groups(questions.distinct(args.files), args.limit)
    for line in blind_spots.table(groups):
        print(line, flush=True)


def _finetune(args: argparse.Namespace) -> None:
    from precompute.finetune import HintedTraining

    command.train(args, Recipe, HintedTraining)


def _lens(args: argparse.Namespace) -> None:
    from precompute import lens_fitting
    from visbert.model.tuned_lens import path_of

    checkpoint = checkpoints.BUILT_IN[args.model]
    choose = questions.scored if checkpoint.abstains else questions.answerable
    chosen = choose(args.files, args.limit)
    lens_fitting.fit(checkpoint, chosen, path_of(args.model))
    print(f"Fitted on {len(chosen)} questions. Now run `python -m precompute` again.")


def _phases(args: argparse.Namespace) -> None:
    checkpoint = checkpoints.BUILT_IN[args.model]
    rows = measure(questions.answerable(args.files, args.limit), checkpoint)
    fitted = phases.fit(rows)
    table = judged(fitted, statistics.summary(rows, fitted))
    profile = profiles.Profile(checkpoint.revision, len(rows), table)
    write_text(profiles.BUILT_IN / f"{args.model}.json", profile.to_json())
    print("Phases:", *table.runs, basis(table), sep="\n  ")
    print("Not seen:", *table.unseen or ["none"])


def _parser() -> Parser:
    parser = Parser(prog="python -m precompute", description="With no job: the starter samples.")
    parser.add_argument("--cache", type=Path, default=gallery.STARTERS, metavar="DIR")
    parser.set_defaults(job=_starters)
    jobs = parser.add_subparsers(metavar="JOB")

    sets = jobs.add_parser("testsets", help="add the curated test-set samples to the cache")
    sets.add_argument("--data", type=Path, metavar="DIR", help="read them from here, not the Hub")
    options.why(sets)
    sets.set_defaults(job=_testsets)

    lens = jobs.add_parser("lens", help="fit a built-in model's tuned lens")
    lens.set_defaults(job=_lens)
    table = jobs.add_parser("phases", help="fit a built-in model's phases")
    table.set_defaults(job=_phases)
    for job in (lens, table):
        job.add_argument("files", type=Path, nargs="+", metavar="FIT_FILE")
        job.add_argument("--model", choices=checkpoints.BUILT_IN, default="squad")
        job.add_argument("--limit", type=positive, metavar="N", help="N questions, evenly spread")

    mend = jobs.add_parser("mending", help="write the training files of squad's adapter")
    mend.set_defaults(job=_mending)
    mend.add_argument("files", type=Path, nargs="+", metavar="FIT_FILE")
    mend.add_argument("--out", type=Path, required=True, metavar="DIR")

    spots = jobs.add_parser("blind-spots", help="score squad against its plain checkpoint")
    spots.set_defaults(job=_blind_spots)
    spots.add_argument("files", type=Path, nargs="+", metavar="REPORT_FILE")
    spots.add_argument("--limit", type=positive, default=300, metavar="N", help="in a row, at most")

    split = jobs.add_parser("split", help="split data files into a fit side and a report side")
    split.set_defaults(job=_split)
    split.add_argument("files", type=Path, nargs="+", metavar="FILE")
    split.add_argument("--out", type=Path, required=True, metavar="DIR")

    tune = jobs.add_parser("finetune", help="`visbert finetune`, with aids for bAbI and HotpotQA")
    command.declare(tune)
    tune.set_defaults(job=_finetune, **vars(Recipe()))
    add, about = tune.add_argument, "thin contexts to A tokens at first, B at last"
    add("--tokens", type=command.whole_range, metavar="A-B", help=about)
    add("--fact-weight", type=command.weight, help="also teach where the supporting facts are")
    add("--carry-weight", type=command.weight, help="also teach who carries what in bAbI's task 3")
    add("--negatives", type=command.weight, help="the share of examples without their answer")
    add("--swap-words", action="store_true", help="swap bAbI's names, places and things")
    add("--spread", action="store_true", help="skip positions where a context was thinned")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    shell.run(_parser(), arguments)


if __name__ == "__main__":
    main()
