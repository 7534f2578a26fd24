"""Which examples a training step sees. Nothing here imports torch."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from visbert.core.answers import occurrences
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.model.encoding import Encoder
from visbert.training.rehearsal import Rehearsal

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
    """One window that the model reads in training, and what it should say."""

    sample: Sample
    window: Window
    positions: list[int]
    starts: list[int]
    ends: list[int]
    """The first and last token of each mention that counts as right, or the "no answer" token."""
    number: int | None = None
    """Which of the curriculum's samples it shows. A rehearsed question has none, and no label."""

    @property
    def is_rehearsed(self) -> bool:
        return not self.starts


@dataclass
class Memory:
    """What a curriculum needs to go on after a restart."""

    queues: dict[str, list[int]] = field(default_factory=dict)
    """For each topic, the samples that are still to be drawn in this epoch."""
    losses: dict[str, float] = field(default_factory=dict)
    """For each topic, a moving average of its loss."""


def tokens_in(window: Window, span: Span) -> list[int]:
    """The places in the window of the context's tokens that overlap `span`."""
    context = range(window.context.start, window.context.stop)
    return [place for place in context if window.pieces[place].span.overlaps(span)]


class Curriculum:
    """Draws the batches of a run. The same seed gives the same batches."""

    def __init__(self, samples: Sequence[Sample], encoder: Encoder, recipe: Recipe) -> None:
        self.memory = Memory()
        self.encoder = encoder
        self._samples = samples
        self._recipe = recipe
        self._topics: dict[str, list[int]] = {}
        for number, sample in enumerate(samples):
            self._topics.setdefault(self._topic(sample), []).append(number)

    def round(self, step: int, rehearsal: Rehearsal | None = None) -> list[list[Example]]:
        """The next few batches. Each holds examples of like length, so little is padding."""
        recipe = self._recipe
        random = Random(f"{recipe.seed}/{step}")
        count = recipe.batch_size * BATCHES_PER_ROUND
        rehearsed = round(count * rehearsal.share) if rehearsal else 0

        examples = []
        for topic in self._draw_topics(count - rehearsed, random):
            number = self._next(topic, random)
            example = self.example(self._samples[number], step / recipe.steps, random)
            examples.append(example._replace(number=number))
        while rehearsal and len(examples) < count:
            sample, window = rehearsal.draw(random)
            examples.append(Example(sample, window, _positions(window), starts=[], ends=[]))

        examples.sort(key=lambda example: len(example.window.pieces))
        size = recipe.batch_size
        batches = [examples[first : first + size] for first in range(0, count, size)]
        random.shuffle(batches)
        return batches[: recipe.steps - step]

    def record(self, example: Example, loss: float) -> None:
        """Note an example's loss, by which its topic is drawn more or less often."""
        topic = self._topic(example.sample)
        losses = self.memory.losses
        losses[topic] = 0.97 * losses.get(topic, 1.0) + 0.03 * loss

    def example(self, sample: Sample, done: float, random: Random) -> Example:
        """Encode a sample. A subclass may vary it by `done`, the share of the run that is over."""
        fitted = self.encoder.fit(sample)
        if fitted.answer_span:  # a long story may lose its answer
            sample = fitted
        windows = self.encoder.windows(sample)
        answer = sample.answer_span
        if answer is None:
            window = random.choice(windows)
            return Example(sample, window, _positions(window), [window.cls], [window.cls])

        window = max(windows, key=lambda window: len(tokens_in(window, answer)))
        mentions = [tokens_in(window, span) for span in (answer, *_other_mentions(sample, answer))]
        starts = sorted({tokens[0] for tokens in mentions if tokens})
        ends = sorted({tokens[-1] for tokens in mentions if tokens})
        return Example(sample, window, _positions(window), starts, ends)

    def _topic(self, sample: Sample) -> str:
        return sample.topic if self._recipe.focus else ""

    def _draw_topics(self, count: int, random: Random) -> list[str]:
        topics = list(self._topics)
        weights = [min(self.memory.losses.get(topic, 1.0), 1.0) + _LEAST_SHARE for topic in topics]
        return random.choices(topics, weights, k=count)

    def _next(self, topic: str, random: Random) -> int:
        numbers = self._topics[topic]
        queue = self.memory.queues.setdefault(topic, [])
        if not queue:
            queue += random.sample(numbers, len(numbers))
        return queue.pop()


def _positions(window: Window) -> list[int]:
    return list(range(len(window.pieces)))


def _other_mentions(sample: Sample, answer: Span) -> list[Span]:
    """A HotpotQA answer is given as text, so any mention in a supporting paragraph is right."""
    if sample.drop != "distractors":
        return []
    mentions = []
    for part in sample.parts:
        if any(map(part.overlaps, sample.facts or ())):
            found = occurrences(answer.cut(sample.context), part.cut(sample.context))
            mentions += [span.shifted(part.start) for span in found]
    return mentions
