"""How the adapters do on text such as visitors write, beside the data sets' own.

python -m benchmarks.own_text babi TEST_FILE… [--limit N] [--unseen N]
python -m benchmarks.own_text hotpot REPORT_FILE [--limit N]
python -m benchmarks.own_text paragraphs HOTPOT_FILE… [--limit N]
"""

import argparse
from pathlib import Path
from random import Random
from statistics import mean

from precompute.swaps import with_unseen_words
from visbert import datasets
from visbert.cli.shell import positive
from visbert.core.errors import InputError
from visbert.core.results import Result
from visbert.core.sample import Sample, spread
from visbert.datasets import paragraphs
from visbert.model import checkpoints, models
from visbert.model.checkpoints import Checkpoint
from visbert.pipeline import result_rows
from visbert.studies import selection, summary
from visbert.studies.evaluation_report import with_interval
from visbert.studies.summary import summarize


def _rows(samples: list[Sample], checkpoint: Checkpoint) -> list[Result]:
    rows = []
    for row in result_rows.scored(samples, checkpoint, may_abstain=False):
        if isinstance(row, InputError):
            raise row
        rows.append(row)
    return rows


def _exact(samples: list[Sample], checkpoint: Checkpoint, name: str) -> float | None:
    """Print the exact match of the stories whose facts fit the window, and of the rest."""
    encoder = models.get(checkpoint).encoder
    fitting = {sample for sample in samples if _keeps_its_facts(sample, encoder.fit(sample))}
    scores = []
    for fits, which in ((True, ""), (False, ", a fact cut off")):
        chosen = [sample for sample in samples if (sample in fitting) == fits]
        if found := summarize(_rows(chosen, checkpoint), chosen):
            exact = with_interval(found.exact_match)
            print(f"{name}{which}: {exact} of {len(chosen)}", flush=True)
        scores.append(found and found.exact_match.mean)
    return scores[0]


def _keeps_its_facts(whole: Sample, cut: Sample) -> bool:
    return len(cut.facts or ()) == len(whole.facts or ())


def _babi(args: argparse.Namespace, checkpoint: Checkpoint) -> None:
    table = []
    for file in args.files:
        samples = datasets.read(file).samples
        random = Random(0)
        task = samples[0].topic
        renamed = [with_unseen_words(sample, random) for sample in spread(samples, args.unseen)]
        official = _exact(spread(samples, args.limit), checkpoint, task)
        table.append((official or 0, _exact(renamed, checkpoint, f"{task}, unseen words") or 0))
    official, unseen = map(mean, zip(*table, strict=True))
    print(f"Mean where the facts fit: {official:.1f}; with unseen words: {unseen:.1f}")


def _hotpot(args: argparse.Namespace, checkpoint: Checkpoint) -> None:
    samples = _sampled(args)
    typed = [Sample(sample.question, sample.context, sample.answers) for sample in samples]
    pairs = zip(_rows(samples, checkpoint), _rows(typed, checkpoint), strict=True)
    found = summarize([ranked.against(unranked) for ranked, unranked in pairs], samples)
    assert found and found.against
    scores = {
        "Relevant paragraphs first, as `visbert evaluate` reads": (found.exact_match, found.f1),
        "In the file's order, as typed text is read": (found.against.exact_match, found.against.f1),
        "The difference": (found.against.exact_match_difference, found.against.f1_difference),
    }
    for way, (exact, f1) in scores.items():
        shown = f"exact match {with_interval(exact)}, F1 {with_interval(f1)}"
        print(f"{way}: {shown} of {found.questions}")


def _paragraphs(args: argparse.Namespace, checkpoint: Checkpoint) -> None:
    """How often some window holds all supporting facts. It needs the tokenizer alone."""
    encoder = models.get(checkpoint).encoder

    def shares_a_window(sample: Sample) -> bool:
        spans = [window.span for window in encoder.windows(sample)]
        return any(all(map(span.holds, sample.facts or ())) for span in spans)

    samples = _sampled(args)
    ranked = list(map(paragraphs.whole, samples))
    for way, asked in (("In the file's order", samples), ("Relevant paragraphs first", ranked)):
        share = summary.mean(list(map(shares_a_window, asked)), range(len(asked)))
        print(f"{way}: {with_interval(share)}% of {len(asked)}")


def _sampled(args: argparse.Namespace) -> list[Sample]:
    """Of each file, the questions that `visbert evaluate --limit` takes."""
    chosen = (selection.select(datasets.read(file), args.limit) for file in args.files)
    return [sample for each in chosen for sample in each.samples]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    jobs = {"babi": _babi, "hotpot": _hotpot, "paragraphs": _paragraphs}
    parser.add_argument("job", choices=jobs)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--model", help="default: the data set's own")
    parser.add_argument("--limit", type=positive, help="so many questions of each file")
    parser.add_argument("--unseen", type=positive, help="the same, for those with unseen words")
    args = parser.parse_args()
    own_model = "babi" if args.job == "babi" else "hotpot"
    jobs[args.job](args, checkpoints.resolve(args.model or own_model))


if __name__ == "__main__":
    main()
