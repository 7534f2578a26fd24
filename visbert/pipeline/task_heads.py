"""What a model's own head reads at every layer, for the tasks other than questions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import torch
from torch import Tensor

from visbert.core.analysis import Answer, Group, Task
from visbert.core.palette import hop_style
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.model import interventions, tuned_lens
from visbert.model.encoding import MASK
from visbert.model.models import Model, Pass

NEXT_SENTENCE = ("Follows", "Does not follow")
"""The classes of BERT's next-sentence head, in its order."""
_NO_TAG = "O"


@dataclass(frozen=True)
class Readout:
    """Each layer's guesses, and the tokens that they are about."""

    candidates: list[tuple[Answer, ...]]
    marked: dict[int, Group] = field(default_factory=dict)
    """The tokens that get a colour of their own, by index."""
    settled: int | None = None
    notices: tuple[str, ...] = ()


class _Name(NamedTuple):
    """A run of words with one tag. Its probability is that of its least sure word."""

    tag: str
    span: Span
    probability: float


class HeadReader:
    """Applies a model's head to each layer of one forward pass."""

    def __init__(self, model: Model, text: str, window: Window, forward: Pass) -> None:
        """`text` is what the window's context was cut from."""
        assert forward.logits is not None
        self._model = model
        self._text = text
        self._window = window
        self._states = forward.states
        self._final = forward.logits
        self._places = list(range(len(window.pieces)))

    def read(self, task: Task) -> Readout:
        """The readout for any task but "qa"."""
        readers = {
            "masked_word": self._masked_word,
            "next_word": self._next_word,
            "next_sentence": self._next_sentence,
            "classification": self._classification,
            "tagging": self._tagging,
        }
        return readers[task]()

    def _masked_word(self) -> Readout:
        pieces = self._window.pieces
        masks = [at for at in self._places if pieces[at].id == self._model.encoder.mask_id]
        if not masks:
            notice = f"Put {MASK} in place of a word to see each layer's guess for it."
            return Readout([() for _ in self._states], notices=(notice,))
        guesses = self._guesses(masks[0], pieces[masks[0]].span)
        marked = dict.fromkeys(masks, Group("mask", "Masked word", "answer"))
        notices = (f"The guesses are for the first {MASK}.",) if len(masks) > 1 else ()
        return Readout(guesses, marked, _settled(guesses), notices)

    def _next_word(self) -> Readout:
        last = self._window.context.stop - 1
        marked = {last: Group("last", "Last token", "answer")}
        if self._window.context.start == 0 and last > 0:
            # The first token can attend only to itself, and its state gets a far larger norm.
            marked[0] = Group("special", "First token (an outlier)", "special")
        end = self._window.span.end
        guesses = self._guesses(last, Span(end, end))
        return Readout(guesses, marked, _settled(guesses))

    def _next_sentence(self) -> Readout:
        return self._classes(NEXT_SENTENCE, self._of_all_tokens().softmax(1))

    def _classification(self) -> Readout:
        config = self._model.load().config
        logits = self._of_all_tokens()
        if config.problem_type == "regression" or config.id2label == {0: "LABEL_0"}:
            return self._scores(logits[:, 0])
        labels = [config.id2label[number] for number in range(logits.shape[1])]
        if config.problem_type == "multi_label_classification" or len(labels) == 1:
            return self._classes(labels, logits.sigmoid())
        return self._classes(labels, logits.softmax(1))

    def _classes(self, labels: Sequence[str], probabilities: Tensor) -> Readout:
        """Shape of `probabilities`: (layer, class)."""
        span = self._window.span
        layers = []
        for row in probabilities:
            layers.append(tuple(Answer(labels[id], *span, share) for id, share in _top(row)))
        return Readout(layers, settled=_settled(layers))

    def _scores(self, scores: Tensor) -> Readout:
        """A head with one unnamed output, as for the similarity of two sentences."""
        layers: list[tuple[Answer, ...]] = []
        for score in scores:
            share = round(float(score.sigmoid()), 6)
            layers.append((Answer(f"Score {float(score):.2f}", *self._window.span, share),))
        notice = "This model gives a score, not a class. The percentage is that score's sigmoid."
        return Readout(layers, notices=(notice,))

    def _tagging(self) -> Readout:
        names = [self._names(row) for row in self._of_all_tokens().softmax(2)]
        groups = {}
        for number, tag in enumerate(sorted({name.tag for name in names[-1]}), 1):
            groups[tag] = Group(f"tag{number}", tag[:40], hop_style(number))
        marked = {}
        for name in names[-1]:
            for at in self._places[self._window.context]:
                if name.span.overlaps(self._window.pieces[at].span):
                    marked[at] = groups[name.tag]
        return Readout([tuple(map(self._as_candidate, layer)) for layer in names], marked)

    def _as_candidate(self, name: _Name) -> Answer:
        text = f"{name.span.cut(self._text)[:60]}: {name.tag}"
        return Answer(text, *name.span, round(name.probability, 6))

    def _names(self, probabilities: Tensor) -> list[_Name]:
        """Group the words into tagged spans. A word takes its first piece's tag, as in training."""
        labels = self._model.load().config.id2label
        first_pieces: dict[Span, int] = {}
        for at in self._places[self._window.context]:
            first_pieces.setdefault(self._window.pieces[at].word, at)
        names: list[_Name] = []
        open_tag = _NO_TAG
        for word, at in first_pieces.items():
            label = labels[int(probabilities[at].argmax())]
            tag = re.sub(r"^[BIESLU]-", "", label)
            name = _Name(tag, word, float(probabilities[at].max()))
            if tag != _NO_TAG:
                if tag == open_tag and label.startswith(("I-", "E-", "L-")):
                    name = _joined(names.pop(), name)
                names.append(name)
            open_tag = tag
        return names

    def _guesses(self, place: int, span: Span) -> list[tuple[Answer, ...]]:
        """Each layer's likeliest words of the vocabulary at one token."""
        word = self._model.encoder.word
        layers = []
        for row in self._logits([place], self._final[[place]])[:, 0].softmax(1):
            layers.append(tuple(Answer(word(id), *span, share) for id, share in _top(row)))
        return layers

    def _of_all_tokens(self) -> Tensor:
        return self._logits(self._places, self._final)

    def _logits(self, places: list[int], final: Tensor) -> Tensor:
        earlier = interventions.own_head(self._model, self._window, self._states[:-1], places)
        return torch.cat([earlier, final[None]])


def _joined(first: _Name, second: _Name) -> _Name:
    span = Span(first.span.start, second.span.end)
    return _Name(first.tag, span, min(first.probability, second.probability))


def _top(probabilities: Tensor) -> list[tuple[int, float]]:
    """The index and the probability of the likeliest few."""
    values, ids = probabilities.topk(min(tuned_lens.CANDIDATES, len(probabilities)))
    return [(int(id), round(float(value), 6)) for id, value in zip(ids, values, strict=True)]


def _settled(layers: list[tuple[Answer, ...]]) -> int:
    return tuned_lens.settled([candidates[0].text for candidates in layers])
