"""The Analysis of a question on a context."""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from visbert.core.analysis import Analysis, Answer, Group, Layer, Projection, Role, Token
from visbert.core.palette import hop_style
from visbert.core.phases import Signals
from visbert.core.progress import Progress, silent
from visbert.core.sample import Sample
from visbert.core.sentences import sentences
from visbert.core.text import Span
from visbert.core.window import Piece
from visbert.measure import cosines, fidelity
from visbert.measure.geometry import Geometry
from visbert.measure.signals import marked, measure
from visbert.measure.words import Likeness
from visbert.model import answering, profiles, tuned_lens
from visbert.model.answering import BestWindow
from visbert.model.models import Model
from visbert.pipeline import diagnosis, find_evidence, language, notices, tracing

_MEASURED = ("phase", "signals", "candidates", "closeness")
_BLANK = Layer(
    points=np.empty((0, 2)),
    variance_kept=None,
    neighbours_kept=0.0,
    neighbours=np.empty((0, 0), np.int64),
    clusters=np.empty(0, np.int64),
)


def analyze(
    model: Model,
    whole: Sample,
    projection: Projection,
    progress: Progress,
    reading: BestWindow | None = None,
) -> tuple[Analysis, Tensor]:
    """Return the analysis and its hidden states. A given `reading` saves the forward pass."""
    analysis, sample, reading, geometry, logits = _measured(model, whole, progress, reading)
    window, likeness = reading.window, Likeness(geometry, reading.window.pieces)
    pairs = zip(fidelity.layers(geometry, projection, progress), analysis.layers, strict=True)
    analysis = replace(
        analysis,
        projection=projection,
        paths=None if logits is None else tracing.trace(sample, window, logits),
        cosines=cosines.packed(likeness, len(analysis.layers)),
        layers=tuple(
            replace(drawn, **{name: getattr(layer, name) for name in _MEASURED})
            for drawn, layer in pairs
        ),
    )
    return find_evidence.added(analysis, geometry, likeness, window), reading.forward.states


def undrawn(model: Model, whole: Sample, progress: Progress = silent) -> Analysis:
    """Analyse a question for a results table: the answer, diagnosis and phases, but no points."""
    return _measured(model, whole, progress)[0]


def _measured(
    model: Model, whole: Sample, progress: Progress, reading: BestWindow | None = None
) -> tuple[Analysis, Sample, BestWindow, Geometry, Tensor | None]:
    """Compute everything except the projection. The last item returned is each layer's logits."""
    sample = model.encoder.fit(whole)
    reading = reading or answering.read(model, sample, progress)
    sample = sample.located(reading.answer.span if reading.answer else None)
    window, answer, facts = reading.window, reading.answer, sample.facts or ()
    tokens = tuple(
        _token(piece, answer.span if answer else Span(0, 0), facts) for piece in window.pieces
    )
    geometry = Geometry(reading.forward.states, [token.role != "special" for token in tokens])

    drawn = tuple(span for span in sentences(sample.context) if span.overlaps(window.span))
    predicted = torch.tensor(answer.span if answer else Span(0, 0))
    curves, closeness = measure(
        geometry, marked(window, drawn), predicted, model.word_vectors(window)
    )
    signals = list(map(Signals._make, _rounded(curves)))

    candidates: list[tuple[Answer, ...]] = [()] * len(signals)
    head = chance = logits = None
    foreign = language.notices(sample, model.checkpoint.languages)
    if answer:
        logits, head = tuned_lens.layer_logits(model, reading)
        candidates, _ = answering.candidates(window, sample.context, logits, tuned_lens.CANDIDATES)
        answer = candidates[-1][0]
        support = answering.probability(window, logits, answer.span)
        chance = tuned_lens.chance(
            model, tuned_lens.features(candidates, reading.no_answer, support)
        )

    phases = profiles.table(model.revision, len(signals) - 1).on(list(zip(*signals, strict=True)))
    rows = zip(phases.by_layer(), signals, candidates, _rounded(closeness), strict=True)
    analysis = Analysis(
        model=model.checkpoint.name,
        revision=model.revision,
        projection="pca",
        question=sample.question,
        context=sample.context,
        known_answer=sample.answer,
        also_accepted=sample.answers[1:],
        unanswerable=sample.unanswerable,
        known_span=sample.answer_span,
        window=window.span,
        facts=facts,
        sentences=drawn,
        answer=answer,
        no_answer=reading.no_answer,
        verdict=sample.verdict(answer.text, answer.span, reading.no_answer) if answer else None,
        chance=None if foreign else chance,
        readout=head,
        settled=tuned_lens.settled(candidates) if answer else None,
        phases=phases,
        notices=(*foreign, *notices.of_question(whole, sample, reading)),
        groups=_groups(len(facts)),
        tokens=tokens,
        layers=tuple(
            replace(_BLANK, phase=phase, signals=values, candidates=leading, closeness=close)
            for phase, values, leading, close in rows
        ),
    )
    found = () if foreign else diagnosis.diagnose(analysis)
    return replace(analysis, diagnosis=found), sample, reading, geometry, logits


def _rounded(table: Tensor) -> list[tuple[float, ...]]:
    return list(map(tuple, (table.double().nan_to_num(0).round(decimals=4) + 0.0).tolist()))


def _fact_group(hop: int) -> str:
    return "fact" if hop == 1 else f"fact{hop}"


def _groups(hops: int) -> tuple[Group, ...]:
    facts = [
        Group(_fact_group(hop), f"Fact {hop}" if hops > 1 else "Supporting fact", hop_style(hop))
        for hop in range(1, hops + 1)
    ]
    return (
        Group("question", "Question", "question"),
        *facts,
        Group("context", "Context", "context"),
        Group("answer", "Predicted answer", "answer"),
        Group("special", "Special tokens", "special"),
    )


def _token(piece: Piece, predicted: Span, facts: tuple[Span, ...]) -> Token:
    role: Role = piece.side
    group: str = role
    if piece.side == "context":
        hop = next((hop for hop, fact in enumerate(facts, 1) if fact.overlaps(piece.span)), None)
        if predicted.overlaps(piece.span):
            role = group = "answer"
        elif hop:
            role, group = "fact", _fact_group(hop)
    return Token(piece.text, *piece.span, role, group, piece.word)
