"""One try of an attack, as plain data that needs no torch."""

from dataclasses import dataclass

from visbert.core.comparison import Outcome
from visbert.lab.writer import Kind


@dataclass(frozen=True)
class Try:
    sentence: str
    place: str
    context: str
    answer: str
    probability: float
    truth: float
    """The probability that the true answer, or else the clean prediction, has after this try."""
    verdict: Outcome | None
    notice: str | None
    """Why there is no verdict."""
    kind: Kind = "distractor"
    no_answer: float | None = None
    """The probability that there is no answer, if the model can say that."""

    @property
    def flipped(self) -> bool:
        return self.verdict == "fooled"
