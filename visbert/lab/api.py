"""The lab from Python. Nothing here imports torch until it is called."""

import html
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

from visbert.core.analysis import Analysis
from visbert.core.answers import verdict
from visbert.core.comparison import Comparison
from visbert.core.errors import InputError
from visbert.core.sample import Sample, typed
from visbert.export.pages import notebook_table
from visbert.lab.trial import Side
from visbert.lab.tries import Obstacle, Try
from visbert.lab.writer import KINDS, Kind
from visbert.model import checkpoints

if TYPE_CHECKING:
    from pandas import DataFrame

_KEYS = "flipped silenced sentence context answer abstained tries notice kind".split()
_UNWRITTEN = (
    "No sensible sentence could be written for this question. Add one of your own, and compare: "
    "say the same of someone or something else, with another answer."
)
_SHOWN = ("kind", "sentence", "place", "answer", "probability", "verdict")


def compare(before: Analysis, after: Analysis) -> Comparison:
    """Two analyses of questions side by side: before and after an edit, or of two models.

    A known answer on `after` says what is true after the edit, and gives a verdict. Without one,
    added sentences get a verdict with a `condition`, and any other edit `agree` or `differ`.

    An analysis keeps no hidden states, so each model runs once more. Where its weights cannot be
    had by their name, as with a loaded model, the two pictures keep their own axes.
    """
    check(before, after)
    from visbert.lab import comparing

    return comparing.of_analyses(before, after)


def check(*analyses: object) -> None:
    """Raise InputError unless each is an analysis of a question."""
    for analysis in analyses:
        if not isinstance(analysis, Analysis) or analysis.task != "qa":
            raise InputError(
                f"Cannot compare {analysis!r:.80}. Give two results of visbert.analyze()."
            )


@dataclass(frozen=True, repr=False)
class Attacked:
    """An attack's result.

    It describes the try that flipped the answer, or else one that silenced the model, or else the
    closest. `answer` and `clean_answer` are best spans, also where the model abstained.
    """

    clean_answer: str
    attempts: tuple[Try, ...]
    _side: Side
    _obstacle: Obstacle | None = None

    @property
    def _best(self) -> Try | None:
        def rank(attempt: Try) -> tuple[bool, bool, float]:
            return not attempt.flipped, not attempt.silenced, attempt.truth

        return min(self.attempts, key=rank, default=None)

    @property
    def flipped(self) -> bool:
        """Whether a try fooled the model into a wrong span."""
        return any(attempt.flipped for attempt in self.attempts)

    @property
    def silenced(self) -> bool:
        """Whether no try fooled the model, but one turned its answer into "no answer"."""
        return self._best is not None and self._best.silenced

    @property
    def abstained(self) -> bool:
        """Whether the model says "no answer" to `context`."""
        return self._best.abstained if self._best else self._obstacle == "abstains"

    @property
    def tries(self) -> int:
        return len(self.attempts)

    @property
    def sentence(self) -> str | None:
        return self._best.sentence if self._best else None

    @property
    def context(self) -> str:
        return (self._best or self._side.sample).context

    @property
    def answer(self) -> str:
        return self._best.answer if self._best else self.clean_answer

    @property
    def notice(self) -> str | None:
        """Why the described try has no verdict, or why there was no try."""
        if self._best:
            return self._best.notice
        if self._obstacle == "unwritten":
            return _UNWRITTEN
        if self._obstacle == "abstains":
            return "There is nothing to flip. The model says that there is no answer."
        is_partly = verdict(self.clean_answer, self._side.sample.answers) == "partly"
        state = "only partly right" if is_partly else "already wrong"
        return f"There is nothing to flip. The answer is {state}: {self.clean_answer}"

    @property
    def kind(self) -> Kind | None:
        return self._best.kind if self._best else None

    @cached_property
    def comparison(self) -> Comparison | None:
        """The clean run beside the described try. None if there was no try."""
        if not self.attempts:
            return None
        from visbert.lab import comparing

        sample, checkpoint = self._side
        attacked = Sample(sample.question, self.context, sample.answers)
        return comparing.compare(self._side, Side(attacked, checkpoint))

    def to_dict(self) -> dict[str, Any]:
        """What `visbert attack --json` prints."""
        return {key: getattr(self, key) for key in _KEYS}

    def to_pandas(self) -> "DataFrame":
        """A row for each try."""
        import pandas

        names = [field.name for field in fields(Try)]
        return pandas.DataFrame([asdict(attempt) for attempt in self.attempts], columns=names)

    def __repr__(self) -> str:
        best = self._best
        if best is None:
            return str(self.notice)
        outcome = f"{best.verdict.capitalize()}." if best.verdict else best.notice
        return (
            f"{outcome} Tries: {self.tries}\n"
            f"{best.kind.capitalize()}, {best.place}: {best.sentence}\n"
            f"Answer: {best.said}\nBefore: {self.clean_answer}"
        )

    def _repr_html_(self) -> str:
        if self.comparison is None:
            return f"<p>{html.escape(repr(self))}</p>"
        rows = [_shown(attempt) for attempt in self.attempts]
        caption = f"Before the attack, the answer was “{self.clean_answer}”."
        return notebook_table(caption, _SHOWN, rows) + self.comparison._repr_html_()


def _shown(attempt: Try) -> list[str]:
    probability = attempt.no_answer if attempt.abstained else attempt.probability
    outcome = attempt.verdict or attempt.notice or ""
    return [
        attempt.kind,
        attempt.sentence,
        attempt.place,
        attempt.said,
        f"{probability:.0%}",
        outcome,
    ]


def attack(
    question: str,
    context: str,
    answer: str | None = None,
    model: Any = "squad",
    *,
    tokenizer: Any = None,
    abstains: bool | None = None,
    kind: Kind | None = None,
) -> Attacked:
    """Add one sentence after another, until the answer flips. English only.

    `kind` is "distractor", a sentence about something else, or "denial", which tests negation.
    By default distractors come first, then denials. Without a known `answer`, the model's own is
    defended. Where no sensible sentence can be written, there is no try, and `notice` says so.
    The other arguments are those of `analyze`.
    """
    if kind is not None and kind not in KINDS:
        raise InputError(f"There is no kind of attack {kind!r:.40}. Use {' or '.join(KINDS)}.")
    sample = typed(question, context, answer)
    side = Side(sample, checkpoints.resolve(model, tokenizer, abstains=abstains))
    from visbert.lab.attack import Attack

    running = Attack(*side)
    return Attacked(running.clean.text, tuple(running.tries(kind)), side, running.obstacle(kind))
