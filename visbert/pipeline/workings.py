"""Opening the layers of an analysis: one recorded forward pass, fitted to the picture on the page.

The picture comes with the request, so the arrows end at the very points that are shown, whether
those were cached, saved, or turned to face an unmuted run.
"""

import base64
import zlib
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor

from visbert.core.analysis import Analysis
from visbert.core.errors import InputError, ModelError
from visbert.core.progress import Progress, silent
from visbert.core.sample import Sample
from visbert.core.window import Window
from visbert.core.workings import (
    BLOCK_PARTS,
    DECIMALS,
    MASKED,
    SHARE_DECIMALS,
    Boundary,
    Heads,
    LayerWorkings,
    Part,
    Picture,
    Ranking,
    Workings,
)
from visbert.measure import moves
from visbert.model import interventions, models, recording, tuned_lens
from visbert.model.answering import BestWindow
from visbert.model.checkpoints import Checkpoint
from visbert.model.models import Model, Pass
from visbert.model.recording import Recorder
from visbert.pipeline import muting, other_tasks

SUM_TOLERANCE = 1e-3
"""How far the sum of the parts may be from a state, as a share of that state's length."""
PICTURE_TOLERANCE = 2e-3
"""How far the recovered axes may draw a token from its point. The picture's radius is 1."""
SCORE_STEP = 0.02
"""The rounding of query-key scores. It changes an attention weight by about 1% of itself."""
_MASKED_BELOW = -1e4
"""Models mask by adding a very low number to the score."""

_PLAIN_WEIGHTS = "So it has no arrows, and sources are ranked by plain attention weights."
UNKNOWN_FAMILY = (
    f"This model is not built like BERT, RoBERTa, DistilBERT or GPT-2. {_PLAIN_WEIGHTS}"
)
NO_SUM = (
    "The parts of this model's layers do not add up to its states, because it has a further step "
    f"or runs in half precision. {_PLAIN_WEIGHTS}"
)
OTHER_PICTURE = (
    "This picture was made with other weights than the model has here, so the arrows would miss "
    "its points. Analyze the text again to see them."
)
OTHER_TEXT = "This model reads the text otherwise. Analyze the text again."


class RecordedPass(NamedTuple):
    """One forward pass, and what happened inside it."""

    model: Model
    window: Window
    forward: Pass
    recorder: Recorder
    fault: str | None
    """Why the blocks cannot be taken apart. None if their parts add up."""


def record(
    sample: Sample,
    checkpoint: Checkpoint,
    picture: Picture,
    mute: Sequence[str] = (),
    progress: Progress = silent,
    *,
    heads_of: int | None = None,
) -> RecordedPass:
    """Run the window that `picture` shows. `heads_of` is a layer whose heads are kept."""
    model, window = _model_and_window(sample, checkpoint, picture)
    window = window.muting(muting.places(sample, window, mute))
    depth = model.load(progress).config.num_hidden_layers
    if heads_of is not None and not 1 <= heads_of <= depth:
        raise InputError(f"Layer {heads_of} has no heads. Choose one from 1 to {depth}.")

    progress("Opening the layers", None)
    with model.running() as network, interventions.plain_attention(network):
        layout = recording.layout_of(network.base_model)
        recorder = Recorder(network.base_model, layout, heads_of)
        run = partial(model.run, window, head=model.task == "qa")
        with recorder.hooks():
            forward = interventions.attending(run, len(window.pieces), recorder.attend)
    if len(recorder.mean_weights) != depth:
        raise ModelError(
            f"{model.checkpoint.name} does not attend once in each layer, so its layers cannot be "
            "opened. Choose a model such as BERT, RoBERTa or GPT-2."
        )

    fault = None
    if layout is None:
        fault = UNKNOWN_FAMILY
    elif not _adds_up(recorder, forward.states):
        fault = NO_SUM
    return RecordedPass(model, window, forward, recorder, fault)


def _model_and_window(
    sample: Sample, checkpoint: Checkpoint, picture: Picture
) -> tuple[Model, Window]:
    if sample.question:
        model = models.get(checkpoint)
        windows = model.encoder.windows(sample)
    else:
        model = other_tasks.model_for(checkpoint, sample)
        windows = [other_tasks.window_for(model, sample)]
    for window in windows:
        if window.span.start == picture.start and len(window.pieces) == len(picture.fitted):
            return model, window
    raise InputError(OTHER_TEXT)


def _adds_up(recorder: Recorder, states: Tensor) -> bool:
    """Whether the recorded parts give the model's real states, in the full space."""
    if len(recorder.blocks) != len(states) - 1:
        return False
    embedded = torch.stack([*recorder.embeddings.values()]).sum(0).float().cpu()
    if embedded.shape != states[0].shape:
        return False
    shared_bias = (states[0] - embedded).mean(0)
    sums = [embedded + shared_bias]
    for before, block in zip(states[:-1], recorder.blocks, strict=True):
        sums.append(before + torch.stack(block.parts).sum(0).float().cpu())
    errors = (torch.stack(sums) - states).norm(dim=2)
    return bool((errors <= SUM_TOLERANCE * states.norm(dim=2)).all())


def picture_of(analysis: Analysis) -> Picture:
    """What the page would send of an analysis that it shows alone."""
    return Picture(
        start=analysis.window.start,
        fitted=[token.role != "special" for token in analysis.tokens],
        points=analysis.points.tolist() if analysis.projection == "pca" else None,
    )


def arrows(
    recorder: Recorder, states: Sequence[Tensor], points: Tensor, fitted: Tensor, layer: int
) -> Tensor:
    """The moves into one layer. Shape: (part, token, 2). The browser's graph traces this."""
    axes = moves.axes_of(states[layer], points[layer], fitted)
    if layer == 0:
        embeddings = [part.cpu() for part in recorder.embeddings.values()]
        return moves.embedding_arrows(axes, embeddings, fitted)
    parts = [part.cpu() for part in recorder.blocks[layer - 1].parts]
    return moves.block_arrows(axes, states[layer - 1], points[layer - 1], parts)


def checked_arrows(run: RecordedPass, picture: Picture) -> list[Tensor] | None:
    """Each layer's `arrows`, for a run whose parts add up. None if they miss the points."""
    states = run.forward.states
    lengths = [len(layer) for layer in picture.points or ()]
    if lengths != [states.shape[1]] * len(states):
        return None
    points = torch.tensor(picture.points, dtype=torch.float64)
    fitted = torch.tensor(picture.fitted)
    found = [arrows(run.recorder, [*states], points, fitted, n) for n in range(len(states))]
    steps = points.diff(dim=0, prepend=torch.zeros_like(points[:1]))
    misses = (torch.stack([layer.sum(0) for layer in found]) - steps).norm(dim=2)
    # A special token can be drawn far outside the others, and its error grows with that distance.
    allowed = PICTURE_TOLERANCE * points.norm(dim=2).clamp(min=1)
    return found if (misses <= allowed).all() else None


def workings(run: RecordedPass, picture: Picture) -> Workings:
    """All layers of a recorded pass, for all tokens."""
    recorder = run.recorder
    fitted = torch.tensor(picture.fitted)
    notice = run.fault
    found = None
    if picture.points is not None and not run.fault:
        found = checked_arrows(run, picture)
        notice = None if found else OTHER_PICTURE
    probabilities = _answer_probabilities(run)

    layers = []
    for layer in range(len(run.forward.states)):
        names = BLOCK_PARTS if layer else recorder.embeddings
        parts = []
        if found:
            for name, vectors in zip(names, _rounded(found[layer]), strict=True):
                parts.append(Part(name=name, arrows=[(dx, dy) for dx, dy in vectors]))
        by_size = None
        by_weight = None
        if layer:
            weights = recorder.mean_weights[layer - 1]
            by_weight = _ranking(weights, weights, fitted)
            if not run.fault:
                by_size = _ranking(recorder.blocks[layer - 1].arriving, weights, fitted)
        start = None
        end = None
        if probabilities is not None:
            start = Boundary(probabilities=_rounded(probabilities[layer, :, 0]))
            end = Boundary(probabilities=_rounded(probabilities[layer, :, 1]))
        layers.append(
            LayerWorkings(parts=parts, arriving=by_size, weights=by_weight, start=start, end=end)
        )
    return Workings(
        layers=layers,
        heads=recorder.heads,
        causal=not any(weights.triu(1).any() for weights in recorder.mean_weights),
        no_answer_token=_no_answer_token(run),
        notice=notice,
    )


def _rounded(values: Tensor, decimals: int = DECIMALS) -> list[Any]:
    # Adding zero turns -0.0 into 0.0.
    return (values.double().round(decimals=decimals) + 0.0).tolist()


def _ranking(sizes: Tensor, mean_weights: Tensor, fitted: Tensor) -> Ranking:
    top = moves.top_sources(sizes.float().cpu(), mean_weights.float().cpu(), fitted)
    return Ranking(
        tokens=top.tokens.tolist(),
        shares=_rounded(top.shares, SHARE_DECIMALS),
        weights=_rounded(top.weights, SHARE_DECIMALS),
        special=_rounded(top.special, SHARE_DECIMALS),
    )


def _no_answer_token(run: RecordedPass) -> int | None:
    answers = run.forward.logits is not None
    return run.window.cls if answers and run.model.checkpoint.abstains else None


def _answer_probabilities(run: RecordedPass) -> Tensor | None:
    """Through the tuned lens. Shape: (layer, token, 2). None if the model answers no questions."""
    if run.forward.logits is None:
        return None
    best = BestWindow(run.window, run.forward, answer=None, no_answer=None, windows=1)
    logits, _ = tuned_lens.layer_logits(run.model, best)
    eligible = torch.zeros(len(run.window.pieces), dtype=torch.bool)
    eligible[run.window.context] = True
    if (token := _no_answer_token(run)) is not None:
        eligible[token] = True
    return moves.answer_probabilities(logits, eligible)


def heads(run: RecordedPass, layer: int) -> Heads:
    """The heads of the layer that was recorded as `heads_of`."""
    assert run.recorder.scores is not None
    scores = run.recorder.scores.float().cpu()
    best = scores.amax(2, keepdim=True)
    steps = ((best - scores) / SCORE_STEP).round().clamp(max=MASKED - 1)
    steps = steps.masked_fill(scores <= _MASKED_BELOW, MASKED)
    # The scores do not repeat, so searching for repeats would only take time.
    packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
    packed = packer.compress(steps.numpy().astype("<u2").tobytes()) + packer.flush()
    sizes = None if run.fault else run.recorder.blocks[layer - 1].sizes
    return Heads(
        layer=layer,
        best=_rounded(best[:, :, 0]),
        step=SCORE_STEP,
        packed=base64.b64encode(packed).decode(),
        sizes=None if sizes is None else _rounded(sizes.cpu()),
    )
