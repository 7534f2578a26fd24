"""Why this answer: the words that a span leans on, and the layers that take in the question."""

from dataclasses import replace
from math import exp

from visbert.core.analysis import HEAVIEST_WORDS, Analysis, Answer, Why, WordWeight
from visbert.core.errors import InputError
from visbert.core.progress import Progress
from visbert.core.sample import Sample
from visbert.core.text import Span, stripped
from visbert.core.window import Window
from visbert.model import answering, cutting
from visbert.model.models import Model
from visbert.model.reliance import Reliance, heaviest, words_of


def of_sample(model: Model, sample: Sample, progress: Progress) -> Why:
    """Explain the sample's known answer, or without one the prediction."""
    reading = answering.read(model, sample, progress)
    predicted = answering.required(reading.answer, model.checkpoint.name).span
    span = sample.located(predicted).answer_span
    if sample.answers and not span:
        raise InputError(
            f"The answer {sample.answer!r:.80} is not in the context as whole words. "
            "Copy it from there, or leave it out to explain the model's own."
        )
    return _why(model, sample, reading.window.span, span or predicted, progress)


def of_span(model: Model, analysis: Analysis, span: Span, progress: Progress) -> Why:
    sample = Sample(analysis.question, analysis.context)
    return _why(model, sample, analysis.window, span, progress)


def added(model: Model, analysis: Analysis, progress: Progress, *, known: bool) -> Analysis:
    """The analysis with its answer explained.

    With `known`, a known answer that the model missed is explained too.
    """
    predicted = answering.required(analysis.answer, analysis.model)
    why = replace(of_span(model, analysis, predicted.span, progress), answer=predicted)
    missed = analysis.known_span if known and analysis.verdict != "right" else None
    if missed and analysis.window.holds(missed):
        analysis = replace(analysis, why_known=of_span(model, analysis, missed, progress))
    return replace(analysis, why=why)


def _why(model: Model, sample: Sample, drawn: Span, asked: Span, progress: Progress) -> Why:
    window, span = _place(model.encoder.windows(sample), drawn, asked, sample.context)
    reliance = Reliance(model, window, span)
    plain = reliance.log_probability([])
    weights = reliance.weights(progress).double().round(decimals=4)
    left = exp(min(0, reliance.log_probability(heaviest(weights, HEAVIEST_WORDS)) - plain))
    matching, kept = cutting.matching(model, window, span, plain, progress)
    weight = dict(zip(reliance.words, weights.tolist(), strict=True))
    return Why(
        answer=Answer(span.cut(sample.context), *span, round(exp(plain), 6)),
        words=tuple(
            WordWeight(side, *word, weight.get((side, word), 0.0))
            for side, word in words_of(window)
            if side != "special"
        ),
        left=round(left, 4),
        matching=matching,
        kept=round(kept, 4),
    )


def _place(windows: list[Window], drawn: Span, asked: Span, context: str) -> tuple[Window, Span]:
    """The window that holds a span, the drawn one if it can, and the span grown to whole words."""
    if asked.end > len(context):
        raise InputError(
            f"The span ends at character {asked.end:,}, and the context has {len(context):,}. "
            "Choose words of the context."
        )
    asked = stripped(context, asked)
    words = [p.word for w in windows for p in w.pieces[w.context] if p.word.overlaps(asked)]
    if not words or asked.start >= asked.end:
        raise InputError("The span holds no word that this model reads. Choose one or more words.")
    span = Span(min(words).start, max(words).end)
    holding = [window for window in windows if window.span.holds(span)]
    if not holding:
        raise InputError("The span is longer than the model reads at once. Choose fewer words.")
    return next((window for window in holding if window.span == drawn), holding[0]), span
