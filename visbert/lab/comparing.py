"""Two analyses side by side: before and after an edit, or one input through two models."""

from contextlib import suppress
from dataclasses import replace

from torch import Tensor

from visbert import pipeline
from visbert.core.analysis import Analysis
from visbert.core.comparison import Comparison
from visbert.core.errors import InputError
from visbert.core.interventions import Place
from visbert.core.progress import Progress, silent
from visbert.lab.edits import Edit
from visbert.lab.patching import NothingToPatch, Trace, check_one_model
from visbert.lab.patching_rows import FIRST_WORDS
from visbert.lab.steps import States, steps, with_closeness
from visbert.lab.trial import Judgement, Original, Side, Trial, agreement
from visbert.lab.twins import Edits, twins_of
from visbert.model import answering, checkpoints, models
from visbert.model.checkpoints import Checkpoint
from visbert.model.models import Model

_OWN_AXES = "Each picture has axes of its own, and the second is only turned to face the first."


def compare(first: Side, second: Side, progress: Progress = silent) -> Comparison:
    """Analyse both sides, and pair them."""
    before, old_states = pipeline.compute(first.sample, first.checkpoint, progress)
    progress("Matching the two texts", None)
    was_cut = first.sample.context != before.context
    if was_cut and first.sample.context == second.sample.context:
        # A data set's text was cut to fit the model. That cut must not count as an edit.
        fitted = replace(second.sample, context=before.context, answer_span=None, facts=None)
        trial = Trial(Original.of(before), fitted)
        edited = second.sample
    else:
        trial = Trial(Original.of(before), second.sample)
        edited = trial.sample
    after, new_states = pipeline.compute(edited, second.checkpoint, progress)
    progress("Matching the two texts", None)
    states = States(old_states, new_states)
    return _paired(before, after, states, trial, one_model=first.checkpoint == second.checkpoint)


def trace(comparison: Comparison, checkpoint: Checkpoint, progress: Progress = silent) -> Trace:
    """Begin activation patching on a comparison. Raises NothingToPatch where there is no harm."""
    model = models.get(checkpoint)
    return Trace(model, comparison.before, comparison.after, comparison.twins, progress)


def with_any_patching(comparison: Comparison, checkpoint: Checkpoint) -> Comparison:
    """The comparison with activation patching, or as it is where there is no harm to trace."""
    try:
        return replace(comparison, patching=trace(comparison, checkpoint).measure(FIRST_WORDS))
    except NothingToPatch:
        return comparison


def trace_analyses(before: Analysis, after: Analysis) -> Trace:
    """Begin activation patching on two finished analyses, whose model is loaded by its name."""
    check_one_model(before, after)
    model = _model(before)
    if model is None:
        raise InputError(
            f"Patching runs {before.model} again, and cannot find those weights by that name. "
            "Save it to a folder, and analyze both texts with that folder as the model."
        )
    edits: Edits = {
        "question": Edit(before.question, after.question),
        "context": Edit(before.context, after.context),
    }
    return Trace(model, before, after, twins_of(before, after, edits))


def of_analyses(before: Analysis, after: Analysis) -> Comparison:
    """Pair two finished analyses. Their models run again for the states, where they can."""
    edited = replace(after.sample, answer_span=None, facts=None)
    trial = Trial(Original.of(before), edited)
    after = _regraded(after, trial)
    # A loaded model has no revision. If it read the same text twice, it was changed in between.
    is_edit = (before.question, before.context) != (after.question, after.context)
    named_alike = (before.model, before.revision) == (after.model, after.revision)
    one_model = named_alike and (is_edit or bool(before.revision))
    states = _both_states(before, after)
    comparison = _paired(before, after, states, trial, one_model=one_model)
    if states is None:
        return replace(comparison, notices=(*comparison.notices, _OWN_AXES))
    return comparison


def _regraded(after: Analysis, trial: Trial) -> Analysis:
    """Grade again: alone, `after` may have located the true "Virginia" in "West Virginia"."""
    gold = trial.sample
    if not after.answer or after.verdict == "right" or gold.answer_span in (None, after.known_span):
        return after
    verdict = gold.verdict(after.answer.text, after.answer.span, after.no_answer)
    return replace(after, known_span=gold.answer_span, verdict=verdict, diagnosis=(), paths=None)


def _model(analysis: Analysis) -> Model | None:
    """Return the analysis's model, or None if its name no longer leads to the same weights."""
    if not analysis.revision:
        return None
    with suppress(InputError):
        model = models.get(checkpoints.resolve(analysis.model))
        if model.revision == analysis.revision:
            return model
    return None


def _both_states(before: Analysis, after: Analysis) -> States | None:
    if before.projection != "pca" or after.projection != "pca":
        return None
    old = _states(before)
    if old is None:
        return None
    new = _states(after)
    return None if new is None else States(old, new)


def _states(analysis: Analysis) -> Tensor | None:
    with suppress(InputError):
        if (model := _model(analysis)) and (window := answering.window_of(model, analysis)):
            return model.run(window, head=False).states
    return None


def _paired(
    before: Analysis, after: Analysis, states: States | None, trial: Trial, *, one_model: bool
) -> Comparison:
    same_text = trial.gold.context == after.context  # a second model may have cut it otherwise
    edits: Edits = {
        "question": Edit(before.question, after.question),
        "context": trial.edit if same_text else Edit(before.context, after.context),
    }
    removed: list[Place] = []
    added: list[Place] = []
    for side, edit in edits.items():
        removed += [Place(side, *span) for span in edit.removed]
        added += [Place(side, *span) for span in edit.added]

    twins = twins_of(before, after, edits)
    stops = steps(before, after, states, twins, one_model=one_model)
    true_span = after.known_span or trial.true_span(after.answer)
    stops = with_closeness(stops, after, true_span, edits["context"].added)

    change = None
    if before.task != "qa" or not before.answer or not after.answer:
        judgement = Judgement(None)
    elif not one_model:
        judgement = agreement(before.said, after.said)
    else:
        judgement = trial.judge(after.answer, after.no_answer)
        change = trial.change(after.said)
    return Comparison(
        before=before,
        after=after,
        verdict=judgement.verdict,
        condition=judgement.condition,
        notices=tuple(notice for notice in (change, judgement.notice) if notice),
        twins=twins,
        removed=tuple(removed),
        added=tuple(added),
        steps=tuple(stops),
    )
