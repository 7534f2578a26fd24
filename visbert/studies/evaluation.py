"""Running a model, or two, over a file's questions."""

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
from visbert.datasets import paragraphs
from visbert.datasets.records import Skipped
from visbert.gallery.keys import digest, method
from visbert.model import checkpoints
from visbert.model.checkpoints import Checkpoint
from visbert.pipeline import result_rows
from visbert.studies import selection
from visbert.studies.evaluation_report import Evaluation
from visbert.studies.journal import Journal
from visbert.studies.summary import summarize

_QUESTIONS_AT_ONCE = 48
"""A chunk is large enough to fill batches evenly, and small enough that a kill loses seconds."""
_CHARACTERS_AT_ONCE = 60_000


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
    (model, tokenizer). `limit` takes a seeded random sample of so many questions. Without
    `diagnose`, nothing is measured inside the model, which is faster. The other arguments are
    those of `analyze`.
    """
    checkpoint = checkpoints.resolve(model, tokenizer, abstains=abstains)
    other = None if against is None else checkpoints.resolve(against)
    return run(selection.read(questions, limit), checkpoint, other, limit, diagnose=diagnose)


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
    skipped = list(dataset.skipped)
    if only_scored:
        unknown = [sample for sample in dataset.samples if not is_scored(sample)]
        for sample in unknown:
            skipped.append(Skipped(f"id {sample.id}", "it has no known answer", damaged=False))

    chosen = selection.select(dataset, limit, is_scored if only_scored else bool)
    asked = list(map(paragraphs.whole, chosen.samples))
    job = Answering(checkpoint, against, diagnose, dataset.has_unanswerable)
    outcomes = job.all_rows(asked, journal, say)

    rows: list[Result] = []
    samples: list[Sample] = []
    numbers: list[int] = []
    for number, sample, outcome in zip(chosen.numbers, asked, outcomes, strict=True):
        if isinstance(outcome, InputError):
            say(f"Skipped id {sample.id}: {outcome}")
            skipped.append(Skipped(f"id {sample.id}", str(outcome).removesuffix(".")))
            continue
        rows.append(replace(outcome, extra=dataset.extras[number]))
        samples.append(sample)
        numbers.append(number)
    if asked and not rows:
        raise InputError(f"No question could be run. The last one: {skipped[-1].reason}.")

    return Evaluation(
        model=checkpoint.name,
        against=against.name if against else None,
        rows=tuple(rows),
        skipped=tuple(skipped),
        summary=summarize(rows, samples),
        sampled_from=chosen.sampled_from,
        abstaining_off=selection.is_abstaining_off(dataset, [checkpoint, against]),
        _samples=tuple(samples),
        _diagnosed=diagnose,
        _index=None if dataset.index is None else dataset.index[numbers],
    )


@dataclass(frozen=True)
class Answering:
    """Which models answer, and how."""

    checkpoint: Checkpoint
    against: Checkpoint | None
    diagnose: bool
    may_abstain: bool

    def all_rows(
        self, samples: list[Sample], journal: Journal | None, say: Callable[[str], None]
    ) -> list[Result | InputError]:
        """Return each sample's row or its error. Rows in the journal are not computed again."""
        found: dict[int, Result | InputError] = {}
        if journal:
            keys = self._keys(samples)
            for number, key in enumerate(keys):
                with suppress(KeyError, ValueError):
                    found[number] = adapter(Result).validate_python(journal.rows[key])
        if found:
            say(f"Resuming: {len(found):,} of {len(samples):,} questions are done.")

        left = [number for number in range(len(samples)) if number not in found]
        rows = self._rows([samples[number] for number in left])
        with tqdm(
            initial=len(found), total=len(samples), unit="question", smoothing=0, disable=None
        ) as progress:
            for number, row in zip(left, rows, strict=True):
                found[number] = row
                if journal and isinstance(row, Result):
                    journal.add(keys[number], row.to_dict())
                progress.update()
        return [found[number] for number in range(len(samples))]

    def _keys(self, samples: list[Sample]) -> list[str]:
        """For each question, a digest of all that its row depends on."""
        other = self.against and method(self.against)
        shared = [method(self.checkpoint), other, self.diagnose, self.may_abstain]
        return [digest([shared, asdict(sample)]) for sample in samples]

    def _rows(self, samples: list[Sample]) -> Iterator[Result | InputError]:
        make = result_rows.diagnosed if self.diagnose else result_rows.scored
        for chunk in _chunks(samples):
            ours = make(chunk, self.checkpoint, may_abstain=self.may_abstain)
            if not self.against:
                yield from ours
                continue
            theirs = result_rows.scored(chunk, self.against, may_abstain=self.may_abstain)
            for row, other in zip(ours, theirs, strict=True):
                if isinstance(row, InputError):
                    yield row
                elif isinstance(other, InputError):
                    yield InputError(f"For {self.against.name}: {other}")
                else:
                    yield row.against(other)


def _chunks(samples: Sequence[Sample]) -> Iterator[list[Sample]]:
    chunk: list[Sample] = []
    for sample in samples:
        chunk.append(sample)
        characters = sum(len(each.context) for each in chunk)
        if len(chunk) == _QUESTIONS_AT_ONCE or characters >= _CHARACTERS_AT_ONCE:
            yield chunk
            chunk = []
    if chunk:
        yield chunk
