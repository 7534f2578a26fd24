"""Running a model, or two, over a file's questions."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from tqdm import tqdm

from visbert import datasets
from visbert.core.errors import InputError, warn
from visbert.core.results import Result
from visbert.core.sample import Sample, is_scored
from visbert.core.schema import adapter
from visbert.datasets.records import Skipped
from visbert.gallery import cache
from visbert.model import checkpoints
from visbert.model.checkpoints import Checkpoint
from visbert.pipeline import result_rows
from visbert.studies.evaluation_report import Evaluation
from visbert.studies.journal import Journal
from visbert.studies.summary import summarize

_QUESTIONS_AT_ONCE = 48
"""A chunk is large enough to fill batches evenly, and small enough that a kill loses seconds."""
_CHARACTERS_AT_ONCE = 60_000
_MOST_REPORTED = 10


def evaluate(
    questions: Any,
    model: Any = "squad",
    against: Any = None,
    limit: int | None = None,
    *,
    tokenizer: Any = None,
    abstains: bool | None = None,
    diagnose: bool = True,
) -> Evaluation:
    """Run a model over many questions: a row for each, and the scores of all.

    `questions` is a path, a DataFrame or any iterable of dicts, such as a Hugging Face data set.
    `against` is a second model, such as the one before fine-tuning; a loaded one is given as
    (model, tokenizer). `limit` takes only the first questions. Without `diagnose`, nothing is
    measured inside the model, which is faster. The other arguments are those of `analyze`.
    """
    checkpoint = checkpoints.resolve(model, tokenizer, abstains=abstains)
    other = None if against is None else checkpoints.resolve(against)
    return run(read(questions, limit), checkpoint, other, limit, diagnose=diagnose)


def read(
    questions: Any, limit: int | None, wanted: Callable[[Sample], object] = bool
) -> datasets.Dataset:
    """Read a path or objects until `limit` questions are `wanted`, and log any problems."""
    if limit is not None and not (hasattr(limit, "__index__") and limit > 0):
        raise InputError(f"limit is {limit!r:.40}. Give a whole number above 0, or leave it out.")
    is_path = isinstance(questions, str | os.PathLike)
    dataset = (datasets.read if is_path else datasets.of_objects)(questions, limit, wanted)
    for line in dataset.report(_MOST_REPORTED):
        warn(line)
    return dataset


def run(
    dataset: datasets.Dataset,
    checkpoint: Checkpoint,
    against: Checkpoint | None,
    limit: int | None,
    *,
    diagnose: bool,
    only_scored: bool = False,
    journal: Journal | None = None,
    say: Callable[[str], None] = warn,
) -> Evaluation:
    """With `only_scored`, questions without a known answer are skipped, and do not count."""
    job = Job(checkpoint, against, diagnose, any(s.unanswerable for s in dataset.samples))
    skipped, asked = list(dataset.skipped), []
    for number, sample in enumerate(dataset.samples):
        if only_scored and not is_scored(sample):
            skipped.append(Skipped(f"id {sample.id}", "it has no known answer", damaged=False))
        else:
            asked.append((sample, number))
    asked = asked[:limit]
    rows, samples, numbers = [], [], []
    outcomes = answer_all(job, [sample for sample, _ in asked], journal, say)
    for (sample, number), outcome in zip(asked, outcomes, strict=True):
        if isinstance(outcome, Result):
            rows.append(replace(outcome, extra=dataset.extras[number]))
            samples.append(sample)
            numbers.append(number)
        else:
            say(f"Skipped id {sample.id}: {outcome}")
            skipped.append(Skipped(f"id {sample.id}", str(outcome).removesuffix(".")))
    if asked and not rows:
        raise InputError(f"No question could be run. The last one: {skipped[-1].reason}.")
    return Evaluation(
        model=checkpoint.name,
        against=against.name if against else None,
        rows=tuple(rows),
        skipped=tuple(skipped),
        summary=summarize(rows, samples),
        _contexts=tuple(sample.context for sample in samples),
        _diagnosed=diagnose,
        _index=None if dataset.index is None else dataset.index[numbers],
    )


@dataclass(frozen=True)
class Job:
    """Which models answer, and how."""

    checkpoint: Checkpoint
    against: Checkpoint | None
    diagnose: bool
    may_abstain: bool

    def keys(self, samples: list[Sample]) -> list[str]:
        """For each question, a digest of all that its row depends on."""
        methods = [c and cache.method(c) for c in (self.checkpoint, self.against)]
        shared = [methods, self.diagnose, self.may_abstain]
        return [cache.digest([shared, asdict(sample)]) for sample in samples]

    def rows(self, samples: list[Sample]) -> Iterator[Result | InputError]:
        make = result_rows.diagnosed if self.diagnose else result_rows.scored
        for some in _chunks(samples):
            ours = make(some, self.checkpoint, may_abstain=self.may_abstain)
            if not self.against:
                yield from ours
                continue
            theirs = result_rows.scored(some, self.against, may_abstain=self.may_abstain)
            for row, other in zip(ours, theirs, strict=True):
                if isinstance(row, InputError):
                    yield row
                elif isinstance(other, InputError):
                    yield InputError(f"For {self.against.name}: {other}")
                else:
                    yield row.against(other)


def _chunks(samples: Sequence[Sample]) -> Iterator[list[Sample]]:
    some: list[Sample] = []
    for sample in samples:
        some.append(sample)
        characters = sum(len(each.context) for each in some)
        if len(some) == _QUESTIONS_AT_ONCE or characters >= _CHARACTERS_AT_ONCE:
            yield some
            some = []
    if some:
        yield some


def answer_all(
    job: Job, samples: list[Sample], journal: Journal | None, say: Callable[[str], None]
) -> list[Result | InputError]:
    """Return each sample's row or its error. Rows in the journal are not computed again."""
    found: dict[int, Result | InputError] = {}
    keys = job.keys(samples) if journal else []
    for number, key in enumerate(keys):
        with suppress(KeyError, ValueError):
            found[number] = adapter(Result).validate_python(journal and journal.rows[key])
    if found:
        say(f"Resuming: {len(found):,} of {len(samples):,} questions are done.")
    left = [number for number in range(len(samples)) if number not in found]
    rows = job.rows([samples[number] for number in left])
    with tqdm(
        initial=len(found), total=len(samples), unit="question", smoothing=0, disable=None
    ) as progress:
        for number, row in zip(left, rows, strict=True):
            found[number] = row
            if journal and isinstance(row, Result):
                journal.add(keys[number], row.to_dict())
            progress.update()
    return [found[number] for number in range(len(samples))]
