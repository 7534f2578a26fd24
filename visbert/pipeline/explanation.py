"""Why this answer: attribution finds a span's words, and attention knockout finds its layers."""

from dataclasses import replace
from math import exp

from visbert.core.analysis import FAINT_SPAN, Analysis, Answer, Why, WordWeight
from visbert.core.errors import InputError
from visbert.core.interventions import Effect
from visbert.core.progress import Progress
from visbert.core.sample import Sample
from visbert.core.text import Span, stripped
from visbert.core.window import Window
from visbert.model import answering, attention_knockout
from visbert.model.attribution import Attribution, without_punctuation
from visbert.model.models import Model

REFUSALS = {
    "outside": "The span ends at character {end:,}, and the context has {length:,}. Choose words "
    "of the context.",
    "empty": "The span holds no word that this model reads. Choose one or more words.",
    "long": "The span is longer than the model reads at once. Choose fewer words.",
}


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
    window, span = _window_and_span(model.encoder.windows(sample), drawn, asked, sample.context)
    plain, found = Attribution(model, window, span).search(progress)
    answer = Answer(span.cut(sample.context), *span, round(exp(plain), 6))
    faint = exp(plain) < FAINT_SPAN
    weights, left = {}, 1.0
    for word, log_probability in () if faint else found.items():
        before, left = left, exp(log_probability - plain)
        weights[word] = max(round(before - left, 6), 1e-6)
    matching, kept = (
        (None, 1.0) if faint else attention_knockout.matching(model, window, span, plain, progress)
    )
    return Why(
        answer=answer,
        words=tuple(WordWeight(*w, weights.get(w, 0.0)) for w in without_punctuation(window)),
        effects=tuple(Effect(*word, round(exp(value), 6)) for word, value in found.items()),
        left=round(left, 4),
        matching=matching,
        kept=round(kept, 4),
    )


def _window_and_span(
    windows: list[Window], drawn: Span, asked: Span, context: str
) -> tuple[Window, Span]:
    """Grow the span to whole words, and find a window that holds it, preferably the drawn one."""
    if asked.end > len(context):
        raise InputError(REFUSALS["outside"].format(end=asked.end, length=len(context)))
    asked = stripped(context, asked)
    words = [p.word for w in windows for p in w.pieces[w.context] if p.word.overlaps(asked)]
    if not words or asked.start >= asked.end:
        raise InputError(REFUSALS["empty"])
    span = Span(min(words).start, max(words).end)
    holding = [window for window in windows if window.span.holds(span)]
    if not holding:
        raise InputError(REFUSALS["long"])
    return next((window for window in holding if window.span == drawn), holding[0]), span
