"""A stress test: the lab's edits over a whole file, and how many right answers each one costs."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from visbert import datasets
from visbert.core.errors import InputError, warn
from visbert.core.results import Result
from visbert.core.sample import Sample, has_answer
from visbert.datasets import paragraphs
from visbert.datasets.records import Skipped
from visbert.lab.perturbations import KINDS, Kind, perturbed
from visbert.model import checkpoints
from visbert.model.checkpoints import Checkpoint
from visbert.studies import estimates, selection
from visbert.studies.evaluation import Answering
from visbert.studies.journal import Journal
from visbert.studies.stress_report import Case, Stressed

_ID_CHARACTERS = 180
"""Of the original's id, so that the kind's name fits behind it."""


class _Edited(NamedTuple):
    original: int
    """The number of the question that was edited."""
    kind: Kind
    sample: Sample


def stress(
    questions: Any,
    model: Any = "squad",
    kinds: Iterable[str] | str | None = None,
    against: Any = None,
    limit: int | None = None,
    *,
    tokenizer: Any = None,
) -> Stressed:
    """Edit every question so that its answer stays true, and count the right answers that are lost.

    `kinds` are some of "distractor", "denial", "typos" and "names"; by default all. Only questions
    with a known answer count. The other arguments are those of `evaluate`.
    """
    chosen = checked(kinds)
    checkpoint = checkpoints.resolve(model, tokenizer)
    other = None if against is None else checkpoints.resolve(against)
    return run(selection.read(questions, limit), checkpoint, chosen, other, limit)


def checked(kinds: Iterable[str] | str | None) -> tuple[Kind, ...]:
    """The kinds of edit that a user asked for, in their usual order. None is all of them."""
    if kinds is None:
        return KINDS
    is_list = isinstance(kinds, Iterable) and not isinstance(kinds, str)
    given = list(kinds) if is_list else [kinds]
    if not given or any(kind not in KINDS for kind in given):
        raise InputError(f"kinds is {kinds!r:.60}. Choose among {', '.join(KINDS)}.")
    return tuple(kind for kind in KINDS if kind in given)


def run(
    dataset: datasets.Dataset,
    checkpoint: Checkpoint,
    kinds: tuple[Kind, ...],
    against: Checkpoint | None,
    limit: int | None,
    journal: Journal | None = None,
    say: Callable[[str], None] = warn,
) -> Stressed:
    """Answer the questions that have a known answer, before and after each kind of edit."""
    chosen = selection.select(dataset, limit, has_answer)
    if not chosen.samples:
        raise InputError("No question has a known answer to lose. Give a file with answers.")
    originals = list(map(_uncut, chosen.samples))
    edits = list(_edits(originals, kinds))

    job = Answering(checkpoint, against, diagnose=False, may_abstain=dataset.has_unanswerable)
    rows = job.all_rows(originals + [edit.sample for edit in edits], journal, say)

    articles = estimates.articles(chosen.samples)
    cases = []
    skipped = list(dataset.skipped)
    for edit, after in zip(edits, rows[len(originals) :], strict=True):
        before = rows[edit.original]
        if isinstance(before, Result) and isinstance(after, Result):
            case = Case(
                kind=edit.kind,
                original=originals[edit.original],
                edited=edit.sample,
                before=before,
                after=replace(after, extra=chosen.extras[edit.original]),
                article=articles.labels[edit.original],
            )
            cases.append(case)
        else:
            reason = str(after if isinstance(before, Result) else before)
            say(f"Skipped id {edit.sample.id}: {reason}")
            skipped.append(Skipped(f"id {edit.sample.id}", reason.removesuffix(".")))
    if not cases:
        cause = f"The last one: {skipped[-1].reason}" if edits else "Choose another kind"
        raise InputError(f"No question could be edited and run. {cause}.")

    return Stressed(
        model=checkpoint.name,
        against=against.name if against else None,
        kinds=kinds,
        skipped=tuple(skipped),
        sampled_from=chosen.sampled_from,
        abstaining_off=selection.is_abstaining_off(dataset, [checkpoint, against]),
        _cases=tuple(cases),
        _count=len(originals),
        _resampled=str(articles),
    )


def _uncut(sample: Sample) -> Sample:
    """Cutting a text to fit could drop the added sentence, so both texts are read whole."""
    return replace(paragraphs.whole(sample), parts=(), drop="nothing")


def _edits(originals: list[Sample], kinds: tuple[Kind, ...]) -> Iterator[_Edited]:
    for number, sample in enumerate(originals):
        for kind in kinds:
            try:
                edited = perturbed(sample, kind)
            except InputError:  # such as a text without a name; the result counts these
                continue
            edited = replace(edited, id=f"{sample.id[:_ID_CHARACTERS]}-{kind}")
            if sample.facts is None:  # the table names facts only where the file did
                edited = replace(edited, facts=None)
            yield _Edited(number, kind, edited)
