"""One signal for each of the paper's phases, measured in the full hidden space.

Similarity is the cosine of centred hidden states. No signal uses the known answer.
The browser's graph is traced from `measure`, so nothing in it may branch on a tensor's values.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from visbert.core.text import Span
from visbert.core.window import Window
from visbert.measure.entities import Links, WordTensors, word_tensors
from visbert.measure.geometry import Geometry

ASKING_WORDS = frozenset("what which who whom whose when where why how".split())
_AROUND_THE_ANSWER = 6
_BEST_MATCHES = 3


class TextTensors(NamedTuple):
    """The text as tensors, which is all that the signals use. Shapes: (token,), unless stated."""

    ids: Tensor
    question: Tensor
    context: Tensor
    asking: Tensor
    wordy: Tensor
    spans: Tensor
    """Shape: (token, 2)."""
    sentences: Tensor
    """Shape: (sentence + 1, 2). The last is empty, so that there always is one."""
    words: WordTensors


def text_tensors(window: Window, sentences: Sequence[Span]) -> TextTensors:
    """What the signals need of a window, and of the sentences that it holds."""
    pieces = window.pieces
    return TextTensors(
        ids=torch.tensor([piece.id for piece in pieces]),
        question=torch.tensor([piece.side == "question" for piece in pieces]),
        context=torch.tensor([piece.side == "context" for piece in pieces]),
        asking=torch.tensor([p.text.lower() in ASKING_WORDS and p.span == p.word for p in pieces]),
        wordy=torch.tensor([any(map(str.isalnum, piece.text)) for piece in pieces]),
        spans=torch.from_numpy(np.array([piece.span for piece in pieces], dtype=np.int64)),
        sentences=torch.tensor([*sentences, Span(0, 0)]),
        words=word_tensors(window),
    )


def measure(
    geometry: Geometry, text: TextTensors, answer: Tensor, word_vectors: Tensor
) -> tuple[Tensor, Tensor]:
    """The signals, shape (layer, 4), and each sentence's closeness, shape (layer, sentence).

    `answer` is the best span's start and end, which are both 0 if there is none.
    """
    signals = _SignalCurves(geometry, text, answer)
    closeness = signals.closeness()
    curves = (
        signals.topics(word_vectors),
        signals.relations(),
        signals.matching(closeness),
        signals.extraction(),
    )
    return torch.stack(curves, dim=1), closeness[:, :-1]


def _or_else(mask: Tensor, other: Tensor) -> Tensor:
    """Each row of the mask, or of the other where that row is empty."""
    return mask | (other & ~mask.any(-1, keepdim=True))


def _mean_weights(mask: Tensor) -> Tensor:
    """Weights that take the mean over a mask."""
    weights = mask.float()
    return weights / weights.sum().clamp(min=1)


class _SignalCurves:
    """Every curve has the shape (layer,). Masks have the shape (token,)."""

    def __init__(self, geometry: Geometry, text: TextTensors, answer: Tensor) -> None:
        self._geometry = geometry
        self._text = text
        self._places = torch.arange(text.ids.shape[0])
        self._sentences = self._inside(text.sentences)
        self._answer = self._inside(answer[None])[0]

    def _inside(self, spans: Tensor) -> Tensor:
        """Shapes: (span, 2) to (span, token)."""
        starts = self._text.spans[:, 0]
        ends = self._text.spans[:, 1]
        return self._text.context & (starts < spans[:, 1:]) & (ends > spans[:, :1])

    def topics(self, word_vectors: Tensor) -> Tensor:
        """Phase 1: the correlation of token similarities with those of the static embeddings."""
        fitted = self._geometry.fitted
        ids = self._text.ids
        places = self._places
        pairs = fitted[:, None] & fitted & (ids[:, None] != ids) & (places[:, None] < places)
        shares = _mean_weights(pairs.flatten())

        def centred(geometry: Geometry) -> Tensor:
            values = geometry.similarity.flatten(1)
            return values - values @ shares[:, None]

        def variance(values: Tensor) -> Tensor:
            # Clamped: if all pairs are equally similar, the variance is only rounding error.
            return ((values * values) @ shares).clamp(min=1e-6)

        ours = centred(self._geometry)
        static = centred(Geometry(word_vectors[None], fitted))[0]
        return ours @ (static * shares) / (variance(ours) * variance(static)).sqrt()

    def relations(self) -> Tensor:
        """Phase 2: the similarity of one entity's words, minus that of others equally far apart."""
        links = Links(self._text.words)
        return links.contrast(self._geometry.similarity, links.linked())

    def matching(self, closeness: Tensor) -> Tensor:
        """Phase 3: the wh-word's similarity to the predicted answer's place, minus to the rest.

        The place is taken as the answer's sentence and as the tokens around the answer, and the
        two are averaged. Without an answer it is the closest sentence.
        """
        text = self._text
        sentences = self._sentences
        answer = self._answer
        holding = (sentences & answer).any(1, keepdim=True)
        closest = closeness.mean(0).masked_fill(~sentences.any(1), -2).argmax(0)
        fact = _or_else(answer | (sentences & holding).any(0), sentences[closest])
        near = (self._places[:, None] - self._places).abs() <= _AROUND_THE_ANSWER
        asking = _mean_weights(_or_else(text.question & text.asking, text.question))
        seen = (asking[None] @ self._geometry.similarity)[:, 0]  # (layer, token)
        contrasts = []
        usable = []
        for place in (fact, text.context & (near & answer).any(1)):
            rest = text.context & ~place
            contrasts.append(_mean_weights(place) - _mean_weights(rest))
            usable.append(place.any() & rest.any())
        return seen @ (_mean_weights(torch.stack(usable)) @ torch.stack(contrasts))

    def extraction(self) -> Tensor:
        """Phase 4: the answer's distance from the centre, as a z-score among the other tokens."""
        radii = self._geometry.squares.sqrt()
        others = self._geometry.fitted & ~self._answer
        usual = radii @ _mean_weights(others)
        count = others.float().sum()
        variance = (radii - usual[:, None]) ** 2 @ others.float() / (count - 1).clamp(min=1)
        spread = variance.sqrt().maximum(0.01 * usual).clamp(min=1e-6)
        usable = self._answer.any() & (count > 1)
        return usable.float() * (radii @ _mean_weights(self._answer) - usual) / spread

    def closeness(self) -> Tensor:
        """How close each sentence is to the question. Shape: (layer, sentence).

        Each word of the question counts its best three matches. The predicted answer is left
        out, so that a sentence does not win just by holding it.
        """
        text = self._text
        sentences = self._sentences
        words = _or_else(text.question & text.wordy, text.question)
        asked = self._geometry.similarity.index_select(1, words.nonzero()[:, 0])
        counted = _or_else(sentences & text.wordy & ~self._answer, sentences).float()
        # A sentence is a run of tokens, so a table as wide as the longest holds them all.
        width = sentences.sum(1).max().clamp(min=_BEST_MATCHES)
        run = sentences.float().argmax(1, keepdim=True) + torch.arange(width)  # type: ignore[call-overload]
        members = run.minimum(self._places[-1])
        absent = (counted.gather(1, members) == 0) | (run != members)
        best = asked[:, :, members].masked_fill(absent, -2).topk(_BEST_MATCHES, dim=3).values
        taken = (torch.arange(_BEST_MATCHES) < counted.sum(1, keepdim=True)).float()
        return (best.mean(1) * taken).sum(2) / taken.sum(1).clamp(min=1)
