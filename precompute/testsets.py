"""The curated test-set samples. The project lists their ids; the text comes from the data sets."""

import tomllib
from contextlib import suppress
from pathlib import Path
from urllib.error import URLError

from precompute.sources import SOURCES
from visbert import datasets
from visbert.core.errors import InputError, warn
from visbert.core.sample import Sample
from visbert.datasets import babi
from visbert.gallery import LAB
from visbert.gallery.entries import Job
from visbert.lab.trial import Side
from visbert.model.checkpoints import BUILT_IN

LIST = Path(__file__).parent / "lists" / "testsets.toml"

CREDITS = {
    "squad": "From the SQuAD 1.1 dev set (Rajpurkar et al. 2016), CC BY-SA 4.0.",
    "hotpot": "From the HotpotQA dev set (Yang et al. 2018), CC BY-SA 4.0.",
    "babi": "From the bAbI test set (Weston et al. 2015), CC BY 3.0.",
    LAB: "From AddSent (Jia and Liang 2017), on SQuAD 1.1 (Rajpurkar et al. 2016), CC BY-SA 4.0.",
}
ATTACKED = "-high-conf"
"""An attacked copy in AddSent has its original's id, then this and a suffix."""
_SUFFIXES = {".json", ".jsonl", ".txt", ".parquet", ".gz"}


def jobs(data: Path | None) -> list[Job]:
    """A job for each listed id that the data holds, in the order of the list."""
    listed: dict[str, list[str]] = tomllib.loads(LIST.read_text(encoding="utf-8"))
    wanted: set[str] = set()
    for ids in listed.values():
        wanted.update(ids, map(_original, ids))
    found = _downloaded(wanted) if data is None else _found(_local_files(data), wanted)
    if not found:
        raise InputError(f"No listed sample is in {data or 'the downloads'}. See docs/gallery.md.")
    made = []
    for name, ids in listed.items():
        if missing := [id for id in ids if id not in found]:
            warn("%d %s samples are not in the data, such as %s.", len(missing), name, missing[0])
        for id in ids:
            if id in found and _original(id) in found:
                made.append(_job(name, found[id], found[_original(id)]))
    return made


def _original(id: str) -> str:
    return id.partition(ATTACKED)[0]


def _job(tab: str, sample: Sample, original: Sample) -> Job:
    checkpoint = BUILT_IN["squad" if tab == LAB else tab]
    before = Side(original, checkpoint) if tab == LAB else None
    return Job(f"{tab}-{sample.id}", "testset", tab, sample, checkpoint, CREDITS[tab], before)


def _local_files(data: Path) -> list[Path]:
    """Larger files last, so that a data set wins over an excerpt of it."""
    files = []
    for file in data.rglob("*"):
        if file.is_file() and file.suffix in _SUFFIXES and not _is_other_babi(file):
            files.append(file)
    return sorted(files, key=lambda file: file.stat().st_size)


def _is_other_babi(file: Path) -> bool:
    """bAbI's ids are positions, which its training, Hindi and shuffled files share."""
    if babi.task_of(file) is None:
        return False
    other_sets = ("hn", "shuffled", "en-10k", "en-valid")
    is_other_set = any(part.startswith(other_sets) for part in file.parts[-3:])
    is_test = "test" in file.name or file.parent.name == "test"
    return is_other_set or not is_test


def _found(files: list[Path], wanted: set[str]) -> dict[str, Sample]:
    found: dict[str, Sample] = {}
    for file in files:
        with suppress(InputError):  # a licence, or a bAbI task that no span answers
            found |= {s.id: s for s in datasets.read(file).samples if s.id in wanted}
    return found


def _downloaded(wanted: set[str]) -> dict[str, Sample]:
    """A set that cannot be had leaves the others alone."""
    found: dict[str, Sample] = {}
    for name, source in SOURCES.items():
        try:
            files = source.files()
        except Exception as error:  # the HTTP clients, the hosts and the disk all fail here
            why = str(error) if isinstance(error, InputError | URLError) else type(error).__name__
            warn(
                "Could not get the %s set from %s (%s). Try again, or download it yourself and "
                "pass its folder as --data DIR.",
                name,
                source,
                why,
            )
        else:
            found = _found(files, wanted) | found  # AddSent repeats some of SQuAD's questions
    return found
