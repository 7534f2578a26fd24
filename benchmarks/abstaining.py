"""Whether a model that can say "no answer" still can after `visbert finetune`.

python -m benchmarks.abstaining ANSWERABLE UNANSWERABLE TEST --out DIR

It trains on files of which none and a fifth are unanswerable, with and without rehearsal, and
scores each adapter on TEST, a SQuAD 2.0 file. Passages are cut to one sentence, for speed.
Adapters that DIR holds already are only scored.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from random import Random

from precompute import variations
from visbert import datasets
from visbert.core.results import Result
from visbert.core.sample import Sample
from visbert.model import checkpoints
from visbert.pipeline import result_rows
from visbert.studies import estimates, summary
from visbert.training import folder
from visbert.training.curriculum import Recipe
from visbert.training.finetune import Training

_RECIPE = Recipe(steps=40, layers=(7, 12), learning_rate=1e-3)
_ROWS = 300
_UNANSWERABLE_ROWS = {"none": 0, "fifth": _ROWS // 5}


def _drawn(file: Path, count: int, *, unanswerable: bool) -> list[Sample]:
    samples = [sample.located() for sample in datasets.read(file).samples]
    if unanswerable:
        return Random(0).sample([sample for sample in samples if sample.unanswerable], count)
    return Random(0).sample([sample for sample in samples if sample.answer_span], count)


def _exact(model: str, tests: Sequence[Sample]) -> list[bool]:
    checkpoint = checkpoints.resolve(model, abstains=True)
    rows = result_rows.scored(tests, checkpoint, may_abstain=True)
    return [isinstance(row, Result) and row.exact_match == 1 for row in rows]


def _report(name: str, after: list[bool], before: list[bool], tests: list[Sample]) -> None:
    for kind, unanswerable in (("unanswerable", True), ("answerable", False)):
        rows = [row for row, sample in enumerate(tests) if sample.unanswerable == unanswerable]
        ours = [after[row] for row in rows]
        theirs = [before[row] for row in rows]
        passages = estimates.articles([tests[row] for row in rows]).labels
        mean, low, high = summary.difference(ours, theirs, passages)
        change = f"{mean:+.0f} points ({low:+.0f} to {high:+.0f})"
        print(f"{name}, {kind}: {sum(theirs)} -> {sum(ours)} of {len(rows)}, {change}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("answerable", "unanswerable", "test"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--model", default="squad")
    parser.add_argument("--count", type=int, default=100, help="of unanswerable test questions")
    args = parser.parse_args()

    asked = _drawn(args.test, args.count, unanswerable=True)
    asked += _drawn(args.test, args.count // 2, unanswerable=False)
    tests = list(map(variations.one_sentence, asked))
    before = _exact(args.model, tests)

    for share, count in _UNANSWERABLE_ROWS.items():
        rows = _drawn(args.answerable, _ROWS - count, unanswerable=False)
        rows += _drawn(args.unanswerable, count, unanswerable=True)
        samples = list(map(variations.one_sentence, rows))
        for way, rehearses in (("plain", False), ("rehearsed", True)):
            out = args.out / f"{share}-{way}"
            if not (out / folder.WEIGHTS).exists():
                base = checkpoints.resolve(args.model, abstains=rehearses)
                Training(base, samples, _RECIPE).run(out)
            _report(out.name, _exact(str(out), tests), before, tests)


if __name__ == "__main__":
    main()
