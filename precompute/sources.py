"""Where the test sets are published. docs/gallery.md says how each place was confirmed."""

import hashlib
import re
import tarfile
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

from huggingface_hub import cached_assets_path, hf_hub_download

from visbert.core.errors import InputError
from visbert.core.files import replacing
from visbert.gallery import LAB

_PATIENCE_SECONDS = 60
_MOST_BYTES = 50_000_000


class OnTheHub(NamedTuple):
    """A file of a data set on the Hugging Face Hub."""

    repository: str
    file: str

    def __str__(self) -> str:
        return f"{self.repository}/{self.file}"

    def files(self) -> list[Path]:
        """Download the file, unless it is on disk."""
        return [Path(hf_hub_download(self.repository, self.file, repo_type="dataset"))]


class OnTheWeb(NamedTuple):
    """A file at an address, which must have this hash."""

    url: str
    sha256: str
    members: str = ""
    """If it is an archive, a pattern for the files to take from it."""

    def __str__(self) -> str:
        return self.url

    def files(self) -> list[Path]:
        """Download the file unless it is on disk, and unpack its members."""
        kept = cached_assets_path("visbert", self.sha256) / "download"
        if not kept.exists():
            with urlopen(self.url, timeout=_PATIENCE_SECONDS) as response:
                _keep(self._checked(response.read(_MOST_BYTES)), kept)
        if not self.members:
            return [kept]
        unpacked = []
        with tarfile.open(kept) as archive:
            for member in archive:
                if re.fullmatch(self.members, member.name) and (
                    file := archive.extractfile(member)
                ):
                    unpacked.append(_keep(file.read(), kept.with_name(Path(member.name).name)))
        return unpacked

    def _checked(self, content: bytes) -> bytes:
        if hashlib.sha256(content).hexdigest() != self.sha256:
            raise InputError("it is not the published file")
        return content


def _keep(content: bytes, path: Path) -> Path:
    with replacing(path) as scratch:
        scratch.write_bytes(content)
    return path


SOURCES: dict[str, OnTheHub | OnTheWeb] = {
    "squad": OnTheHub("rajpurkar/squad", "plain_text/validation-00000-of-00001.parquet"),
    "hotpot": OnTheHub("hotpotqa/hotpot_qa", "distractor/validation-00000-of-00001.parquet"),
    # The Hub has tables for bAbI's first task only.
    "babi": OnTheWeb(
        "https://s3.amazonaws.com/text-datasets/babi_tasks_1-20_v1-2.tar.gz",
        "84f5296ab9a1ad0dc9464e08c491d65cd08830fca3acae9ab86f75e0fb81573c",
        r"tasks_1-20_v1-2/en/qa\d+_[\w-]+_test\.txt",
    ),
    LAB: OnTheWeb(
        "https://worksheets.codalab.org/rest/bundles/0xb765680b60c64d088f5daccac08b3905/contents/blob/",
        "40e3602aa5195cdacd03904a9c301ceb17ccf730cc32bd3ab998b66b4401e660",
    ),
}
