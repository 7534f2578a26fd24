"""A cached sample: the Job that computes it, and the Entry that describes it in the picker."""

import re
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from visbert import pipeline
from visbert.core.analysis import Analysis
from visbert.core.comparison import Comparison
from visbert.core.sample import Sample
from visbert.gallery.blurbs import blurb
from visbert.gallery.keys import digest, method
from visbert.lab.trial import Side
from visbert.model.checkpoints import Checkpoint

_ID = re.compile(r"(?!index$)[a-z0-9][a-z0-9_-]{0,119}")
_LISTED_CHARACTERS = 120
"""How much of a text without a question the picker shows."""


@dataclass(frozen=True)
class Entry:
    """What the picker needs to know about a cached sample."""

    id: str
    kind: str
    """starter, testset or own."""
    collection: str
    """The tab that lists it."""
    model: str
    topic: str
    question: str
    verdict: str
    credit: str
    key: str
    """A hash of the input, the weights and the method."""
    blurb: str = ""
    """One line on what the sample shows. It may be empty."""

    def __post_init__(self) -> None:
        if not all(isinstance(value, str) for value in vars(self).values()):
            raise TypeError("an entry's fields are text")
        if not _ID.fullmatch(self.id):
            raise ValueError(f"{self.id!r} is not a sample id")

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Entry":
        """Other keys are ignored. Raises TypeError or ValueError if the data is damaged."""
        names = {field.name for field in fields(Entry)}
        return Entry(**{name: data[name] for name in names if name in data})


@dataclass(frozen=True)
class Job:
    """A sample that a cache should hold."""

    id: str
    kind: str
    collection: str
    sample: Sample
    checkpoint: Checkpoint
    credit: str = ""
    before: Side | None = None
    """If this is set, the job compares this side with `sample` and `checkpoint`."""
    why: bool = False
    """Whether its answer is explained too, which takes far longer."""

    def key(self) -> str:
        """A hash of all that the result depends on."""
        parts = [self.credit, self.why, method(self.checkpoint), asdict(self.sample)]
        if self.before:
            parts += [method(self.before.checkpoint), asdict(self.before.sample)]
        return digest(parts)

    def run(self) -> Analysis | Comparison:
        """Compute the document."""
        if self.before:
            return self._compare(self.before)
        analysis = pipeline.analyze_sample(self.sample, self.checkpoint)
        if self.why:
            return pipeline.explained(analysis, self.checkpoint, known=True)
        return analysis

    def _compare(self, before: Side) -> Comparison:
        from visbert.lab import comparing

        comparison = comparing.compare(before, Side(self.sample, self.checkpoint))
        if not self.sample.question:
            # The pair shows no guesses, so a hint on how to get some would be out of place.
            return replace(comparison, before=replace(comparison.before, notices=()))
        if before.checkpoint != self.checkpoint:
            return comparison
        return comparing.with_any_patching(comparison, self.checkpoint)

    def entry(self, document: Analysis | Comparison) -> Entry:
        """The entry for the document that `run` gave."""
        text = f"{self.sample.context} {self.sample.pair}".strip()
        return Entry(
            id=self.id,
            kind=self.kind,
            collection=self.collection,
            model=self.checkpoint.name,
            topic=self.sample.topic,
            question=self.sample.question or text[:_LISTED_CHARACTERS],
            verdict=document.verdict or "",
            credit=self.credit,
            key=self.key(),
            blurb=blurb(document),
        )
