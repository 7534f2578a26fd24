"""Making a user's collection match their file: its pictures, and its table of results."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from visbert import gallery
from visbert.core import results
from visbert.core.analysis import Analysis
from visbert.core.listing import Listing
from visbert.datasets import Dataset, paragraphs
from visbert.datasets.records import Skipped
from visbert.gallery.cache import Cache, Tally
from visbert.gallery.entries import Job
from visbert.gallery.origins import Origin, folder_of
from visbert.model.checkpoints import Checkpoint
from visbert.pipeline import result_rows
from visbert.studies import listing, summary


class Outcome(NamedTuple):
    tally: Tally
    removed: int
    """The number of samples removed because their questions are no longer in the file."""


class Collection:
    """Two files of one name share a tab, and neither removes the other's samples."""

    def __init__(self, cache: Cache, file: Path, checkpoint: Checkpoint) -> None:
        self._cache = cache
        self._file = file
        self._checkpoint = checkpoint
        self._path = str(file.resolve())
        self._tab = gallery.own_tab(file, checkpoint)
        self.entries = [entry for entry in cache.entries() if gallery.tab_of(entry) == self._tab]

    def update(
        self,
        dataset: Dataset,
        limit: int | None = None,
        *,
        why: bool = False,
        track: Callable[[list[Job]], Iterable[Job]] = iter,
    ) -> Outcome:
        """Analyse the first `limit` questions. Later questions keep their cached samples."""
        asked = {sample.question for sample in dataset.samples}
        earlier: list[Origin] = []
        others: list[Origin] = []
        for known in self._cache.origins():
            (earlier if self._is_this_file(known, asked) else others).append(known)

        jobs = [replace(job, why=why) for job in self._jobs(dataset, earlier)]
        refused: dict[str, str] = {}
        tally = self._cache.update(track(jobs[:limit]), refused=refused)
        if not tally.computed and not tally.current:
            return Outcome(tally, 0)

        held = {entry.id for entry in self._cache.entries()} - refused.keys()
        origin = Origin(
            tab=self._tab,
            path=self._path,
            model=self._checkpoint.name,
            folder=folder_of(self._checkpoint),
            abstains=self._checkpoint.abstains_override,
            first_ids={job.id: job.sample.id for job in jobs if job.id in held},
            listing=self._table(dataset, jobs, refused),
        )
        stale = _sample_ids(earlier)
        # Samples from a killed run, or whose index was lost, are listed in no origin.
        listed = _sample_ids(earlier + others)
        unlisted = [entry for entry in self.entries if entry.id not in listed]
        if _mostly_among([entry.question for entry in unlisted], asked):
            stale |= {entry.id for entry in unlisted}
        origins = [*others, origin]
        return Outcome(tally, self._cache.record(origins, without=stale - _sample_ids(origins)))

    def _is_this_file(self, origin: Origin, asked: set[str]) -> bool:
        if origin.tab != self._tab:
            return False
        if origin.path == self._path:
            return True
        questions = [row.question for row in origin.listing.samples]
        return not Path(origin.path).is_file() and _mostly_among(questions, asked)  # it has moved

    def _jobs(self, dataset: Dataset, earlier: list[Origin]) -> list[Job]:
        """Make the jobs. A question seen before keeps its id and links, even if its row moved."""
        first_ids: dict[tuple[str, str], deque[str]] = defaultdict(deque)
        for origin in earlier:
            for row in origin.listing.samples:
                first_id = origin.first_ids.get(row.sample or "", row.id)
                first_ids[row.question, row.context].append(first_id)

        samples = []
        for sample in dataset.samples:
            known = first_ids[sample.question, paragraphs.whole(sample).context]
            samples.append(replace(sample, id=known.popleft()) if known else sample)

        # A row is read from its picture, so the picture follows the rules of a score.
        checkpoint = result_rows.for_file(self._checkpoint, may_abstain=dataset.has_unanswerable)
        jobs = gallery.own_jobs(self._file, samples, checkpoint)
        return [replace(job, sample=paragraphs.whole(job.sample)) for job in jobs]

    def _table(self, dataset: Dataset, jobs: list[Job], refused: dict[str, str]) -> Listing:
        shown = Dataset([], list(dataset.skipped), dataset.doubts, [])
        rows: list[results.Result | None] = []
        ids = []
        for job, sample, extra in zip(jobs, dataset.samples, dataset.extras, strict=True):
            if job.id in refused:
                shown.skipped.append(Skipped(f"id {sample.id}", refused[job.id]))
            elif analysis := self._current(job):
                shown.samples.append(replace(job.sample, id=sample.id))
                shown.extras.append(extra)
                ids.append(job.id)
                rows.append(results.of_analysis(sample, analysis) if analysis.answer else None)

        listed = listing.of(shown, self._file.name)
        questions = [
            replace(question, sample=id, result=row)
            for question, id, row in zip(listed.samples, ids, rows, strict=True)
        ]
        answered = [row for row in rows if row]  # none, if the model has no head for questions
        return replace(
            listed,
            samples=tuple(questions),
            may_abstain=dataset.has_unanswerable,
            model=self._checkpoint.name,
            summary=summary.summarize(answered, shown.samples) if answered else None,
        )

    def _current(self, job: Job) -> Analysis | None:
        """The job's cached analysis, with or without its explanation, unless that is stale."""
        found = self._cache.read(job.id, quiet=True)
        keys = replace(job, why=False).key(), replace(job, why=True).key()
        if not found or found.entry.key not in keys:
            return None
        document = found.document()
        return document if isinstance(document, Analysis) else None


def _sample_ids(origins: list[Origin]) -> set[str]:
    return {id for origin in origins for id in origin.first_ids}


def _mostly_among(questions: list[str], asked: set[str]) -> bool:
    return 2 * sum(question in asked for question in questions) > len(questions)
