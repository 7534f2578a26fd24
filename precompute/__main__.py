"""`python -m precompute`: build the gallery, or run one of the other offline jobs."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from precompute import figures, questions, splits, starters, testsets
from precompute.curriculum import Recipe
from visbert import gallery
from visbert.cli import finetune as command
from visbert.cli import options, shell
from visbert.cli.shell import Parser, positive
from visbert.core import formats
from visbert.core.files import write_text
from visbert.core.phases import basis
from visbert.core.sample import Sample
from visbert.gallery.cache import Cache
from visbert.model import checkpoints, profiles
from visbert.pipeline.diagnosis import SIGNS
from visbert.studies import our_claims, phases, statistics, study
from visbert.studies.findings import ATTACK, EXPLANATIONS, MODULES, PATCHING, STUDIES


def _starters(args: argparse.Namespace) -> None:
    jobs = tqdm(list(starters.jobs()), unit="sample")
    print(f"Starters: {Cache(args.cache).update(jobs, prune='starter')}.")


def _testsets(args: argparse.Namespace) -> None:
    jobs = tqdm([replace(job, why=args.why) for job in testsets.jobs(args.data)], unit="sample")
    print(f"Test sets: {Cache(args.cache / gallery.TESTSETS).update(jobs)}.")


def _split(args: argparse.Namespace) -> None:
    for file in args.files:
        print(*splits.write(file, args.out), sep="\n")


def _finetune(args: argparse.Namespace) -> None:
    def train(base: checkpoints.Checkpoint, samples: list[Sample], recipe: Recipe) -> int:
        from precompute import finetune

        return finetune.train(base, samples, recipe, args.out, args.start)

    command.run_with(args, Recipe, train)


def _chosen(args: argparse.Namespace) -> list[Sample]:
    return questions.answerable(args.files, args.limit)


def _readout(args: argparse.Namespace) -> None:
    chosen = _chosen(args)
    from precompute import lens_fitting
    from visbert.model.tuned_lens import path_of

    lens_fitting.fit(checkpoints.BUILT_IN[args.model], chosen, path_of(args.model))
    print(f"Fitted on {len(chosen)} questions. Now run `python -m precompute` again.")


def _phases(args: argparse.Namespace) -> None:
    checkpoint = checkpoints.BUILT_IN[args.model]
    rows = study.measure(_chosen(args), checkpoint)
    signs = {kind: our_claims.judge_sign(statistics.sign(rows, kind)) for kind in SIGNS}
    withheld = tuple(kind for kind, verdict in signs.items() if verdict.outcome != "passes")
    profile = profiles.Profile(checkpoint.revision, len(rows), phases.fit(rows), withheld)
    write_text(profiles.BUILT_IN / f"{args.model}.json", profile.to_json())
    print("Phases:", *profile.phases.runs, basis(profile.phases), sep="\n  ")
    print("Signs:", *(f"{kind}: {v.outcome}. {v.text}" for kind, v in signs.items()), sep="\n  ")


def _study(args: argparse.Namespace) -> None:
    from precompute import gum, links
    from visbert.model import models

    passages, checkpoint = gum.passages(args.gum, "report"), checkpoints.BUILT_IN[args.model]
    found = study.run(_chosen(args), checkpoint)
    entities = links.measure(models.get(checkpoint), passages)
    result = {**found.to_dict(), "source": args.source, "entities": entities}
    _write(args.cache / STUDIES / f"{args.model}.json", result)
    print(found)


def _explanations(args: argparse.Namespace) -> None:
    from precompute import explanations

    samples, checkpoint = questions.answerable(args.files, None), checkpoints.BUILT_IN[args.model]
    result = explanations.run(checkpoint, samples, args.limit, args.tokens)
    _write(args.cache / EXPLANATIONS / f"{args.model}.json", result)
    print(formats.dumps(result))


def _modules(args: argparse.Namespace) -> None:
    from precompute import modules

    train, test = (questions.answerable(files, None) for files in (args.train, args.test))
    _write(args.cache / MODULES, modules.run(train, test, args.steps, args.limit))


def _attacks(args: argparse.Namespace) -> None:
    from precompute import attacks

    cases = attacks.cases(args.file)
    print(*attacks.rates(cases), sep="\n", flush=True)
    if args.flips:
        write_text(args.flips, "".join(attacks.flips(cases)))
    _write(args.cache / ATTACK, attacks.warnings(cases, args.source))
    _write(args.cache / PATCHING, attacks.patched(cases))


def _write(path: Path, result: object) -> None:
    write_text(path, formats.dumps(result) + "\n")


def _figures(args: argparse.Namespace) -> None:
    write_text(figures.PAGE, figures.refreshed(figures.PAGE.read_text("utf-8"), args.cache))
    print(f"Wrote the studies' tables into {figures.PAGE}.")


def _parser() -> Parser:
    parser = Parser(prog="python -m precompute", description="With no job: the starter samples.")
    parser.add_argument("--cache", type=Path, default=gallery.STARTERS, metavar="DIR")
    parser.set_defaults(job=_starters)
    jobs = parser.add_subparsers(metavar="JOB")

    sets = jobs.add_parser("testsets", help="add the curated test-set samples to the cache")
    sets.add_argument("--data", type=Path, metavar="DIR", help="read them from here, not the Hub")
    options.why(sets)
    sets.set_defaults(job=_testsets)

    heads = jobs.add_parser("readout", help="fit a model's tuned lens and calibrated confidence")
    heads.set_defaults(job=_readout)
    table = jobs.add_parser("phases", help="fit a built-in model's phases, and choose its signs")
    table.set_defaults(job=_phases)
    measure = jobs.add_parser("study", help="measure a built-in model for the Findings tab")
    measure.set_defaults(job=_study)
    tests = jobs.add_parser("explanations", help="test its explanations for the Findings tab")
    measure.add_argument(
        "--gum", type=Path, required=True, metavar="DIR", help="GUM's CoNLL-U files"
    )
    tests.add_argument("--tokens", type=positive, default=130, metavar="N", help="at most")
    tests.set_defaults(job=_explanations)
    attack = jobs.add_parser("attacks", help="attack the SQuAD model, for the Findings tab")
    attack.set_defaults(job=_attacks)
    attack.add_argument("file", type=Path, metavar="ADDSENT_FILE")
    attack.add_argument("--flips", type=Path, metavar="FILE", help="write each flip here, to read")
    for job in (measure, attack):
        job.add_argument("--source", required=True, help="the data's name and credit, as shown")
    for job in (heads, table, measure, tests):
        job.add_argument("files", type=Path, nargs="+", metavar="FILE")
        job.add_argument("--model", choices=checkpoints.BUILT_IN, default="squad")
        job.add_argument("--limit", type=positive, metavar="N", help="N questions, evenly spread")

    staged = jobs.add_parser("modules", help="test whether phase 3's layers can be taught alone")
    staged.set_defaults(job=_modules)
    for side in ("--train", "--test"):
        staged.add_argument(side, type=Path, nargs="+", required=True, metavar="BABI_FILE")
    staged.add_argument("--steps", type=positive, default=240, metavar="N", help="of each run")
    staged.add_argument("--limit", type=positive, metavar="N", help="test on N questions")

    tables = jobs.add_parser("figures", help="write the studies' tables into docs/figures.md")
    tables.set_defaults(job=_figures)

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
