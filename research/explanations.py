"""Measuring how good the words of "Why this answer?" are. our_claims.py judges it."""

import random
from functools import partial
from math import exp
from time import process_time
from typing import Any

import numpy as np
from numpy.typing import NDArray

from research.origins import origin
from research.result_types import Explanations
from visbert.core.analysis import FAINT_SPAN, MOST_EFFECTS
from visbert.core.interventions import Place
from visbert.core.sample import Sample, spread
from visbert.model import answering, models
from visbert.model.attribution import Attribution
from visbert.model.checkpoints import Checkpoint
from visbert.studies import estimates, journal


def run(checkpoint: Checkpoint, samples: list[Sample], count: int, tokens: int) -> Explanations:
    """On `count` of the samples that have at most so many `tokens`, since a test takes a pass for
    every word. A run resumes."""
    model = models.get(checkpoint)
    short = [s for s in samples if model.encoder.count(f"{s.question} {s.context}") <= tokens]
    samples = spread(short, count)
    rows = journal.measured(samples, checkpoint, lambda n: _row(model, samples[n]), "explanations")
    tested = [sample for sample, row in zip(samples, rows, strict=True) if row]
    labels = estimates.articles(tested).labels

    def column(name: str) -> NDArray[Any]:
        return np.array([row[name] for row in rows if row])

    mean = partial(estimates.mean, labels=labels)
    return {
        **origin(checkpoint),
        "tokens": tokens,
        "first_is_strong": mean(column("first_is_strong")),
        "ours": mean(column("ours")),
        "random": mean(column("random")),
        "nearest": mean(column("nearest")),
        "random_margin": mean(column("random") - 5 * column("ours")),
        "nearest_margin": mean(column("nearest") - 2 * column("ours")),
        "passes": mean(column("passes")),
    }


def _row(model: models.Model, sample: Sample) -> dict[str, float | bool] | None:
    """None if the answer has too little probability to lose."""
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
