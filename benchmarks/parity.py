"""How well the browser's engine, with its 8-bit weights, agrees with Python's float32.

python -m benchmarks.parity FILE... [--limit 200] [--model squad]
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import pdist
from tqdm import tqdm

from benchmarks.bridge import Call, engine_in, input_of, windows_of
from visbert import datasets, pipeline
from visbert.core import formats
from visbert.core.analysis import Analysis
from visbert.core.sample import Sample, spread
from visbert.hosting import engine
from visbert.model import checkpoints, models
from visbert.model.checkpoints import Checkpoint


class Agreement(NamedTuple):
    """Where the two agree on one question."""

    tokens: bool
    """Ids and offsets, in every window."""
    answer: bool
    """The same best span, and both abstain or neither does."""
    phases: list[bool]
    """By layer."""
    errors: list[float]
    """By layer: the error in the distances between the picture's tokens, as a share of them."""


def agreement(call: Call, checkpoint: Checkpoint, sample: Sample) -> Agreement:
    """Analyse a question in Python and in the engine, which `call` reaches."""
    encoder = models.get(checkpoint).encoder
    given = input_of(sample)
    ours = pipeline.analyze_sample(sample, checkpoint)
    theirs = formats.read(Analysis, call("run", {"job": "analyze", "input": given}))
    assert ours.answer and theirs.answer
    errors = [1.0] * len(ours.layers)  # if another window is drawn, nothing of the picture holds
    if ours.window == theirs.window:
        true = _distances(ours)
        drawn = _distances(theirs)
        errors = (np.linalg.norm(drawn - true, axis=1) / np.linalg.norm(true, axis=1)).tolist()
    return Agreement(
        tokens=call("windows", given) == windows_of(encoder, sample),
        answer=ours.answer.span == theirs.answer.span and ours.abstained == theirs.abstained,
        phases=[a.phase == b.phase for a, b in zip(ours.layers, theirs.layers, strict=True)],
        errors=errors,
    )


def _distances(analysis: Analysis) -> np.ndarray:
    """Between the points of all but the special tokens. Shape: (layer, pair)."""
    words = [token.role != "special" for token in analysis.tokens]
    return np.array([pdist(points[words]) for points in analysis.points])


class Figure(NamedTuple):
    """A measured share, and the range that is its target."""

    name: str
    value: float
    least: float = 0
    most: float = 1

    @property
    def holds(self) -> bool:
        return self.least <= self.value <= self.most


def figures(found: Sequence[Agreement]) -> list[Figure]:
    """The agreement over many questions."""
    tokens = np.array([each.tokens for each in found])
    answers = np.array([each.answer for each in found])
    phases = np.ravel([each.phases for each in found])
    errors = np.ravel([each.errors for each in found])
    return [
        Figure("The same tokens and offsets", tokens.mean(), least=1),
        Figure("The same answer", answers.mean(), least=0.97),
        Figure("Layers with the same phase", phases.mean(), least=0.95),
        Figure("Error in a picture's distances, median", np.median(errors)),
        Figure("The same, 95th percentile", np.percentile(errors, 95), most=0.02),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--limit", type=int, default=200)
    parser.add_argument("--model", default="squad")
    options = parser.parse_args()
    checkpoint = checkpoints.resolve(options.model)
    samples = [sample for file in options.files for sample in datasets.read(file).samples]
    with TemporaryDirectory() as folder:
        manifest = engine.export(checkpoint, Path(folder))
        with engine_in(Path(folder)) as call:
            found = [agreement(call, checkpoint, s) for s in tqdm(spread(samples, options.limit))]
    print(f"{len(found)} questions; the model's files have {manifest['bytes'] / 1e6:.1f} MB.")
    for figure in figures(found):
        print(f"{figure.name}: {figure.value:.2%}{'' if figure.holds else ', off its target'}")
    sys.exit(not all(figure.holds for figure in figures(found)))


if __name__ == "__main__":
    main()
