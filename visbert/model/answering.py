"""Reading answers from a span-extraction head."""

from dataclasses import dataclass

import torch
from torch import Tensor

from visbert.core import results
from visbert.core.analysis import Analysis, Answer
from visbert.core.progress import Progress, silent
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.model.models import Model, Pass

MAX_ANSWER_WORDS = 30
IMPOSSIBLE = -1e8
"""The log probability of a span that is blank, or overlaps a better one, lies below this."""


@dataclass(frozen=True)
class BestWindow:
    """The window with the best answer, and what the model made of it."""

    window: Window
    forward: Pass
    answer: Answer | None
    """None if the model has no trained head for questions."""
    no_answer: float | None
    windows: int


def word_table(window: Window) -> Tensor:
    """The first and last token within the context, start and end of each word. Shape: (word, 4)."""
    pieces = window.pieces[window.context]
    firsts = [i for i, piece in enumerate(pieces) if i == 0 or piece.word != pieces[i - 1].word]
    lasts = [i - 1 for i in firsts[1:]] + [len(pieces) - 1]
    return torch.tensor([(a, b, *pieces[a].word) for a, b in zip(firsts, lasts, strict=True)])


def best_spans(logits: Tensor, words: Tensor, count: int) -> tuple[Tensor, Tensor, Tensor]:
    """Each layer's best runs of whole words, none overlapping. The browser's graph traces this.

    Shapes: the context's logits (layer, token, 2); the spans (layer, rank, 2); their scores and
    their log probabilities (layer, rank).
    """
    # Byte-level tokenizers have tokens that are only a space; no answer begins or ends on one.
    blank = -1e9 * (words[:, 3] <= words[:, 2]).float()
    starts, ends = (logits[:, :, n].index_select(1, words[:, n]) + blank for n in (0, 1))
    runs = (torch.arange(words.shape[0])[:, None] + torch.arange(MAX_ANSWER_WORDS)).flatten()
    fitting = (runs < words.shape[0]).nonzero()[:, 0]
    first, last = fitting // MAX_ANSWER_WORDS, runs[fitting]
    scores = starts.index_select(1, first) + ends.index_select(1, last)  # (layer, span)
    tops, chosen = [], []
    for rank in range(count):
        top, best = scores.max(1, keepdim=True)
        tops.append(top)
        chosen.append(best)
        if rank + 1 < count:
            scores = scores.masked_fill((first <= last[best]) & (last >= first[best]), -torch.inf)
    top, best = torch.cat(tops, dim=1), torch.cat(chosen, dim=1)
    spans = torch.stack([words[:, 2][first[best]], words[:, 3][last[best]]], dim=2)
    return spans, top, top - logits.logsumexp(1).sum(1, keepdim=True)


def candidates(
    window: Window, context: str, logits: Tensor, count: int = 1
) -> tuple[list[tuple[Answer, ...]], list[float]]:
    """Each layer's best answers, and the score of its very best. `logits`: (layer, token, 2)."""
    spans, scores, log_probs = best_spans(logits[:, window.context], word_table(window), count)
    found = [
        tuple(
            Answer(context[start:end], start, end, round(min(1.0, torch.e**log_prob), 6))
            for rank, ((start, end), log_prob) in enumerate(zip(*layer, strict=True))
            if log_prob > IMPOSSIBLE or not rank
        )
        for layer in zip(spans.tolist(), log_probs.tolist(), strict=True)
    ]
    return found, scores[:, 0].tolist()


def log_probability(window: Window, logits: Tensor, span: Span) -> Tensor:
    """The log of P(start) x P(end) of a span. Shapes: logits (..., token, 2), result (...)."""
    inside = [i for i, p in enumerate(window.pieces[window.context]) if p.span.overlaps(span)]
    if not inside:
        return torch.full(logits.shape[:-2], -torch.inf)
    token_log_probs = logits[..., window.context, :].log_softmax(-2)
    return token_log_probs[..., inside[0], 0] + token_log_probs[..., inside[-1], 1]


def probability(window: Window, logits: Tensor, span: Span) -> Tensor:
    return log_probability(window, logits, span).exp()


class Choice:
    """Picks the best answer over a context's windows, which must be offered in order."""

    def __init__(self, model: Model, context: str) -> None:
        self._abstains, self._context = model.checkpoint.abstains, context
        self._answer: Answer | None = None
        self._score, self._null = -torch.inf, torch.inf

    def offer(self, window: Window, logits: Tensor) -> bool:
        """Whether this window has the best answer so far. Shape of `logits`: (token, 2)."""
        [[answer]], [score] = candidates(window, self._context, logits[None])
        self._null = min(self._null, float(logits[0].sum()))
        # If the span is the same, keep the earlier window, which shows more text before it.
        leads = self._answer is None or (score > self._score and answer.span != self._answer.span)
        self._score = max(self._score, score)
        self._answer = answer if leads else self._answer
        return leads

    def made(self) -> tuple[Answer, float | None]:
        """The answer, and the probability that there is none, if the model can say that."""
        assert self._answer is not None  # there is always a window
        # SQuAD 2.0's rule: abstain if pointing at the first token outscores the best span.
        no_answer = round(float(torch.tensor(self._null - self._score).sigmoid()), 6)
        return self._answer, no_answer if self._abstains else None


def window_of(model: Model, analysis: Analysis) -> Window | None:
    """The window that an analysis shows, with its muted words. None if no window matches it."""
    windows = model.encoder.windows(Sample(analysis.question, analysis.context))
    drawn = analysis.window, len(analysis.tokens)
    found = next((window for window in windows if (window.span, len(window.pieces)) == drawn), None)
    return found and found.muting(analysis.muting.words if analysis.muting else ())


def read(
    model: Model, sample: Sample, progress: Progress = silent, *, only: Window | None = None
) -> BestWindow:
    """Run every window, or `only` one, and keep the one whose best span scores highest."""
    every = model.encoder.windows(sample)
    windows = [only] if only else every
    model.load(progress)
    if model.task != "qa":
        known = sample.located().answer_span
        window = next((w for w in windows if known and w.span.holds(known)), windows[0])
        return BestWindow(window, model.run(window, head=False), None, None, len(windows))
    choice = Choice(model, sample.context)
    for number, window in enumerate(windows):
        part = f": part {number + 1} of {len(windows)}" if len(windows) > 1 else ""
        progress(f"Running the model{part}", number / len(windows) if part else None)
        forward = model.run(window)
        assert forward.logits is not None
        if choice.offer(window, forward.logits):
            best = window, forward
    return BestWindow(*best, *choice.made(), len(every))


def required(answer: Answer | None, model: str) -> Answer:
    """Return the answer, or raise ModelError if the model has no question-answering head."""
    if answer is None:
        raise results.no_head(model)
    return answer
