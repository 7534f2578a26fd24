"""The Analysis of a question on a context: tokenize, run, project, measure, label."""

from dataclasses import replace

import torch
from torch import Tensor

from visbert.core.analysis import Analysis, Layer, Projection, Scores
from visbert.core.phases import Phases, Signals
from visbert.core.progress import Progress, silent
from visbert.core.sample import Sample
from visbert.core.sentences import sentences
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.measure import cosines, fidelity, signals
from visbert.measure.geometry import Geometry
from visbert.measure.words import WordCosines
from visbert.model import answering, profiles, tuned_lens
from visbert.model.answering import BestWindow
from visbert.model.models import Model
from visbert.model.tuned_lens import LayerAnswers
from visbert.pipeline import diagnosis, find_evidence, labels, language, notices, tracing


def analyze(
    model: Model,
    whole: Sample,
    projection: Projection,
    progress: Progress,
    best: BestWindow | None = None,
) -> tuple[Analysis, Tensor]:
    """Return the analysis and its hidden states. A given `best` saves the forward pass."""
    # Tokenize, and run each window. The one with the best span is drawn.
    sample = model.encoder.fit(whole)
    best = best or answering.read(model, sample, progress)
    window = best.window
    states = best.forward.states

    # Project each layer to two dimensions.
    geometry = Geometry(states, [piece.side != "special" for piece in window.pieces])
    layers = fidelity.layers(geometry, projection, progress)

    # Measure in the full space: the phases' signals, the words' cosines, each layer's answer.
    layers = _with_signals(layers, model, sample, best, geometry)
    word_cosines = WordCosines(geometry, window.pieces)
    lens = tuned_lens.read(model, best, sample.context) if best.answer else None

    # Label the tokens, the answer and the layers.
    analysis = _labelled(model, whole, sample, best, lens)
    phases = _phases(model, layers)
    analysis = replace(
        analysis,
        projection=projection,
        phases=phases,
        layers=_labelled_layers(layers, phases, lens),
        cosines=cosines.packed(word_cosines, len(layers)),
        paths=tracing.trace(analysis.sample, window, lens) if lens else None,
    )
    return find_evidence.added(analysis, geometry, word_cosines, window), states


def undrawn(model: Model, whole: Sample, progress: Progress = silent) -> Analysis:
    """Analyse a question for a results table: its answer and diagnosis, but no layers."""
    sample = model.encoder.fit(whole)
    best = answering.read(model, sample, progress)
    lens = tuned_lens.read(model, best, sample.context) if best.answer else None
    return _labelled(model, whole, sample, best, lens)


def _with_signals(
    layers: list[Layer], model: Model, sample: Sample, best: BestWindow, geometry: Geometry
) -> list[Layer]:
    """The signals follow the best span even if the model abstains, as their usual ranges do."""
    best_span = best.answer.span if best.answer else Span(0, 0)
    text = signals.text_tensors(best.window, _sentences_in(best.window, sample))
    word_vectors = model.word_vectors(best.window)
    curves, closeness = signals.measure(geometry, text, torch.tensor(best_span), word_vectors)
    measured = []
    for layer, values, close in zip(layers, _rounded(curves), _rounded(closeness), strict=True):
        measured.append(replace(layer, signals=Signals(*values), closeness=close))
    return measured


def _labelled(
    model: Model, whole: Sample, fitted: Sample, best: BestWindow, lens: LayerAnswers | None
) -> Analysis:
    """All of an analysis but its layers. `fitted` is `whole`, cut to fit the model."""
    sample = fitted.located(best.answer.span if best.answer else None)
    facts = sample.facts or ()
    said = None if best.abstained else best.answer
    foreign = language.notices(sample, model.checkpoint.languages)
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
        window=best.window.span,
        facts=facts,
        sentences=_sentences_in(best.window, sample),
        notices=(*foreign, *notices.of_question(whole, sample, best)),
        groups=labels.legend(len(facts), answered=said is not None),
        tokens=labels.tokens(best.window, said, facts),
        layers=(),
    )
    if not (best.answer and lens):
        return analysis
    answer = lens.candidates[-1][0]
    analysis = replace(
        analysis,
        answer=answer,
        no_answer=best.no_answer,
        scores=Scores(*_rounded(lens.logits[-1].T)),
        verdict=sample.verdict(answer.text, answer.span, best.no_answer),
        readout=lens.head,
        settled=lens.settled,
    )
    if foreign:
        return analysis
    return replace(analysis, diagnosis=diagnosis.diagnose(analysis, len(lens.logits) - 1))


def _phases(model: Model, layers: list[Layer]) -> Phases:
    """The model's table of phases, with those marked that are weak on this text."""
    curves = list(zip(*(layer.signals for layer in layers), strict=True))
    return profiles.table(model.revision, len(layers) - 1).on(curves)


def _labelled_layers(
    layers: list[Layer], phases: Phases, lens: LayerAnswers | None
) -> tuple[Layer, ...]:
    labelled = []
    for number, phase in enumerate(phases.by_layer()):
        layer = replace(layers[number], phase=phase)
        if lens:
            candidates = lens.candidates[number]
            layer = replace(layer, candidates=candidates, no_answer=lens.no_answer[number])
        labelled.append(layer)
    return tuple(labelled)


def _sentences_in(window: Window, sample: Sample) -> tuple[Span, ...]:
    return tuple(filter(window.span.overlaps, sentences(sample.context)))


def _rounded(table: Tensor) -> list[tuple[float, ...]]:
    rounded = table.double().nan_to_num(0).round(decimals=4) + 0.0  # no negative zero
    return [tuple(row) for row in rounded.tolist()]
