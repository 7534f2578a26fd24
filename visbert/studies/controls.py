"""Control inputs: nonsense that resembles a real question. A phase should be weaker on them."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from visbert.core.analysis import Analysis
from visbert.core.errors import InputError
from visbert.core.sample import Sample, spread
from visbert.model.checkpoints import Checkpoint

NAMES = {"shuffled": "shuffled words", "other_question": "another passage's question"}
MOST = 60
"""At most this many of a study's questions are also run as each control."""


def chosen(samples: list[Sample]) -> set[Sample]:
    return set(spread(samples, MOST))


def run(samples: list[Sample], number: int, checkpoint: Checkpoint) -> dict[str, Analysis]:
    """One sample's controls, by name."""
    from visbert.model import models
    from visbert.pipeline.questions import undrawn

    model = models.get(checkpoint)
    found = {"shuffled": undrawn(model, shuffled(model.encoder.fit(samples[number])))}
    if other := other_question(samples, number):
        with suppress(InputError):  # that question is reported where it stands in the file
            found["other_question"] = undrawn(model, other)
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
    own, start = samples[number], number + len(samples) // 2
    others = (samples[(start + step) % len(samples)] for step in range(len(samples)))
    other = next((sample for sample in others if sample.context != own.context), None)
    return other and replace(own, question=other.question)
