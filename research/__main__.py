"""`python -m research`: run one of the experiments, or write the Findings from their results."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from precompute import questions
from research import figures, findings, results
from visbert import gallery
from visbert.cli import shell
from visbert.cli.shell import Parser, positive
from visbert.core import formats
from visbert.core.errors import InputError
from visbert.core.files import write_text
from visbert.model.checkpoints import BUILT_IN
from visbert.studies import study
from visbert.studies.findings import FINDINGS


def _study(args: Namespace) -> None:
    from research import gum, links
    from visbert.model import models

    passages = gum.passages(args.gum, "report")
    checkpoint = BUILT_IN[args.model]
    found = study.run(questions.answerable(args.files, args.limit), checkpoint)
    entities = links.measure(models.get(checkpoint), passages)
    result = {**found.to_dict(), "source": args.source, "entities": entities}
    results.write(args.cache / results.STUDY.format(model=args.model), result)
    print(found)


def _explanations(args: Namespace) -> None:
    from research import explanations

    samples = questions.answerable(args.files, None)
    result = explanations.run(BUILT_IN[args.model], samples, args.limit, args.tokens)
    results.write(args.cache / results.EXPLANATIONS.format(model=args.model), result)
    print(formats.dumps(result))


def _modules(args: Namespace) -> None:
    from research import modules

    train = questions.answerable(args.train, None)
    test = questions.answerable(args.test, None)
    results.write(args.cache / results.MODULES, modules.run(train, test, args.steps, args.limit))


def _attacks(args: Namespace) -> None:
    from research import attacks

    ours = attacks.ours(questions.answerable(args.ours, None))
    addsent = attacks.addsent(args.file, args.limit)
    found = {"Our sentences": ours, "AddSent": addsent}
    for name, cases in found.items():
        if not cases:
            raise InputError(f"{name}: no question could be attacked. Give more questions.")
        print(name, *attacks.rates(cases), sep="\n  ", flush=True)
    if args.flips:
        write_text(args.flips, "".join(attacks.flips(ours)))
    results.write(args.cache / results.ATTACK, attacks.warnings(found, args.source))
    results.write(args.cache / results.PATCHING, attacks.patched(addsent))


def _sentences(args: Namespace) -> None:
    from research import sentences

    samples = questions.answerable(args.files, args.limit)
    if not samples:
        raise InputError("These files have no question with a known answer. Choose others.")
    written = [sentences.first_sentence(sample) for sample in samples]
    print(*sentences.rates(samples, written), sep="\n")
    if args.out:
        write_text(args.out, "".join(sentences.lines(samples, written)))


def _findings(args: Namespace) -> None:
    results.write(args.cache / FINDINGS, findings.build(args.cache))
    print(f"Wrote {args.cache / FINDINGS}.")


def _figures(args: Namespace) -> None:
    write_text(figures.PAGE, figures.refreshed(figures.PAGE.read_text("utf-8"), args.cache))
    print(f"Wrote the studies' tables into {figures.PAGE}.")


def _declare_questions(job: ArgumentParser) -> None:
    job.add_argument("files", type=Path, nargs="+", metavar="FILE")
    job.add_argument("--model", choices=BUILT_IN, default="squad")
    job.add_argument("--limit", type=positive, metavar="N", help="N questions, evenly spread")


def _declare_source(job: ArgumentParser) -> None:
    job.add_argument("--source", required=True, help="the data's name and credit, as shown")


def _parser() -> Parser:
    parser = Parser(prog="python -m research", description="After an experiment, run `findings`.")
    parser.add_argument("--cache", type=Path, default=gallery.STARTERS, metavar="DIR")
    jobs = parser.add_subparsers(metavar="JOB", required=True)

    job = jobs.add_parser("study", help="measure a built-in model's phases")
    job.set_defaults(job=_study)
    _declare_questions(job)
    _declare_source(job)
    job.add_argument("--gum", type=Path, required=True, metavar="DIR", help="GUM's CoNLL-U files")

    job = jobs.add_parser("explanations", help="test a built-in model's explanations")
    job.set_defaults(job=_explanations)
    _declare_questions(job)
    job.add_argument("--tokens", type=positive, default=130, metavar="N", help="at most")

    job = jobs.add_parser("attacks", help="attack the SQuAD model")
    job.set_defaults(job=_attacks)
    job.add_argument("file", type=Path, metavar="ADDSENT_FILE")
    job.add_argument("--limit", type=positive, metavar="N", help="a seeded sample of N of them")
    job.add_argument("--ours", type=Path, nargs="+", required=True, metavar="FILE")
    job.add_argument("--flips", type=Path, metavar="FILE", help="write each flip here, to read")
    _declare_source(job)

    job = jobs.add_parser("sentences", help="count the questions that the attack writes for")
    job.set_defaults(job=_sentences)
    job.add_argument("files", type=Path, nargs="+", metavar="FILE")
    job.add_argument("--limit", type=positive, metavar="N", help="N questions, evenly spread")
    job.add_argument("--out", type=Path, metavar="FILE", help="write each first sentence here")

    job = jobs.add_parser("modules", help="test whether phase 3's layers can be taught alone")
    job.set_defaults(job=_modules)
    job.add_argument("--train", type=Path, nargs="+", required=True, metavar="BABI_FILE")
    job.add_argument("--test", type=Path, nargs="+", required=True, metavar="BABI_FILE")
    job.add_argument("--steps", type=positive, default=240, metavar="N", help="of each run")
    job.add_argument("--limit", type=positive, metavar="N", help="test on N questions")

    job = jobs.add_parser("findings", help="write what the Findings tab shows")
    job.set_defaults(job=_findings)

    job = jobs.add_parser("figures", help="write the studies' tables into docs/figures.md")
    job.set_defaults(job=_figures)
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the job that the arguments name."""
    shell.run(_parser(), arguments)


if __name__ == "__main__":
    main()
