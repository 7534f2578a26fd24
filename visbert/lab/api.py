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
from visbert.lab.tries import Try
from visbert.lab.writer import KINDS, Kind
from visbert.model import checkpoints

if TYPE_CHECKING:
    from pandas import DataFrame

_KEYS = ("flipped", "sentence", "context", "answer", "tries", "notice", "kind")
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
    for analysis in analyses:
        if not isinstance(analysis, Analysis) or analysis.task != "qa":
            raise InputError(
                f"Cannot compare {analysis!r:.80}. Give two results of visbert.analyze()."
            )


@dataclass(frozen=True, repr=False)
class Attacked:
    """An attack's result. It describes the try that flipped the answer, or else the closest."""

    clean_answer: str
    attempts: tuple[Try, ...]
    _side: Side

    @property
    def _best(self) -> Try | None:
        return min(self.attempts, key=lambda t: (not t.flipped, t.truth), default=None)

    @property
    def flipped(self) -> bool:
        return any(attempt.flipped for attempt in self.attempts)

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
        """Why the described try has no verdict."""
        return self._best.notice if self._best else None

    @property
    def kind(self) -> Kind | None:
        return self._best.kind if self._best else None

    @cached_property
    def comparison(self) -> Comparison | None:
        """The clean run beside the described try. None if the model was already wrong."""
        from visbert.lab import comparing

        sample, checkpoint = self._side
        attacked = Side(Sample(sample.question, self.context, sample.answers), checkpoint)
        return comparing.compare(self._side, attacked) if self.attempts else None

    def to_dict(self) -> dict[str, Any]:
        """What `visbert attack --json` prints."""
        return {key: getattr(self, key) for key in _KEYS}

    def to_pandas(self) -> "DataFrame":
        """A row for each try."""
        import pandas

        names = [field.name for field in fields(Try)]
        return pandas.DataFrame([*map(asdict, self.attempts)], columns=names)

    def __repr__(self) -> str:
        if not (best := self._best):
            partly = verdict(self.clean_answer, self._side.sample.answers) == "partly"
            state = "only partly right" if partly else "already wrong"
            return f"There is nothing to flip. The answer is {state}: {self.clean_answer}"
        outcome = "Fooled." if best.flipped else best.notice or "Held."
        return (
            f"{outcome} Tries: {self.tries}\n"
            f"{best.kind.capitalize()}, {best.place}: {best.sentence}\n"
            f"Answer: {best.answer}\nBefore: {self.clean_answer}"
        )

    def _repr_html_(self) -> str:
        if self.comparison is None:
            return f"<p>{html.escape(repr(self))}</p>"
        rows = [
            [
                t.kind,
                t.sentence,
                t.place,
                t.answer,
                f"{t.probability:.0%}",
                t.verdict or t.notice or "",
            ]
            for t in self.attempts
        ]
        caption = f"Before the attack, the answer was “{self.clean_answer}”."
        return notebook_table(caption, _SHOWN, rows) + self.comparison._repr_html_()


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
    defended. The other arguments are those of `analyze`.
    """
    if kind is not None and kind not in KINDS:
        raise InputError(f"There is no kind of attack {kind!r:.40}. Use {' or '.join(KINDS)}.")
    sample = typed(question, context, answer)
    side = Side(sample, checkpoints.resolve(model, tokenizer, abstains=abstains))
    from visbert.lab.attack import Attack

    running = Attack(*side)
    return Attacked(running.clean.text, tuple(running.tries(kind)), side)
