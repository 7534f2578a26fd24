"""How the adapters do on text such as visitors write, beside the data sets' own.

python -m benchmarks.own_text babi TEST_FILE… [--limit N] [--unseen N]
python -m benchmarks.own_text hotpot REPORT_FILE [--limit N]
"""

import argparse
from pathlib import Path
from random import Random
from statistics import mean

from precompute.swaps import with_unseen_words
from visbert import datasets
from visbert.cli.shell import positive
from visbert.core.errors import InputError
from visbert.core.results import Percent, Result
from visbert.core.sample import Sample, spread
from visbert.model import checkpoints, models
from visbert.model.checkpoints import Checkpoint
from visbert.pipeline import result_rows
from visbert.studies.summary import summarize


def _rows(samples: list[Sample], checkpoint: Checkpoint) -> list[Result]:
    rows = []
    for row in result_rows.scored(samples, checkpoint, may_abstain=False):
        if isinstance(row, InputError):
            raise row
        rows.append(row)
    return rows


def _shown(estimate: Percent) -> str:
    return "{:.1f} ({:.1f}–{:.1f})".format(*estimate)


def _exact(samples: list[Sample], checkpoint: Checkpoint, name: str) -> float | None:
    """Print the exact match of the stories whose facts fit the window, and of the rest."""
    encoder = models.get(checkpoint).encoder
    fitting = {sample for sample in samples if _keeps_its_facts(sample, encoder.fit(sample))}
    scores = []
    for fits, which in ((True, ""), (False, ", a fact cut off")):
        chosen = [sample for sample in samples if (sample in fitting) == fits]
        if found := summarize(_rows(chosen, checkpoint), chosen):
            print(f"{name}{which}: {_shown(found.exact_match)} of {len(chosen)}", flush=True)
        scores.append(found and found.exact_match.mean)
    return scores[0]


def _keeps_its_facts(whole: Sample, cut: Sample) -> bool:
    return len(cut.facts or ()) == len(whole.facts or ())


def _babi(args: argparse.Namespace, checkpoint: Checkpoint) -> None:
    table = []
    for file in args.files:
        samples = datasets.read(file).samples
        random, task = Random(0), samples[0].topic
        renamed = [with_unseen_words(sample, random) for sample in spread(samples, args.unseen)]
        official = _exact(spread(samples, args.limit), checkpoint, task)
        table.append((official or 0, _exact(renamed, checkpoint, f"{task}, unseen words") or 0))
    official, unseen = map(mean, zip(*table, strict=True))
    print(f"Mean where the facts fit: {official:.1f}; with unseen words: {unseen:.1f}")


def _hotpot(args: argparse.Namespace, checkpoint: Checkpoint) -> None:
    samples = spread([s for file in args.files for s in datasets.read(file).samples], args.limit)
    typed = [Sample(s.question, s.context, s.answers, id=s.id) for s in samples]
    ways = {"Cut around the supporting paragraphs": samples, "Read whole, as typed text": typed}
    for way, asked in ways.items():
        found = summarize(_rows(asked, checkpoint), asked)
        assert found is not None
        scores = f"exact match {_shown(found.exact_match)}, F1 {_shown(found.f1)}"
        print(f"{way}: {scores} of {found.questions}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", choices=("babi", "hotpot"))
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--model", help="default: the data set's own")
    parser.add_argument("--limit", type=positive, help="so many questions of each file")
    parser.add_argument("--unseen", type=positive, help="the same, for those with unseen words")
    args = parser.parse_args()
    (_babi if args.data == "babi" else _hotpot)(args, checkpoints.resolve(args.model or args.data))


if __name__ == "__main__":
    main()
