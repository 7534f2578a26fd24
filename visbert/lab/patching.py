"""Activation patching between the two sides of a comparison: where does a wrong answer enter?

Every figure comes from a forward pass of its own. A gradient only chooses which words to measure.
"""

from collections import defaultdict
from functools import cached_property
from math import exp, log

from visbert.core.analysis import Analysis, Answer
from visbert.core.errors import InputError
from visbert.core.interventions import Patching, Place, Recovered
from visbert.core.phases import Curve
from visbert.core.progress import Progress, silent
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.lab.patching_rows import MOST_LEFT, sentence
from visbert.lab.twins import Twins, side_of
from visbert.model import answering
from visbert.model.models import Model
from visbert.model.patching import Run
from visbert.pipeline.wording import percent, quoted


class NothingToPatch(InputError):
    """The two sides do not show a harm that could be traced."""


def check_one_model(before: Analysis, after: Analysis) -> None:
    """Raise NothingToPatch unless both analyses are of the same weights."""
    if (before.model, before.revision) != (after.model, after.revision):
        raise NothingToPatch(
            "Patching needs one model on both sides. Compare two texts with the same model."
        )


class Trace:
    """Activation patching on one edit. It keeps what it has measured, so words can be added."""

    def __init__(
        self,
        model: Model,
        before: Analysis,
        after: Analysis,
        twins: Twins,
        progress: Progress = silent,
    ) -> None:
        check_one_model(before, after)
        self._answer = _clean_answer(before)
        self._after = after
        self._twins = twins
        self._groups = _groups(before, twins)
        self._words = _words(after, twins)
        self._rows: dict[Twins, Curve] = {}
        self._span = self._moved_answer(before)

        progress("Running both texts", None)
        self._edited = Run(model, _window(model, after), self._span)
        left = exp(self._edited.log_probability)
        if left > MOST_LEFT * self._answer.probability:
            raise NothingToPatch(
                f"The edit takes {quoted(self._answer.text)} from "
                f"{percent(self._answer.probability)} to {percent(left)}, which is too little "
                "harm to trace. Make an edit that takes at least half of its probability."
            )
        window = _window(model, before)
        self._clean = self._edited.at_these_positions(window, self._answer.span, twins)
        self._harm = self._clean.log_probability - self._edited.log_probability
        if self._harm < -log(MOST_LEFT):
            raise NothingToPatch(
                f"Moving the words to their new positions alone takes {quoted(self._answer.text)} "
                f"to {percent(exp(self._clean.log_probability))}, which leaves too little harm to "
                "trace. Add or change words, and keep the others in their order."
            )

    def _moved_answer(self, before: Analysis) -> Span:
        """Where the clean answer stands in the edited text."""
        kept = [self._after.tokens[new] for _, new in self._groups["answer"]]
        if len(kept) < sum(token.role == "answer" for token in before.tokens):
            raise NothingToPatch(
                f"The first answer, {quoted(self._answer.text)}, is not in the edited text that is "
                "drawn, so it cannot return. Make an edit that leaves those words as they are."
            )
        return Span(kept[0].start, kept[-1].end)

    def measure(self, words: int, progress: Progress = silent) -> Patching:
        """Patch the three groups, and this many single words, in every layer."""
        curves = {name: self._row(twins, progress) for name, twins in self._groups.items()}
        groups = Recovered(**curves)
        chosen = self._ranked[:words] if words else []
        rows = {word: self._row(self._words[word], progress) for word in chosen}
        places = tuple(word for word in self._words if word in rows)
        labelled = [(word.span.cut(getattr(self._after, word.side)), rows[word]) for word in places]
        return Patching(
            answer=self._span,
            before=self._answer.probability,
            after=round(exp(self._edited.log_probability), 6),
            groups=groups,
            words=places,
            recovered=tuple(rows[word] for word in places),
            text=sentence(self._answer.text, groups, labelled),
            unmeasured=len(self._candidates) - len(places),
            moved=round(exp(self._clean.log_probability), 6),
        )

    @property
    def _candidates(self) -> list[Place]:
        """The unchanged words, but for one that is a whole group and so has its row already."""
        return [word for word, twins in self._words.items() if twins not in self._groups.values()]

    @cached_property
    def _ranked(self) -> list[Place]:
        """The candidates, by the largest effect that the gradient expects of each in any layer."""
        estimates = self._edited.estimated(self._clean, self._twins)
        row_of = {twin: row for row, twin in enumerate(self._twins)}

        def strength(word: Place) -> float:
            rows = [row_of[twin] for twin in self._words[word]]
            return float(estimates[rows].sum(0).abs().max())

        return sorted(self._candidates, key=strength, reverse=True)

    def _row(self, twins: Twins, progress: Progress) -> Curve:
        """The share of the harm that restoring these tokens undoes, in each layer."""
        if twins not in self._rows:
            count = len(self._after.layers)
            shares = []
            for layer in range(count):
                progress(f"Patching row {len(self._rows) + 1}, layer {layer}", layer / count)
                restored = self._edited.patched(self._clean, layer, twins)
                share = (restored - self._edited.log_probability) / self._harm
                shares.append(round(share, 2) or 0.0)  # no "-0.0"
            self._rows[twins] = tuple(shares)
        return self._rows[twins]


def _clean_answer(before: Analysis) -> Answer:
    answering.required(before.answer, before.model)
    if before.said is None:
        raise NothingToPatch(
            "The model gives no answer before the edit, so the edit cannot harm one. "
            "Start from a question that it answers."
        )
    return before.said


def _window(model: Model, analysis: Analysis) -> Window:
    window = answering.window_of(model, analysis)
    if not window:
        raise InputError("This model now reads the text otherwise. Analyze both texts again.")
    return window


def _groups(before: Analysis, twins: Twins) -> dict[str, Twins]:
    """The twins of the question, of the clean answer, and of the passage's other words."""
    groups: dict[str, Twins] = dict.fromkeys(Recovered._fields, ())
    for twin in twins:
        role = before.tokens[twin[0]].role
        groups[role if role in groups else "passage"] += (twin,)
    return groups


def _words(after: Analysis, twins: Twins) -> dict[Place, Twins]:
    """The twins of each unchanged word, in the order of the edited text."""
    words: dict[Place, Twins] = defaultdict(tuple)
    for twin in sorted(twins, key=lambda twin: twin[1]):
        token = after.tokens[twin[1]]
        words[Place(side_of(token), *token.word)] += (twin,)
    return dict(words)
