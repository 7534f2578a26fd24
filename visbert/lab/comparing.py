"""Two analyses side by side: before and after an edit, or one input through two models."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

import numpy as np
import torch
from torch import Tensor

from visbert import pipeline
from visbert.core.analysis import Analysis
from visbert.core.comparison import Comparison, Step
from visbert.core.errors import InputError
from visbert.core.interventions import Patching, Place
from visbert.core.progress import Progress, silent
from visbert.core.schema import Points
from visbert.core.text import Span
from visbert.lab import patching
from visbert.lab.edits import Edit
from visbert.lab.trial import Original, Side, Trial, agreement
from visbert.measure import framing, projection
from visbert.measure.geometry import Geometry
from visbert.model import answering, checkpoints, interventions, models
from visbert.model.models import Model

_OWN_AXES = "Each picture has axes of its own, and the second is only turned to face the first."
_ONE_MODEL = "Patching needs one model on both sides. Compare two texts with the same model."
_SIDES = ("question", "context")


def compare(
    first: Side, second: Side, progress: Progress = silent, *, cause: bool | None = False
) -> Comparison:
    """`cause=True` adds activation patching and the `cause` curve, at a few passes per layer.

    `cause=None` adds them only where they apply, and raises no error where they do not.
    """
    before, old_states = pipeline.compute(first.sample, first.checkpoint, progress)
    progress("Matching the two texts", None)
    # A data set's text may have been cut to fit the model. That cut must not count as an edit.
    unedited = first.sample.context == second.sample.context != before.context
    fitted = replace(second.sample, context=before.context, answer_span=None, facts=None)
    trial = Trial(Original.of(before), fitted if unedited else second.sample)
    edited = second.sample if unedited else trial.sample
    after, new_states = pipeline.compute(edited, second.checkpoint, progress)
    progress("Matching the two texts", None)
    one_model = first.checkpoint == second.checkpoint
    comparison = _paired(before, after, (old_states, new_states), trial, one_model=one_model)
    if cause is False or (cause is None and not one_model):
        return comparison
    if not one_model:
        raise InputError(_ONE_MODEL)
    model = models.get(second.checkpoint)
    curve = _cause(model, comparison, after.known_span or trial.true_span(after.answer), progress)
    try:
        patches = patching.patch(model, before, after, comparison.twins, progress)
    except patching.NothingToPatch as reason:
        if cause and not curve:
            raise
        notices = (*comparison.notices, *[str(reason)] * bool(cause))
        return replace(comparison, cause=curve, notices=notices)
    return replace(comparison, cause=curve, patching=patches)


def patched(before: Analysis, after: Analysis) -> Patching:
    if (before.model, before.revision) != (after.model, after.revision):
        raise InputError(_ONE_MODEL)
    if not (model := _model(before)):
        raise InputError(
            f"Patching runs {before.model} again, and cannot find those weights by that name. "
            "Save it to a folder, and analyze both texts with that folder as the model."
        )
    edits = {side: Edit(getattr(before, side), getattr(after, side)) for side in _SIDES}
    return patching.patch(model, before, after, _twins(before, after, edits))


def of_analyses(before: Analysis, after: Analysis) -> Comparison:
    edited = replace(Original.of(after).sample, answer_span=None, facts=None)
    trial = Trial(Original.of(before), edited)
    after = _regraded(after, trial)
    # A loaded model has no revision. If it read the same text twice, it was changed in between.
    is_edit = (before.question, before.context) != (after.question, after.context)
    named_alike = (before.model, before.revision) == (after.model, after.revision)
    one_model = named_alike and (is_edit or bool(before.revision))
    both_pca = before.projection == after.projection == "pca"
    old = _states(before) if both_pca else None
    new = None if old is None else _states(after)
    if old is not None and new is not None:
        return _paired(before, after, (old, new), trial, one_model=one_model)
    comparison = _paired(before, after, None, trial, one_model=one_model)
    return replace(comparison, notices=(*comparison.notices, _OWN_AXES))


def _regraded(after: Analysis, trial: Trial) -> Analysis:
    """Grade again: alone, `after` may have located the true "Virginia" in "West Virginia"."""
    gold, answer = trial.sample, after.answer
    if not answer or after.verdict == "right" or gold.answer_span in (None, after.known_span):
        return after
    verdict = gold.verdict(answer.text, answer.span, after.no_answer)
    return replace(after, known_span=gold.answer_span, verdict=verdict, diagnosis=(), paths=None)


def _model(analysis: Analysis) -> Model | None:
    """Return the analysis's model, or None if its name no longer leads to the same weights."""
    with suppress(InputError):
        model = models.get(checkpoints.resolve(analysis.model)) if analysis.revision else None
        if model and model.revision == analysis.revision:
            return model
    return None


def _states(analysis: Analysis) -> Tensor | None:
    with suppress(InputError):
        if (model := _model(analysis)) and (window := answering.window_of(model, analysis)):
            return model.run(window, head=False).states
    return None


def _paired(
    before: Analysis,
    after: Analysis,
    states: tuple[Tensor, Tensor] | None,
    trial: Trial,
    *,
    one_model: bool,
) -> Comparison:
    same_text = trial.gold.context == after.context  # a second model may have cut it otherwise
    edits: dict[Literal["question", "context"], Edit] = {
        "question": Edit(before.question, after.question),
        "context": trial.edit if same_text else Edit(before.context, after.context),
    }
    twins = _twins(before, after, edits)
    steps = _steps(before, after, states, twins, one_model=one_model)
    true_span = after.known_span or trial.true_span(after.answer)
    said = after.answer, after.no_answer
    judgement, facts = trial.judge(*said), trial.facts(*said)
    if not one_model and before.answer and after.answer:
        judgement, facts = agreement(before.answer, after.answer), None
    return Comparison(
        before=before,
        after=after,
        verdict=judgement.verdict,
        condition=judgement.condition,
        notices=tuple(filter(None, [facts, judgement.notice])),
        twins=twins,
        removed=tuple(Place(side, *span) for side, e in edits.items() for span in e.removed),
        added=tuple(Place(side, *span) for side, e in edits.items() for span in e.added),
        steps=tuple(_with_closeness(steps, after, true_span, edits["context"].added)),
    )


def _side(role: str) -> str:
    return role if role in ("question", "special") else "context"


def _twins(
    before: Analysis, after: Analysis, edits: dict[Any, Edit]
) -> tuple[tuple[int, int], ...]:
    """Pair the tokens of both runs that begin at the same character of an unchanged word."""
    starts: dict[tuple[str, int], list[int]] = {}
    for j, token in enumerate(after.tokens):
        if token.text:
            starts.setdefault((_side(token.role), token.start), []).append(j)
    twins = []
    for i, token in enumerate(before.tokens):
        if (side := _side(token.role)) != "special":
            place = edits[side].moved(Span(token.start, token.end))
            if place and (free := starts.get((side, place.start))):
                twins.append((i, free.pop(0)))
    return tuple(twins)


def _steps(
    before: Analysis,
    after: Analysis,
    states: tuple[Tensor, Tensor] | None,
    twins: tuple[tuple[int, int], ...],
    *,
    one_model: bool,
) -> list[Step]:
    masks = [[token.role != "special" for token in a.tokens] for a in (before, after)]
    depths = [len(a.layers) - 1 for a in (before, after)]
    layers = [[round(n * depth / max(depths)) for n in range(max(depths) + 1)] for depth in depths]
    old, new = [i for i, _ in twins], [j for _, j in twins]
    if one_model and states:
        # One PCA of both runs gives them the same axes and scale, so any movement is real.
        joint = projection.project(Geometry(torch.cat(states, dim=1), masks[0] + masks[1]))
        left, right = joint[:, : len(masks[0])], joint[:, len(masks[0]) :]
    else:
        left = before.points[layers[0]]
        right = np.stack(
            [
                _aligned_to(a, b, old, new)
                for a, b in zip(left, after.points[layers[1]], strict=True)
            ]
        )
    drift: list[float | None] = [None] * len(left)
    if states and len(twins) > 2:
        a, b = states[0][:, old][layers[0]], states[1][:, new][layers[1]]
        drift = [
            *(_drift(a, b, one_model=one_model).double().clamp(0, 2).round(decimals=4).tolist())
        ]
    return [
        Step((layers[0][n], layers[1][n]), (left[n], right[n]), drift[n], None, None)
        for n in range(len(left))
    ]


def _aligned_to(target: Points, points: Points, old: list[int], new: list[int]) -> Points:
    """Without shared axes, the second picture is only rotated or reflected to fit the first."""
    return framing.tidy(points @ framing.procrustes(points[new], target[old])) if old else points


def _drift(a: Tensor, b: Tensor, *, one_model: bool) -> Tensor:
    """How far the paired tokens' states differ. Shapes: (step, twin, hidden) to (step,).

    In one model it is their mean cosine distance. Across two it is one minus the correlation
    of the similarities among them, which needs no shared space.
    """
    if one_model:
        centre = a.mean(1, keepdim=True)
        return 1 - torch.cosine_similarity(a - centre, b - centre, dim=2).mean(1)
    pairs = torch.ones(a.shape[1], a.shape[1], dtype=torch.bool).triu(1)
    x, y = (Geometry(states, [True] * a.shape[1]).similarity[:, pairs] for states in (a, b))
    return 1 - torch.cosine_similarity(x - x.mean(1, True), y - y.mean(1, True))


def _with_closeness(
    steps: list[Step], after: Analysis, true_span: Span | None, added: list[Span]
) -> list[Step]:
    facts = [*after.facts, *filter(None, [true_span])]
    true = [n for n, s in enumerate(after.sentences) if any(map(s.overlaps, facts))]
    false = [
        n for n, s in enumerate(after.sentences) if any(map(s.overlaps, added)) and n not in true
    ]

    def closest(step: Step, sentences: list[int]) -> float | None:
        return max((after.layers[step.layers[1]].closeness[n] for n in sentences), default=None)

    return [replace(s, fact=closest(s, true), distractor=closest(s, false)) for s in steps]


def _cause(
    model: Model, comparison: Comparison, true_span: Span | None, progress: Progress
) -> tuple[float, ...] | None:
    """The true answer's probability as the added tokens are masked from each layer on.

    It is None unless both the added text and the true answer are in the drawn window.
    """
    after = comparison.after
    answering.required(after.answer, after.model)
    window = answering.window_of(model, after)
    assert window  # this model has just read it
    added = [
        i
        for i, piece in enumerate(window.pieces)
        if any(c.side == piece.side and piece.span.overlaps(c.span) for c in comparison.added)
    ]
    if not added or true_span is None or not window.span.holds(true_span):
        return None
    logits = interventions.muted_from_each_layer(model, model.inputs(window), added, progress)
    return tuple(
        answering.probability(window, logits, true_span).double().round(decimals=4).tolist()
    )
