"""Measuring how good the words of "Why this answer?" are. studies/explanations.py judges it."""

import random
from math import exp
from time import process_time
from typing import Any

import numpy as np
from tqdm import tqdm

from visbert import pipeline
from visbert.core.analysis import FAINT_SPAN, MOST_EFFECTS
from visbert.core.interventions import Place
from visbert.core.sample import Sample, spread
from visbert.model import answering, models
from visbert.model.attribution import Attribution
from visbert.model.checkpoints import Checkpoint
from visbert.studies import estimates, journal

FORMAT = 2


def run(checkpoint: Checkpoint, samples: list[Sample], count: int, tokens: int) -> dict[str, Any]:
    """On `count` of the samples that have at most so many `tokens`, since a test takes a pass for
    every word. A run resumes."""
    model = models.get(checkpoint)
    short = [s for s in samples if model.encoder.count(f"{s.question} {s.context}") <= tokens]
    samples = spread(short, count)
    kept = journal.of_study(samples, checkpoint, "explanations")
    for number, sample in enumerate(tqdm(samples, "Explaining", unit="question")):
        if number not in kept.rows:
            kept.add(number, _row(model, sample))
    known = [number for number in range(len(samples)) if kept.rows[number]]
    labels = estimates.articles([samples[number] for number in known]).labels
    columns = {key: np.array([kept.rows[n][key] for n in known]) for key in kept.rows[known[0]]}
    columns["random_margin"] = columns["random"] - 5 * columns["ours"]
    columns["nearest_margin"] = columns["nearest"] - 2 * columns["ours"]
    return {
        **{"format": FORMAT, "method": pipeline.METHOD, "tokens": tokens},
        **{"model": checkpoint.name, "revision": checkpoint.revision},
        **{name: estimates.mean(values, labels) for name, values in columns.items()},
    }


def _row(model: models.Model, sample: Sample) -> dict[str, float | bool] | None:
    """`ours`, `random` and `nearest` are the shares of probability that five such words leave."""
    reading = answering.read(model, model.encoder.fit(sample))
    answer = answering.required(reading.answer, model.checkpoint.name)
    if answer.probability < FAINT_SPAN:
        return None
    attribution = Attribution(model, reading.window, answer.span)
    began = process_time()
    attribution.log_probability([])
    one_pass = process_time() - began
    plain, found = attribution.search()
    passes = (process_time() - began) / one_pass - 1

    def left(words: list[Place]) -> float:
        return exp(attribution.log_probability(words) - plain)

    words = attribution.words
    nearest = sorted(
        (word for word in words if word.side == "context"),
        key=lambda word: max(answer.start - word.end, word.start - answer.end),
    )
    drawn = random.Random(sample.question).sample(words, min(MOST_EFFECTS, len(words)))
    shares = [exp(value - plain) for value in found.values()] or [1.0]
    first = 1 - shares[0]
    return {
        "ours": shares[-1],
        "random": min(1, left(drawn)),
        "nearest": min(1, left(nearest[:MOST_EFFECTS])),
        # No word can cost more than all of the probability, so a half needs no search.
        "first_is_strong": first >= 0.5 or all(1 - left([word]) <= 2 * first for word in words),
        "passes": passes,
    }
