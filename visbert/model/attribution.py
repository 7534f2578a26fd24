"""Attribution by muting: the few words that an answer depends on most, with their real effects.

Muting each word in turn would take a pass for each. So one gradient proposes words, and real passes
decide among them. Each word is chosen with those before it muted, since one word can stand in for
another.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import exp, log
from typing import Any, NamedTuple

import torch
from torch import Tensor

from visbert.core.analysis import FAINT_SPAN
from visbert.core.errors import ModelError
from visbert.core.interventions import Place
from visbert.core.progress import Progress, silent
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.model import answering
from visbert.model.interventions import attending, intercepted, plain_attention
from visbert.model.models import Model, logits_of

TRIES = (6, 2, 1, 1, 1)
"""How many candidates get a forward pass at each step of the greedy search."""
_RERANK_AFTER = 2
"""The gradient is taken again after this many steps. Both together cost about five passes."""
GONE = log(0.01)
"""The search stops once this much of the probability is left."""
BACK = log(0.9)
"""For a faint span, it stops once the probability has risen to this."""
_SKIPPED = 1 / 4
"""The backward pass skips this share of the blocks, the lowest, which are not worth the time."""
_SLACK = 1.02
"""Keeps the estimate finite for a word that has all of a head's attention."""


class Search(NamedTuple):
    """What a search found. All numbers are log probabilities."""

    plain: float
    """With no word muted."""
    steps: dict[Place, float]
    """The chosen words in order, each with the value once it and those before it are muted."""


class _Saliency(NamedTuple):
    """The estimates from one backward pass. Shapes: (token,)."""

    log_probability: float
    attention: Tensor
    """The log probability that is lost when each head's attention to a token goes elsewhere."""
    state: Tensor
    """The norm of the gradient at the token's hidden state in the middle layer."""


class Attribution:
    """Finds the words of a window on which the probability of an answer depends.

    The answer is a span, whose own words are left alone, or "no answer" if `span` is None.
    """

    def __init__(self, model: Model, window: Window, span: Span | None) -> None:
        self._model = model
        self._window = window
        self._span = span
        self.words = [word for word in without_punctuation(window) if not self._is_own(word)]

    def _is_own(self, word: Place) -> bool:
        return self._span is not None and word.side == "context" and word.span.overlaps(self._span)

    def log_probability(self, muted: Sequence[Place]) -> float:
        """The answer's log probability with these words muted, from one forward pass."""
        with self._model.running() as network:
            return float(self._forward(network, muted))

    def search(self, progress: Progress = silent) -> Search:
        """Choose words that lower the probability, or that raise it if it is below `FAINT_SPAN`."""
        progress("Looking for the words that matter", 0)
        saliency = self._saliency([])
        plain = saliency.log_probability
        raising = exp(plain) < FAINT_SPAN
        proposed = self._proposals(saliency, [], raising=raising)
        steps: dict[Place, float] = {}
        now = plain
        for number, tries in enumerate(TRIES):
            is_done = now > BACK if raising else now - plain < GONE
            if is_done:
                break
            muted = list(steps)
            if number == _RERANK_AFTER and muted:
                proposed = self._proposals(self._saliency(muted), muted, raising=raising)
            tried = {}
            for word in proposed[:tries]:
                progress("Muting words one by one", number / len(TRIES))
                tried[word] = self.log_probability([*muted, word])
            # Words that had the wanted effect remain candidates, the strongest first.
            helpful = _helpful(tried, now, raising=raising)
            proposed = helpful + proposed[tries:]
            if helpful:
                best = proposed.pop(0)
                now = tried[best]
                steps[best] = now
        return Search(plain, steps)

    def _proposals(self, saliency: _Saliency, muted: list[Place], *, raising: bool) -> list[Place]:
        """The words not yet muted, ranked by the gradient's estimate of their effect."""
        words = [word for word in self.words if word not in muted]
        if not words:
            return []
        tokens = [self._window.tokens_of(word) for word in words]
        effects = -saliency.attention if raising else saliency.attention
        scores = _scaled_sums(effects, tokens) + _scaled_sums(saliency.state, tokens) / 2
        return [words[at] for at in scores.argsort(descending=True, stable=True)]

    def _saliency(self, muted: list[Place]) -> _Saliency:
        with self._model.running(gradients=True) as network, plain_attention(network):
            tape = _Tape(network.config.num_hidden_layers, len(self._window.pieces))
            with intercepted(network, tape.block):
                log_probability = self._forward(network, muted)
            return tape.backward(log_probability)

    def _forward(self, network: Any, muted: Sequence[Place]) -> Tensor:
        inputs = self._model.inputs(self._window.muting(muted))
        # In single precision, a probability near 1 has no gradient left.
        logits = logits_of(network(**inputs, return_dict=True))[0].double()
        if self._span is None:
            return answering.no_answer_log_probability(self._window, logits)
        return answering.log_probability(self._window, logits, self._span)


class _Tape:
    """Records a forward pass block by block, for the gradients at its attention and its states."""

    def __init__(self, depth: int, tokens: int) -> None:
        if depth < 2:
            raise ModelError("A model of one layer cannot be explained. Choose a deeper one.")
        self._last_skipped = max(0, int(_SKIPPED * depth) - 1)
        self._middle = depth // 2 - 1
        self._tokens = tokens
        self._states: list[Tensor] = []
        self._losses: list[Tensor] = []

    def block(self, number: int, real: Callable[[], Any]) -> Any:
        with torch.set_grad_enabled(number > self._last_skipped):
            output = attending(real, self._tokens, self._attend)
        state = output if isinstance(output, Tensor) else output[0]
        if number == self._last_skipped:
            state.requires_grad_()
        self._states.append(state)
        return output

    def backward(self, log_probability: Tensor) -> _Saliency:
        # Unlike Tensor.backward(), this leaves no gradient on a caller's weights.
        ends = [self._states[self._last_skipped], self._states[self._middle]]
        _, at_middle = torch.autograd.grad(log_probability, ends)
        return _Saliency(
            log_probability=float(log_probability.detach()),
            attention=torch.stack(self._losses).sum(0),
            state=at_middle.float().norm(dim=-1).flatten().cpu(),
        )

    def _attend(self, scores: Tensor, softmax: Callable[[Tensor], Tensor]) -> Tensor:
        weights = softmax(scores)
        if scores.requires_grad:
            scores.register_hook(partial(self._add_losses, weights.detach()))
        return weights

    def _add_losses(self, weights: Tensor, gradient: Tensor) -> None:
        # The softmax saturates, so the gradient understates the effect of a large weight.
        losses = gradient / (_SLACK - weights)
        self._losses.append(losses.flatten(0, -2).sum(0).float().cpu())


def without_punctuation(window: Window) -> list[Place]:
    """The window's words, without punctuation, to which an attribution would tell nothing."""
    alphanumeric = set()
    for piece in window.pieces:
        if any(map(str.isalnum, piece.text)):
            alphanumeric.add((piece.side, *piece.word))
    return [word for word in window.words if word in alphanumeric]


def _helpful(tried: dict[Place, float], now: float, *, raising: bool) -> list[Place]:
    """The words that moved the log probability the wanted way from `now`, the strongest first."""
    gains = {word: value - now if raising else now - value for word, value in tried.items()}
    strongest_first = sorted(gains, key=gains.__getitem__, reverse=True)
    return [word for word in strongest_first if gains[word] > 0]


def _scaled_sums(values: Tensor, tokens: list[list[int]]) -> Tensor:
    """Each word's sum over its tokens, scaled so that the largest has the size 1."""
    sums = torch.tensor([float(values[own].sum()) for own in tokens]).nan_to_num(0)
    return torch.nn.functional.normalize(sums, p=torch.inf, dim=0, eps=1e-30)
