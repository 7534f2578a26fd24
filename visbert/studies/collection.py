"""Making a user's collection match their file: its pictures, and its table of results."""

import json
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from visbert import gallery
from visbert.core import formats, results
from visbert.core.analysis import Analysis
from visbert.core.listing import Listing
from visbert.datasets import Dataset
from visbert.datasets.records import Skipped
from visbert.gallery.cache import Cache, Job, Tally
from visbert.gallery.origins import Origin, folder_of
from visbert.model.checkpoints import Checkpoint
from visbert.studies import listing, summary


class Outcome(NamedTuple):
    tally: Tally
    removed: int
    """The number of samples removed because their questions are no longer in the file."""


class Collection:
    """Two files of one name share a tab, and neither removes the other's samples."""

    def __init__(self, cache: Cache, file: Path, checkpoint: Checkpoint) -> None:
        self._cache, self._file, self._checkpoint = cache, file, checkpoint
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
        origins = self._cache.origins()
        earlier = [origin for origin in origins if self._is_this_file(origin, asked)]
        others = [origin for origin in origins if not any(origin is own for own in earlier)]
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
        # Samples from the first release, or from a killed run, are listed in no origin.
        claimed = {id for known in origins for id in known.first_ids}
        unlisted = [entry for entry in self.entries if entry.id not in claimed]
        stale = {id for known in earlier for id in known.first_ids}
        if _mostly_among([entry.question for entry in unlisted], asked):
            stale |= {entry.id for entry in unlisted}
        stale -= {id for known in (*others, origin) for id in known.first_ids}
        return Outcome(tally, self._cache.record([*others, origin], without=stale))

    def _is_this_file(self, origin: Origin, asked: set[str]) -> bool:
        if origin.tab != self._tab or origin.path == self._path:
            return origin.tab == self._tab
        questions = [row.question for row in origin.listing.samples]
        return not Path(origin.path).is_file() and _mostly_among(questions, asked)  # it has moved

    def _jobs(self, dataset: Dataset, earlier: list[Origin]) -> list[Job]:
        """Make the jobs. A question seen before keeps its id and links, even if its row moved."""
        first_ids: dict[tuple[str, str], deque[str]] = {}
        for origin in earlier:
            for row in origin.listing.samples:
                ids = first_ids.setdefault((row.question, row.context), deque())
                ids.append(origin.first_ids.get(row.sample or "", row.id))
        samples = [
            replace(sample, id=known.popleft())
            if (known := first_ids.get((sample.question, sample.context)))
            else sample
            for sample in dataset.samples
        ]
        return list(gallery.own_jobs(self._file, samples, self._checkpoint))

    def _table(self, dataset: Dataset, jobs: list[Job], refused: dict[str, str]) -> Listing:
        may_abstain = any(sample.unanswerable for sample in dataset.samples)
        ids, samples, extras, skipped = [], [], [], list(dataset.skipped)
        rows: list[results.Result | None] = []
        for job, sample, extra in zip(jobs, dataset.samples, dataset.extras, strict=True):
            if job.id in refused:
                skipped.append(Skipped(f"id {sample.id}", refused[job.id]))
            elif analysis := self._current(job):
                ids.append(job.id)
                samples.append(sample)
                extras.append(extra)
                rows.append(analysis.answer and results.of_analysis(sample, analysis))
        listed = listing.of(Dataset(samples, skipped, dataset.doubts, extras), self._file.name)
        answered = [row for row in rows if row]
        return replace(
            listed,
            samples=tuple(
                replace(question, sample=id, result=row)
                for question, id, row in zip(listed.samples, ids, rows, strict=True)
            ),
            may_abstain=may_abstain,
            model=self._checkpoint.name,
            summary=summary.summarize(answered, samples) if answered else None,
        )

    def _current(self, job: Job) -> Analysis | None:
        found = self._cache.read(job.id, quiet=True)
        if not found or found[0].key not in (replace(job, why=w).key() for w in (False, True)):
            return None
        document = formats.parse(json.loads(found[1]))
        return document if isinstance(document, Analysis) else None


def _mostly_among(questions: list[str], asked: set[str]) -> bool:
    return 2 * sum(question in asked for question in questions) > len(questions)
