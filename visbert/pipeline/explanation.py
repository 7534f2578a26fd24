"""Why this answer: attribution finds its words, and attention knockout finds its layers."""

from dataclasses import replace
from math import exp

from visbert.core.analysis import FAINT_SPAN, Analysis, Answer, Why, WordWeight
from visbert.core.errors import InputError
from visbert.core.interventions import Effect, Place
from visbert.core.progress import Progress
from visbert.core.sample import Sample
from visbert.core.text import Span, stripped
from visbert.core.window import Window
from visbert.model import answering, attention_knockout, muting_check
from visbert.model.attribution import Attribution, Search, without_punctuation
from visbert.model.models import Model

REFUSALS = {
    "outside": "The span ends at character {end:,}, and the context has {length:,}. Choose words "
    "of the context.",
    "empty": "The span holds no word that this model reads. Choose one or more words.",
    "long": "The span is longer than the model reads at once. Choose fewer words.",
}


def of_sample(model: Model, sample: Sample, progress: Progress) -> Why:
    """Explain the sample's known answer, or without one what the model says."""
    best = answering.read(model, sample, progress)
    best_span = answering.required(best.answer, model.checkpoint.name)
    if not sample.answers:
        if best.abstained:
            return _of_abstention(model, best.window, best_span, progress)
        return _of_span(model, sample, best.window.span, best_span.span, progress)
    known = sample.located(best_span.span).answer_span
    if not known:
        raise InputError(
            f"The answer {sample.answer!r:.80} is not in the context as whole words. "
            "Copy it from there, or leave it out to explain the model's own."
        )
    return _of_span(model, sample, best.window.span, known, progress)


def of_span(model: Model, analysis: Analysis, span: Span, progress: Progress) -> Why:
    """Explain any span of an analysis's context."""
    sample = Sample(analysis.question, analysis.context)
    return _of_span(model, sample, analysis.window, span, progress)


def added(model: Model, analysis: Analysis, progress: Progress, *, known: bool) -> Analysis:
    """The analysis with what the model says explained, be that a span or "no answer".

    With `known`, a known answer that the model missed is explained too.
    """
    best_span = answering.required(analysis.answer, analysis.model)
    if analysis.abstained:
        window = answering.window_of(model, analysis)
        assert window  # this model has just read it
        why = _of_abstention(model, window, best_span, progress)
    else:
        why = replace(of_span(model, analysis, best_span.span, progress), answer=best_span)
    missed = analysis.known_span if known and analysis.verdict != "right" else None
    if missed and analysis.window.holds(missed):
        analysis = replace(analysis, why_known=of_span(model, analysis, missed, progress))
    return replace(analysis, why=why)


def _of_abstention(model: Model, window: Window, best_span: Answer, progress: Progress) -> Why:
    """The words without which the model would answer.

    There is no knockout: a model that cannot see the question has no answer either.
    """
    search = _search(model, window, None, progress)
    why = _of_lowering(best_span, window, search)
    return replace(why, no_answer=round(exp(search.plain), 6))


def _of_span(model: Model, sample: Sample, drawn: Span, asked: Span, progress: Progress) -> Why:
    windows = model.encoder.windows(sample)
    span = _whole_words(windows, asked, sample.context)
    window = _holding(windows, span, drawn)
    search = _search(model, window, span, progress)
    answer = Answer(span.cut(sample.context), *span, round(exp(search.plain), 6))
    if exp(search.plain) < FAINT_SPAN:
        return _of_raising(answer, window, search)
    matching, kept = attention_knockout.matching(model, window, span, search.plain, progress)
    return replace(_of_lowering(answer, window, search), matching=matching, kept=round(kept, 4))


def _search(model: Model, window: Window, span: Span | None, progress: Progress) -> Search:
    model.require_gradients()
    muting_check.require(model)
    return Attribution(model, window, span).search(progress)


def _of_lowering(answer: Answer, window: Window, search: Search) -> Why:
    weights = {}
    left = 1.0
    for word, log_probability in search.steps.items():
        before = left
        left = exp(log_probability - search.plain)
        weights[word] = max(round(before - left, 6), 1e-6)
    return Why(
        answer=answer,
        words=_weighted(window, weights),
        effects=_effects(search),
        left=round(left, 4),
        matching=None,
        kept=1.0,
    )


def _of_raising(answer: Answer, window: Window, search: Search) -> Why:
    """Words that leave a faint span faint explain nothing, so they are not listed."""
    effects = _effects(search)
    is_back = effects and effects[-1].probability >= FAINT_SPAN
    return Why(
        answer=answer,
        words=_weighted(window, {}),
        effects=effects if is_back else (),
        left=1.0,
        matching=None,
        kept=1.0,
    )


def _effects(search: Search) -> tuple[Effect, ...]:
    return tuple(Effect(*word, round(exp(value), 6)) for word, value in search.steps.items())


def _weighted(window: Window, weights: dict[Place, float]) -> tuple[WordWeight, ...]:
    return tuple(WordWeight(*word, weights.get(word, 0.0)) for word in without_punctuation(window))


def _whole_words(windows: list[Window], asked: Span, context: str) -> Span:
    """Grow a span to the words that it touches."""
    if asked.end > len(context):
        raise InputError(REFUSALS["outside"].format(end=asked.end, length=len(context)))
    asked = stripped(context, asked)
    words = []
    for window in windows:
        words += [p.word for p in window.pieces[window.context] if p.word.overlaps(asked)]
    if not words or asked.start >= asked.end:
        raise InputError(REFUSALS["empty"])
    return Span(min(words).start, max(words).end)


def _holding(windows: list[Window], span: Span, drawn: Span) -> Window:
    """A window that holds the span: the drawn one if it does, else the first."""
    holding = [window for window in windows if window.span.holds(span)]
    if not holding:
        raise InputError(REFUSALS["long"])
    return next((window for window in holding if window.span == drawn), holding[0])
