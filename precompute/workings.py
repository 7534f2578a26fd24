"""Store the workings of every listed starter, and the heads of those that a lesson opens.

python -m precompute.workings

Run it after the starters are rebuilt. Files that are current stay, and all others are deleted.
"""

import gzip
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from precompute import starters
from visbert.core import formats
from visbert.core.analysis import Analysis
from visbert.core.comparison import Comparison
from visbert.core.errors import InputError
from visbert.core.files import replacing
from visbert.gallery import STARTERS
from visbert.gallery.cache import Cache
from visbert.gallery.entries import Job
from visbert.gallery.how_lesson import HEAD_SAMPLES
from visbert.gallery.workings import FOLDER, Side, file_name
from visbert.model.checkpoints import Checkpoint
from visbert.pipeline import workings


class Wanted(NamedTuple):
    """One file, and what it is made from."""

    name: str
    analysis: Analysis
    checkpoint: Checkpoint
    is_alone: bool
    """Whether the analysis has its own picture, as a comparison's side has not."""
    heads_of: int | None


def wanted(cache: Path, jobs: Iterable[Job], with_heads: Collection[str]) -> Iterator[Wanted]:
    """The files that these cached samples should have."""
    for job in jobs:
        stored = Cache(cache).read(job.id)
        if stored is None:
            raise InputError(f"{job.id} is not in {cache}. Precompute the starters first.")
        document = stored.document()
        sides: dict[Side, tuple[Analysis, Checkpoint]] = {}
        if isinstance(document, Comparison):
            assert job.before is not None
            sides["before"] = (document.before, job.before.checkpoint)
            sides["after"] = (document.after, job.checkpoint)
        else:
            sides["after"] = (document, job.checkpoint)
        for side, (analysis, checkpoint) in sides.items():
            layers = range(1, len(analysis.layers)) if job.id in with_heads else ()
            for heads_of in (None, *layers):
                name = file_name(stored.entry, side, heads_of)
                yield Wanted(name, analysis, checkpoint, analysis is document, heads_of)


def _content(file: Wanted) -> bytes:
    picture = workings.picture_of(file.analysis)
    if not file.is_alone:
        picture = replace(picture, points=None)
    run = workings.record(file.analysis.sample, file.checkpoint, picture, heads_of=file.heads_of)
    if file.heads_of is not None:
        data = workings.heads(run, file.heads_of).to_dict()
    else:
        data = workings.workings(run, picture).to_dict()
        if data["notice"]:
            raise InputError(f"Cannot make {file.name}: {data['notice']}")
    return gzip.compress(formats.dumps(data).encode(), mtime=0)


def update(cache: Path, jobs: Iterable[Job], with_heads: Collection[str]) -> None:
    """Write the missing files, and delete those that no sample needs."""
    folder = cache / FOLDER
    folder.mkdir(exist_ok=True)
    files = list(wanted(cache, jobs, with_heads))
    missing = [file for file in files if not (folder / file.name).exists()]
    # Only a few models stay in memory, so each one's files are made together.
    for file in tqdm(sorted(missing, key=lambda file: file.checkpoint.name), unit="file"):
        content = _content(file)
        with replacing(folder / file.name) as scratch:
            scratch.write_bytes(content)
    names = {file.name for file in files}
    for path in folder.glob("*.json.gz"):
        if path.name not in names:
            path.unlink()


if __name__ == "__main__":
    update(STARTERS, starters.listed_jobs(), HEAD_SAMPLES)
