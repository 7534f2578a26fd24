"""One try of an attack, as plain data that needs no torch."""

from dataclasses import dataclass
from typing import Literal

from visbert.core.comparison import Outcome
from visbert.lab.writer import Kind

Obstacle = Literal["abstains", "wrong", "unwritten"]
"""Why an attack makes no try: the model gives no answer, or not the right one, or no sensible
sentence could be written."""


@dataclass(frozen=True)
class Try:
    """An added sentence, and what the model made of the text with it."""

    sentence: str
    place: str
    context: str
    answer: str
    """The best span. It is not the model's answer if it `abstained`."""
    probability: float
    truth: float
    """The probability that the true answer, or else the clean prediction, has after this try."""
    verdict: Outcome | None
    notice: str | None
    """Why there is no verdict."""
    kind: Kind = "distractor"
    no_answer: float | None = None
    """The probability that there is no answer, if the model can say that."""
    abstained: bool = False

    @property
    def flipped(self) -> bool:
        """Whether the model was fooled into a wrong span."""
        return self.verdict == "fooled"

    @property
    def silenced(self) -> bool:
        """Whether its right answer became "no answer"."""
        return self.verdict == "silenced"

    @property
    def said(self) -> str:
        """What the model said, in words."""
        return "no answer" if self.abstained else self.answer
