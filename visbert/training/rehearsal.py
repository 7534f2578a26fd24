"""Questions on which a model must stay as it was. Nothing here imports torch.

Trained on questions that mostly have an answer, a model learns that there always is one. So part
of each round is near misses of the user's own questions. Nobody knows their answers, and they get
no label: the model must only stay as sure of "no answer" on them as it was before training (Li and
Hoiem 2016, "Learning without Forgetting"). A user can give the questions instead, with `--keep`.
"""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Protocol

from visbert.core.errors import InputError
from visbert.core.sample import Sample
from visbert.core.text import STOP_WORDS, WORD, Span
from visbert.core.window import Window
from visbert.model.encoding import Encoder

_ENOUGH_UNANSWERABLE = 0.3
"""With this share of unanswerable questions, a file needs no rehearsal."""
_FILLED_TO = 1 / 3
"""The share of unanswerable questions in SQuAD 2.0's training set."""
_KEPT_SHARE = 0.5


def share_needed(samples: Sequence[Sample]) -> float:
    """The share of examples to make up, so that with the unanswerable ones they are a third."""
    unanswerable = sum(sample.unanswerable for sample in samples) / len(samples)
    if unanswerable >= _ENOUGH_UNANSWERABLE:
        return 0.0
    return (_FILLED_TO - unanswerable) / (1 - unanswerable)


class Rehearsal(Protocol):
    """A source of questions without labels."""

    share: float
    """Their share of a run's examples."""
    keeps_spans: bool
    """Whether the choice among spans must stay too, beside the odds of "no answer"."""

    def draw(self, random: Random) -> tuple[Sample, Window]: ...


class Kept:
    """Draws from the questions that the user wants answered as before."""

    share = _KEPT_SHARE
    keeps_spans = True

    def __init__(self, samples: Sequence[Sample], encoder: Encoder) -> None:
        self._windows: list[tuple[Sample, Window]] = []
        for sample in samples:
            with suppress(InputError):  # an unreadable question has no answer to keep
                self._windows += [(sample, window) for window in encoder.windows(sample)]
        if not self._windows:
            raise InputError("The model can read no question of --keep. Give another file.")

    def draw(self, random: Random) -> tuple[Sample, Window]:
        """One window of one question."""
        return random.choice(self._windows)


class NearMisses:
    """Draws near misses of some samples."""

    keeps_spans = False

    def __init__(self, samples: Sequence[Sample], encoder: Encoder) -> None:
        self.share = share_needed(samples)
        self._samples = [sample for sample in samples if sample.answer_span]
        self._encoder = encoder

    def draw(self, random: Random) -> tuple[Sample, Window]:
        """A question with one word replaced, and the window that held the original's answer."""
        original = random.choice(self._samples)
        donor = random.choice([original.context, random.choice(self._samples).question])
        sample = Sample(_with_a_word_of(donor, original.question, random), original.context)
        try:
            windows = self._encoder.windows(sample)
        except InputError:  # the new word made the question too long
            sample = Sample(original.question, original.context)
            windows = self._encoder.windows(sample)
        answer = original.answer_span
        assert answer
        return sample, next((w for w in windows if w.span.overlaps(answer)), windows[0])


def _with_a_word_of(donor: str, question: str, random: Random) -> str:
    """Replace one of the question's content words, if possible by a word of the same shape."""
    places = _content_words(question)
    words = [span.cut(donor) for span in _content_words(donor)]
    new_words = [word for word in words if word.casefold() not in question.casefold()]
    if not places or not new_words:
        return question
    place = random.choice(places)
    alike = [word for word in new_words if _shape(word) == _shape(place.cut(question))]
    return question[: place.start] + random.choice(alike or new_words) + question[place.end :]


def _content_words(text: str) -> list[Span]:
    return [Span(*word.span()) for word in WORD.finditer(text) if word[0].lower() not in STOP_WORDS]


def _shape(word: str) -> tuple[bool, bool]:
    """Tells names, numbers and ordinary words apart."""
    return word[0].isupper(), word[0].isdigit()
