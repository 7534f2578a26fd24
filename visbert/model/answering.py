"""Reading answers from a span-extraction head."""

import math
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from visbert.core import results
from visbert.core.analysis import Analysis, Answer
from visbert.core.answers import MAX_ANSWER_WORDS, abstains
from visbert.core.progress import Progress, silent
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.model.models import Model, Pass

IMPOSSIBLE = -1e8
"""The log probability of a span that is blank, or overlaps a better one, lies below this."""
_ROUNDING = 1e-4
"""Two probabilities this close are the same, as stored logits have four decimals."""
_FIRST_TOKEN, _LAST_TOKEN, _START, _END, _COUNTS = range(5)
"""The columns of `word_table`."""


@dataclass(frozen=True)
class BestWindow:
    """The window with the best span, and what the model made of it."""

    window: Window
    forward: Pass
    answer: Answer | None
    """The best span, even if the model abstains. None if it has no head for questions."""
    no_answer: float | None
    windows: int

    @property
    def abstained(self) -> bool:
        """Whether the model says that there is no answer."""
        return abstains(self.no_answer)


class Spans(NamedTuple):
    """Each layer's best spans, the best first."""

    spans: Tensor
    """Their first character, and the one after their last. Shape: (layer, rank, 2)."""
    scores: Tensor
    """The start logit plus the end logit. Shape: (layer, rank)."""
    log_probabilities: Tensor
    """Shape: (layer, rank)."""


def word_table(window: Window) -> Tensor:
    """A row for each word or mark of the context. Shape: (word, 5).

    The columns are its first and last token within the context, its start and end in the text,
    and 1 if it counts towards an answer's length, as punctuation does not.
    """
    rows = []
    first = 0
    for word, run in groupby(window.pieces[window.context], lambda piece: piece.word):
        texts = [piece.text for piece in run]
        counts = any(map(str.isalnum, "".join(texts)))
        rows.append((first, first + len(texts) - 1, *word, int(counts)))
        first += len(texts)
    return torch.from_numpy(np.array(rows, dtype=np.int64))  # several times quicker than tensor()


def _word_logits(logits: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
    """Each word's start logit and end logit. Shapes: (layer, token, 2) to (layer, word)."""
    # Byte-level tokenizers have tokens that are only a space; no answer begins or ends on one.
    blank = -1e9 * (words[:, _END] <= words[:, _START]).float()
    starts = logits[:, :, 0].index_select(1, words[:, _FIRST_TOKEN])
    ends = logits[:, :, 1].index_select(1, words[:, _LAST_TOKEN])
    return starts + blank, ends + blank


def _runs(words: Tensor) -> tuple[Tensor, Tensor]:
    """The first and the last word of every run that is short enough to be an answer."""
    places = torch.arange(words.shape[0])
    counted_through = words[:, _COUNTS].cumsum(0)
    counted_before = counted_through - words[:, _COUNTS]
    lengths = counted_through - counted_before[:, None]  # (first, last)
    runs = ((places[:, None] <= places) & (lengths <= MAX_ANSWER_WORDS)).nonzero()
    return runs[:, 0].contiguous(), runs[:, 1].contiguous()


def best_spans(logits: Tensor, words: Tensor, count: int) -> Spans:
    """Each layer's best runs of whole words, none overlapping. The browser's graph traces this.

    `logits` are those of the context's tokens, with the shape (layer, token, 2).
    """
    starts, ends = _word_logits(logits, words)
    first, last = _runs(words)
    scores = starts.index_select(1, first) + ends.index_select(1, last)  # (layer, run)
    top_scores = []
    top_runs = []
    for rank in range(count):
        score, run = scores.max(1, keepdim=True)
        top_scores.append(score)
        top_runs.append(run)
        if rank + 1 < count:
            overlapping = (first <= last[run]) & (last >= first[run])
            scores = scores.masked_fill(overlapping, -torch.inf)
    best = torch.cat(top_runs, dim=1)
    best_scores = torch.cat(top_scores, dim=1)
    spans = torch.stack([words[:, _START][first[best]], words[:, _END][last[best]]], dim=2)
    return Spans(spans, best_scores, best_scores - logits.logsumexp(1).sum(1, keepdim=True))


def candidates(
    window: Window, context: str, logits: Tensor, count: int = 1
) -> tuple[list[tuple[Answer, ...]], list[float]]:
    """Each layer's best spans, and the score of its very best. `logits`: (layer, token, 2)."""
    best = best_spans(logits[:, window.context], word_table(window), count)
    layers = []
    for spans, log_probs in zip(best.spans.tolist(), best.log_probabilities.tolist(), strict=True):
        answers: list[Answer] = []
        for (start, end), log_prob in zip(spans, log_probs, strict=True):
            if log_prob > IMPOSSIBLE or not answers:
                share = round(min(1.0, math.exp(log_prob)), 6)
                answers.append(Answer(context[start:end], start, end, share))
        layers.append(tuple(answers))
    return layers, best.scores[:, 0].tolist()


def overlong_words(window: Window, logits: Tensor) -> int | None:
    """The length of a span that has most of the probability but is too long to be an answer.

    None if there is no such span. Shape of `logits`: (token, 2).
    """
    words = word_table(window)
    starts, ends = _word_logits(logits[None, window.context].log_softmax(1), words)
    if (starts.max() + ends.max()).exp() <= 0.5:
        return None
    length = int(words[int(starts.argmax()) : int(ends.argmax()) + 1, _COUNTS].sum())
    return length if length > MAX_ANSWER_WORDS else None


def log_probability(window: Window, logits: Tensor, span: Span) -> Tensor:
    """The log of P(start) x P(end) of a span. Shapes: logits (..., token, 2), result (...)."""
    pieces = window.pieces[window.context]
    inside = [at for at, piece in enumerate(pieces) if piece.span.overlaps(span)]
    if not inside:
        return torch.full(logits.shape[:-2], -torch.inf)
    token_log_probs = logits[..., window.context, :].log_softmax(-2)
    return token_log_probs[..., inside[0], 0] + token_log_probs[..., inside[-1], 1]


def probability(window: Window, logits: Tensor, span: Span) -> Tensor:
    """P(start) x P(end) of a span. Shapes: logits (..., token, 2), result (...)."""
    return log_probability(window, logits, span).exp()


def null_score(window: Window, logits: Tensor) -> Tensor:
    """The score of pointing at [CLS]. Shapes: logits (..., token, 2), result (...)."""
    return logits[..., window.cls, :].sum(-1)


def no_answer_probability(null: float, best: float) -> float:
    """SQuAD 2.0's rule: a model abstains if pointing at [CLS] outscores its best span."""
    return round(float(torch.tensor(null - best).sigmoid()), 6)


def no_answer_log_probability(window: Window, logits: Tensor) -> Tensor:
    """The log probability that a window has no answer. Shape of `logits`: (token, 2)."""
    null = null_score(window, logits).clamp(max=window.null_elsewhere)
    return torch.nn.functional.logsigmoid(null - _best_score(window, logits))


def _best_score(window: Window, logits: Tensor) -> Tensor:
    return best_spans(logits[None, window.context], word_table(window), 1).scores[0, 0]


def _within_context(window: Window, logits: Tensor, no_answer: float | None) -> Window:
    """The window with `null_elsewhere`, which follows from the whole context's `no_answer`."""
    if no_answer is None:
        return window
    best = float(_best_score(window, logits))
    if no_answer_probability(float(null_score(window, logits)), best) - no_answer < _ROUNDING:
        return window
    margin = torch.tensor(no_answer, dtype=torch.float64).logit(eps=1e-7)
    return replace(window, null_elsewhere=best + float(margin))


class Choice:
    """Picks the best span over a context's windows, which must be offered in order."""

    def __init__(self, model: Model, context: str) -> None:
        self._can_abstain = model.checkpoint.abstains
        self._context = context
        self._answer: Answer | None = None
        self._score = -math.inf
        self._null = math.inf

    def offer(self, window: Window, logits: Tensor) -> bool:
        """Whether this window has the best span so far. Shape of `logits`: (token, 2)."""
        [[answer]], [score] = candidates(window, self._context, logits[None])
        # If the span is the same, keep the earlier window, which shows more text before it.
        leads = self._answer is None or (score > self._score and answer.span != self._answer.span)
        if leads:
            self._answer = answer
        self._score = max(self._score, score)
        self._null = min(self._null, float(null_score(window, logits)), window.null_elsewhere)
        return leads

    def made(self) -> tuple[Answer, float | None]:
        """The best span, and the probability that there is no answer, if the model can say that."""
        assert self._answer is not None  # there is always a window
        if not self._can_abstain:
            return self._answer, None
        return self._answer, no_answer_probability(self._null, self._score)


def window_of(model: Model, analysis: Analysis) -> Window | None:
    """The window that an analysis shows, with its muted words. None if no window matches it."""
    for window in model.encoder.windows(Sample(analysis.question, analysis.context)):
        if window.span == analysis.window and len(window.pieces) == len(analysis.tokens):
            break
    else:
        return None
    if analysis.scores:
        window = _within_context(window, torch.tensor(analysis.scores).T, analysis.no_answer)
    return window.muting(analysis.muting.words if analysis.muting else ())


def read(
    model: Model, sample: Sample, progress: Progress = silent, *, only: Window | None = None
) -> BestWindow:
    """Run every window, or `only` one, and keep the one whose best span scores highest."""
    every = model.encoder.windows(sample)
    windows = [only] if only else every
    model.load(progress)
    if model.task != "qa":
        return _without_head(model, sample, windows)
    choice = Choice(model, sample.context)
    for number, window in enumerate(windows):
        if len(windows) > 1:
            part = f"part {number + 1} of {len(windows)}"
            progress(f"Running the model: {part}", number / len(windows))
        else:
            progress("Running the model", None)
        forward = model.run(window)
        assert forward.logits is not None
        if choice.offer(window, forward.logits):
            best_window = window
            best_forward = forward
    answer, no_answer = choice.made()
    if len(windows) > 1 and best_forward.logits is not None:
        best_window = _within_context(best_window, best_forward.logits, no_answer)
    return BestWindow(best_window, best_forward, answer, no_answer, len(every))


def _without_head(model: Model, sample: Sample, windows: list[Window]) -> BestWindow:
    """With no prediction to go by, run the window that holds the known answer, or the first."""
    known = sample.located().answer_span
    holding = [window for window in windows if known and window.span.holds(known)]
    window = (holding or windows)[0]
    forward = model.run(window, head=False)
    return BestWindow(window, forward, answer=None, no_answer=None, windows=len(windows))


def required(answer: Answer | None, model: str) -> Answer:
    """Return the answer, or raise ModelError if the model has no question-answering head."""
    if answer is None:
        raise results.no_head(model)
    return answer
