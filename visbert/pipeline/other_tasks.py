"""The Analysis of one text: masked words, tagging, classification and the next word.

Each task says how its tokens are grouped and what its head reads at every layer. The paper's
phases were found for questions, so none is claimed here.
"""

import re
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import torch
from torch import Tensor

from visbert.core.analysis import Analysis, Answer, Group, Projection, Role, Task, Token
from visbert.core.errors import ModelError
from visbert.core.palette import hop_style
from visbert.core.progress import Progress
from visbert.core.sample import Sample
from visbert.core.text import Span, keywords
from visbert.core.window import Window
from visbert.measure import cosines, fidelity
from visbert.measure.geometry import Geometry
from visbert.measure.words import Likeness
from visbert.model import interventions, tuned_lens
from visbert.model.encoding import MASK
from visbert.model.models import Model, Pass
from visbert.pipeline import language

_TEXT = Group("context", "Text", "context")
_SPECIAL = Group("special", "Special tokens", "special")
_REPEATED = Group("repeated", "Repeated word", "question")
_ROLES: dict[str, Role] = {"special": "special", "answer": "answer"}


class Readout(NamedTuple):
    candidates: list[tuple[Answer, ...]]
    marked: dict[int, Group]
    notices: tuple[str, ...] = ()


class _Reader:
    def __init__(self, model: Model, text: str, window: Window, forward: Pass) -> None:
        assert forward.logits is not None
        self._model, self._text, self._window = model, text, window
        self._states, self._final = forward.states, forward.logits
        self._places = list(range(len(window.pieces)))

    def _logits(self, places: list[int], final: Tensor) -> Tensor:
        early = interventions.own_head(self._model, self._window, self._states[:-1], places)
        return torch.cat([early, final[None]])

    def _guesses(self, place: int, span: Span) -> list[tuple[Answer, ...]]:
        chances = self._logits([place], self._final[[place]])[:, 0].softmax(1)
        return [
            tuple(Answer(self._model.encoder.word(id), *span, round(p, 6)) for p, id in _top(row))
            for row in chances
        ]

    def masked_word(self) -> Readout:
        pieces = self._window.pieces
        masks = [i for i in self._places if pieces[i].id == self._model.encoder.mask_id]
        if not masks:
            notice = f"Put {MASK} in place of a word to see each layer's guess for it."
            return Readout([()] * len(self._states), {}, (notice,))
        marked = dict.fromkeys(masks, Group("mask", "Masked word", "answer"))
        notices = (f"The guesses are for the first {MASK}.",) * (len(masks) > 1)
        return Readout(self._guesses(masks[0], pieces[masks[0]].span), marked, notices)

    def next_word(self) -> Readout:
        first, last = self._window.context.start, self._window.context.stop - 1
        marked = {last: Group("last", "Last token", "answer")}
        if first == 0 < last:
            # The first token can attend only to itself, and its state gets a far larger norm.
            marked[0] = Group("special", "First token (an outlier)", "special")
        end = self._window.span.end
        return Readout(self._guesses(last, Span(end, end)), marked)

    def classification(self) -> Readout:
        config = self._model.load().config
        logits = self._logits(self._places, self._final)
        independent = config.problem_type == "multi_label_classification" or logits.shape[1] == 1
        candidates = [
            tuple(Answer(config.id2label[i], *self._window.span, round(p, 6)) for p, i in _top(row))
            for row in (logits.sigmoid() if independent else logits.softmax(1))
        ]
        return Readout(candidates, {})

    def tagging(self) -> Readout:
        names = [self._names(row) for row in self._logits(self._places, self._final).softmax(2)]
        tags = sorted({tag for tag, _, _ in names[-1]})
        groups = {tag: Group(f"tag{n}", tag[:40], hop_style(n)) for n, tag in enumerate(tags, 1)}
        pieces = self._window.pieces
        marked = {
            i: groups[tag]
            for tag, span, _ in names[-1]
            for i in self._places[self._window.context]
            if span.overlaps(pieces[i].span)
        }
        candidates = [
            tuple(
                Answer(f"{span.cut(self._text)[:60]}: {tag}", *span, round(chance, 6))
                for tag, span, chance in layer
            )
            for layer in names
        ]
        return Readout(candidates, marked)

    def _names(self, chances: Tensor) -> list[tuple[str, Span, float]]:
        """Group the words into tagged spans. A word takes its first piece's tag, as in training."""
        labels = self._model.load().config.id2label
        names: list[tuple[str, Span, float]] = []
        word, open_tag = None, "O"
        for i in self._places[self._window.context]:
            if (piece := self._window.pieces[i]).word == word:
                continue
            word, label = piece.word, labels[int(chances[i].argmax())]
            tag, chance = re.sub(r"^[BIESLU]-", "", label), float(chances[i].max())
            if tag != "O" and tag == open_tag and label.startswith(("I-", "E-", "L-")):
                _, span, least = names.pop()
                names.append((tag, Span(span.start, word.end), min(least, chance)))
            elif tag != "O":
                names.append((tag, word, chance))
            open_tag = tag
        return names


def _top(chances: Tensor) -> list[tuple[float, int]]:
    values, ids = chances.topk(min(tuned_lens.CANDIDATES, len(chances)))
    return list(zip(values.tolist(), ids.tolist(), strict=True))


def analyze(
    model: Model, sample: Sample, projection: Projection, progress: Progress
) -> tuple[Analysis, Tensor]:
    """Return the analysis and the hidden states that it was made from."""
    text = sample.context
    _check_task(model)
    window = model.encoder.single(text, masks=model.task == "masked_word")
    model.load(progress)
    task = _check_task(model)
    progress("Running the model", None)
    forward = model.run(window)
    read: Readout = getattr(_Reader(model, text, window, forward), task)()

    repeats = [i for i in _repeated(window, text, read.marked) if task != "tagging"]
    marked = dict.fromkeys(repeats, _REPEATED) | read.marked
    groups = [
        marked.get(i, _SPECIAL if piece.side == "special" else _TEXT)
        for i, piece in enumerate(window.pieces)
    ]
    tokens = tuple(
        Token(
            p.text,
            *p.span,
            _ROLES.get(g.style, "context"),
            g.id,
            p.word,
        )
        for p, g in zip(window.pieces, groups, strict=True)
    )
    geometry = Geometry(forward.states, [token.role != "special" for token in tokens])
    layers = [
        replace(layer, candidates=candidates)
        for layer, candidates in zip(
            fidelity.layers(geometry, projection, progress), read.candidates, strict=True
        )
    ]
    if repeats:
        alike = geometry.similarity[:, repeats[0], repeats[-1]].tolist()
        layers = [
            replace(x, repeat_similarity=round(s, 3)) for x, s in zip(layers, alike, strict=True)
        ]
    reads = any(read.candidates)
    analysis = Analysis(
        task=task,
        model=model.checkpoint.name,
        revision=model.revision,
        projection=projection,
        context=text,
        window=window.span,
        readout="own" if reads else None,
        settled=tuned_lens.settled(read.candidates) if reads and task != "tagging" else None,
        notices=(*language.notices(sample, model.checkpoint.languages), *read.notices),
        groups=tuple(
            sorted(
                {g.id: g for g in groups}.values(),
                key=lambda g: (g.id == "special", g is not _TEXT),
            )
        ),
        tokens=tokens,
        cosines=cosines.packed(Likeness(geometry, window.pieces), len(layers)),
        layers=tuple(layers),
    )
    return analysis, forward.states


def _check_task(model: Model) -> Task:
    name = model.checkpoint.name
    if model.task == "qa":
        raise ModelError(f"{name} answers questions. Give it a question and a context.")
    if model.task is None:
        raise ModelError(
            f"{name} has no trained head for masked words, tagging, classification or the next "
            "word. Choose a model that has one."
        )
    return model.task


def _repeated(window: Window, text: str, taken: dict[int, Group]) -> list[int]:
    """Find the most repeated content word, and return the first token of each occurrence."""
    uses = defaultdict(list)
    for i, piece in enumerate(window.pieces):
        word = piece.word.cut(text)
        if (
            i not in taken
            and piece.span.start == piece.word.start
            and len(word) > 2
            and keywords(word)
        ):
            uses[word.casefold()].append(i)
    most = max(uses.values(), key=len, default=[])
    return most if len(most) > 1 else []
