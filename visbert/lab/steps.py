"""The stops of a comparison's slider: both pictures, and how far the matched tokens drifted."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from visbert.core.analysis import Analysis
from visbert.core.comparison import Step
from visbert.core.schema import Points
from visbert.core.text import Span
from visbert.lab.twins import Twins
from visbert.measure import framing, projection
from visbert.measure.geometry import Geometry


class States(NamedTuple):
    """The hidden states of both runs. Shapes: (layer, token, hidden)."""

    before: Tensor
    after: Tensor


def steps(
    before: Analysis, after: Analysis, states: States | None, twins: Twins, *, one_model: bool
) -> list[Step]:
    """A step for each layer of the deeper model. Without `states` there is no drift."""
    count = max(len(before.layers), len(after.layers))
    old_layers = _stretched(before, count)
    new_layers = _stretched(after, count)
    old_tokens = [old for old, _ in twins]
    new_tokens = [new for _, new in twins]

    if one_model and states:
        left, right = _on_shared_axes(before, after, states)
    else:
        left = before.points[old_layers]
        right = _facing(left, after.points[new_layers], old_tokens, new_tokens)

    drifts: list[float | None] = [None] * count
    if states and len(twins) > 2:
        measure = drift if one_model else _drift_across_models
        distances = measure(
            states.before[old_layers][:, old_tokens], states.after[new_layers][:, new_tokens]
        )
        drifts = distances.double().clamp(0, 2).round(decimals=4).tolist()

    return [
        Step(
            layers=(old_layers[number], new_layers[number]),
            points=(left[number], right[number]),
            drift=drifts[number],
            fact=None,
            distractor=None,
        )
        for number in range(count)
    ]


def _stretched(analysis: Analysis, count: int) -> list[int]:
    """The layer to show at each of `count` steps."""
    depth = len(analysis.layers) - 1
    return [round(step * depth / (count - 1)) for step in range(count)]


def _on_shared_axes(before: Analysis, after: Analysis, states: States) -> tuple[Points, Points]:
    """One PCA of both runs gives them the same axes and scale, so any movement is real."""
    fitted = [token.role != "special" for token in (*before.tokens, *after.tokens)]
    joint = projection.project(Geometry(torch.cat(states, dim=1), fitted))
    split = len(before.tokens)
    return joint[:, :split], joint[:, split:]


def _facing(targets: Points, layers: Points, old: list[int], new: list[int]) -> Points:
    """Without shared axes, each second picture is only rotated or reflected to fit the first."""
    if not old:
        return layers
    turned = [
        framing.tidy(points @ framing.procrustes(points[new], target[old]))
        for target, points in zip(targets, layers, strict=True)
    ]
    return np.stack(turned)


def drift(before: Tensor, after: Tensor) -> Tensor:
    """The twins' mean cosine distance in one model. Shapes: (step, twin, hidden) to (step,)."""
    centre = before.mean(1, keepdim=True)
    return 1 - torch.cosine_similarity(before - centre, after - centre, dim=2).mean(1)


def _drift_across_models(before: Tensor, after: Tensor) -> Tensor:
    """One minus the correlation of the similarities among the twins. It needs no shared space."""
    return 1 - torch.cosine_similarity(_centred_similarities(before), _centred_similarities(after))


def _centred_similarities(states: Tensor) -> Tensor:
    """Shapes: (step, twin, hidden) to (step, pair of twins)."""
    count = states.shape[1]
    pairs = torch.ones(count, count, dtype=torch.bool).triu(1)
    similarities = Geometry(states, [True] * count).similarity[:, pairs]
    return similarities - similarities.mean(1, keepdim=True)


def with_closeness(
    steps: list[Step], after: Analysis, true_span: Span | None, added: list[Span]
) -> list[Step]:
    """Add the question's closeness to the true fact, and to the added text."""
    facts = [*after.facts, true_span] if true_span else after.facts
    true: list[int] = []
    false: list[int] = []
    for number, sentence in enumerate(after.sentences):
        if any(sentence.overlaps(fact) for fact in facts):
            true.append(number)
        elif any(sentence.overlaps(change) for change in added):
            false.append(number)

    def closest(step: Step, sentences: list[int]) -> float | None:
        closeness = after.layers[step.layers[1]].closeness
        return max((closeness[number] for number in sentences), default=None)

    return [
        replace(step, fact=closest(step, true), distractor=closest(step, false)) for step in steps
    ]
