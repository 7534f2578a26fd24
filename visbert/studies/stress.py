"""A stress test: the lab's edits over a whole file, and how many right answers each one costs."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from visbert import datasets
from visbert.core.errors import InputError, warn
from visbert.core.results import Result
from visbert.core.sample import Sample, has_answer
from visbert.datasets.records import Skipped
from visbert.lab.perturbations import KINDS, Kind, perturbed
from visbert.model import checkpoints
from visbert.model.checkpoints import Checkpoint
from visbert.studies import estimates, evaluation
from visbert.studies.journal import Journal
from visbert.studies.stress_report import Case, Stressed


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
    return run(evaluation.read(questions, limit, has_answer), checkpoint, chosen, other, limit)


def checked(kinds: Iterable[str] | str | None) -> tuple[Kind, ...]:
    if kinds is None:
        return KINDS
    given = list(kinds) if isinstance(kinds, Iterable) and not isinstance(kinds, str) else [kinds]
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
    pairs = zip(dataset.samples, dataset.extras, strict=True)
    asked = [(sample, extra) for sample, extra in pairs if has_answer(sample)][:limit]
    if not asked:
        raise InputError("No question has a known answer to lose. Give a file with answers.")
    # Cutting a text to fit could drop the added sentence, so both texts are read whole.
    originals = [replace(sample, parts=(), drop="nothing") for sample, _ in asked]
    edits = [(n, *edit) for n, sample in enumerate(originals) for edit in _edits(sample, kinds)]
    job = evaluation.Job(checkpoint, against, diagnose=False, may_abstain=False)
    rows = evaluation.answer_all(job, originals + [edited for *_, edited in edits], journal, say)

    articles = estimates.articles([sample for sample, _ in asked])
    cases, skipped = [], list(dataset.skipped)
    for (number, kind, edited), after in zip(edits, rows[len(originals) :], strict=True):
        before = rows[number]
        if isinstance(before, Result) and isinstance(after, Result):
            after = replace(after, extra=asked[number][1])
            cases.append(Case(kind, before, after, edited.context, articles.labels[number]))
        else:
            reason = str(after if isinstance(before, Result) else before)
            say(f"Skipped id {edited.id}: {reason}")
            skipped.append(Skipped(f"id {edited.id}", reason.removesuffix(".")))
    if not cases:
        cause = f"The last one: {skipped[-1].reason}" if edits else "Choose another kind"
        raise InputError(f"No question could be edited and run. {cause}.")
    return Stressed(
        model=checkpoint.name,
        against=against.name if against else None,
        kinds=kinds,
        skipped=tuple(skipped),
        _cases=tuple(cases),
        _count=len(asked),
        _resampled=str(articles),
    )


def _edits(sample: Sample, kinds: tuple[Kind, ...]) -> Iterator[tuple[Kind, Sample]]:
    for kind in kinds:
        try:
            edited = perturbed(sample, kind)
        except InputError:  # such as a text without a name; the result counts these
            continue
        yield kind, replace(edited, id=f"{sample.id[:180]}-{kind}")
