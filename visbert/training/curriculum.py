"""Which examples a training step sees. Nothing here imports torch."""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from visbert.core.answers import occurrences
from visbert.core.errors import InputError
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.model.encoding import Encoder

BATCHES_PER_ROUND = 8
_LEAST_SHARE = 0.03
"""This is added to each topic's sampling weight, so that a learnt topic is not forgotten."""


@dataclass(frozen=True)
class Recipe:
    """Everything that decides a run's result, besides its base model and its data."""

    steps: int = 500
    batch_size: int = 8
    learning_rate: float = 3e-4
    rank: int = 8
    layers: tuple[int, int] | None = None
    """The first and last layer to train, counted from 1 as in the viewer."""
    focus: bool = False
    """Draw more from the topics whose loss is still high."""
    bfloat16: bool = False
    seed: int = 0


class Example(NamedTuple):
    sample: Sample
    window: Window
    positions: list[int]
    starts: list[int]
    ends: list[int]
    """The first and last token of each mention that counts as right, or token 0 for no answer."""


@dataclass
class Memory:
    """What a curriculum needs to go on after a restart."""

    queues: dict[str, list[int]] = field(default_factory=dict)
    losses: dict[str, float] = field(default_factory=dict)


def usable(samples: list[Sample], encoder: Encoder) -> list[Sample]:
    """Keep the samples that the model can read and that have an answer span or are unanswerable."""

    def readable(sample: Sample) -> bool:
        answer = sample.answer_span.cut(sample.context) if sample.answer_span else ""
        try:
            encoder.windows(sample if sample.unanswerable else Sample(sample.question, answer))
        except InputError:
            return False
        return True

    return [sample for sample in map(Sample.located, samples) if readable(sample)]


def tokens_in(window: Window, span: Span) -> list[int]:
    context = range(window.context.start, window.context.stop)
    return [i for i in context if window.pieces[i].span.overlaps(span)]


class Curriculum:
    def __init__(self, samples: list[Sample], encoder: Encoder, recipe: Recipe) -> None:
        self.memory = Memory()
        self.encoder, self._recipe = encoder, recipe
        self._topics: dict[str, list[Sample]] = {}
        for sample in samples:
            self._topics.setdefault(self._topic(sample), []).append(sample)

    def round(self, step: int) -> list[list[Example]]:
        """The next few batches. Each holds examples of like length, so little is padding."""
        recipe = self._recipe
        random = Random(f"{recipe.seed}/{step}")
        topics = list(self._topics)
        weights = [min(self.memory.losses.get(topic, 1.0), 1.0) + _LEAST_SHARE for topic in topics]
        drawn = random.choices(topics, weights, k=recipe.batch_size * BATCHES_PER_ROUND)
        done = step / recipe.steps
        examples = [self.example(self._next(topic, random), done, random) for topic in drawn]
        examples.sort(key=lambda example: len(example.window.pieces))
        size = recipe.batch_size
        batches = [examples[i : i + size] for i in range(0, len(examples), size)]
        random.shuffle(batches)
        return batches[: recipe.steps - step]

    def record(self, example: Example, loss: float) -> None:
        losses, topic = self.memory.losses, self._topic(example.sample)
        losses[topic] = 0.97 * losses.get(topic, 1.0) + 0.03 * loss

    def example(self, sample: Sample, done: float, random: Random) -> Example:
        """Encode a sample. A subclass may vary it by `done`, the share of the run that is over."""
        fitted = self.encoder.fit(sample)
        sample = fitted if fitted.answer_span else sample  # a long story may lose its answer
        windows, answer = self.encoder.windows(sample), sample.answer_span
        if answer is None:
            window = random.choice(windows)
            return Example(sample, window, list(range(len(window.pieces))), [0], [0])
        window = max(windows, key=lambda window: len(tokens_in(window, answer)))
        # A HotpotQA answer is given as text, so any mention in a supporting paragraph is right.
        again = [
            found.shifted(part.start)
            for part in sample.parts
            if sample.drop == "distractors" and any(map(part.overlaps, sample.facts or ()))
            for found in occurrences(answer.cut(sample.context), part.cut(sample.context))
        ]
        mentions = [inside for span in {answer, *again} if (inside := tokens_in(window, span))]
        starts, ends = (sorted({inside[at] for inside in mentions}) for at in (0, -1))
        return Example(sample, window, list(range(len(window.pieces))), starts, ends)

    def _topic(self, sample: Sample) -> str:
        return sample.topic if self._recipe.focus else ""

    def _next(self, topic: str, random: Random) -> Sample:
        samples, queue = self._topics[topic], self.memory.queues.setdefault(topic, [])
        if not queue:
            queue += random.sample(range(len(samples)), len(samples))
        return samples[queue.pop()]
