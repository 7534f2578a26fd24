"""Control inputs: nonsense that resembles a real question. A phase should be weaker on them."""

from dataclasses import replace
from random import Random

from visbert.core.progress import silent
from visbert.core.sample import Sample, spread
from visbert.model.checkpoints import Checkpoint
from visbert.studies import journal
from visbert.studies.measurements import signals

NAMES = {"shuffled": "shuffled words", "other_question": "another passage's question"}
MOST = 60
"""At most this many of a study's questions are also run as each control."""

Curves = dict[str, list[float]]


def measure(samples: list[Sample], checkpoint: Checkpoint) -> list[dict[str, Curves]]:
    """For each sample, the signals of those controls that were run for it, by their names."""
    from visbert.model import models
    from visbert.pipeline import questions

    model = models.get(checkpoint)
    chosen = set(spread(samples, MOST))
    planned: dict[tuple[int, str], Sample] = {}
    for number, sample in enumerate(samples):
        if sample in chosen:
            planned[number, "shuffled"] = shuffled(model.encoder.fit(sample))
            if other := other_question(samples, number):
                planned[number, "other_question"] = other

    inputs = list(planned.values())

    def one(number: int) -> Curves:
        analysis, _ = questions.analyze(model, inputs[number], "pca", silent)
        return signals(analysis)

    measured = journal.measured(inputs, checkpoint, one, "controls")
    found: list[dict[str, Curves]] = [{} for _ in samples]
    for (number, name), curves in zip(planned, measured, strict=True):
        if curves:
            found[number][name] = curves
    return found


def shuffled(sample: Sample) -> Sample:
    """The same words in a random order, in the question and in the context."""
    random = Random(sample.question)
    question, context = (
        " ".join(random.sample(words, len(words)))
        for words in (sample.question.split(), sample.context.split())
    )
    return Sample(question, context)


def other_question(samples: list[Sample], number: int) -> Sample | None:
    """This context with the question of a distant sample. None if the file has one context."""
    own = samples[number]
    start = number + len(samples) // 2
    others = (samples[(start + step) % len(samples)] for step in range(len(samples)))
    other = next((sample for sample in others if sample.context != own.context), None)
    return other and replace(own, question=other.question)
