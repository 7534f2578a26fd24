"""What a run achieved: the verdict, the lines for the shell, and the adapter's card.

The card is meant to be passed on, so it holds counts and scores, and none of the user's text.
"""

import math
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from huggingface_hub import ModelCardData

from visbert.core.results import Against, Percent, Result, Summary
from visbert.model.checkpoints import Checkpoint
from visbert.pipeline import misses
from visbert.studies.evaluation_report import one_decimal, with_interval
from visbert.training.curriculum import Recipe

HELD_OUT_FILE = "held-out.jsonl"
_SMALLEST_GAIN = 2.0
"""In points of F1. Nobody needs the questions that would show a smaller difference."""
_Z_CONFIDENCE = 1.96
_Z_POWER = 0.84
"""For a test that finds a true difference four times in five."""

Verdict = Literal["better", "worse", "not shown"]


@dataclass(frozen=True, kw_only=True)
class HeldOutScores:
    """The kept step against the model that training began with, on the same questions."""

    summary: Summary
    before: list[Result]
    after: list[Result]
    f1_by_step: dict[int, float]
    overlap: int
    """How many of the questions are on a passage that was also trained on."""

    @property
    def against(self) -> Against:
        assert self.summary.against
        return self.summary.against

    @property
    def verdict(self) -> Verdict:
        """Whether the 95% interval of the paired difference in F1 lies on one side of 0."""
        difference = self.against.f1_difference
        if difference.low > 0:
            return "better"
        return "worse" if difference.high < 0 else "not shown"

    def table(self) -> list[list[str]]:
        """The scores, with a row of headings."""
        other = self.against
        exact = [with_interval(other.exact_match), with_interval(self.summary.exact_match)]
        f1 = [with_interval(other.f1), with_interval(self.summary.f1)]
        return [
            ["", "Before", "After", "Difference"],
            ["Exact match", *exact, with_interval(other.exact_match_difference, "+")],
            ["F1", *f1, with_interval(other.f1_difference, "+")],
        ]

    def mistakes(self) -> list[list[str]]:
        """The count of each kind of mistake, with a row of headings."""
        before = _mistakes(self.before)
        after = _mistakes(self.after)
        table = [["Mistakes", "Before", "After"]]
        for kind, _ in (before + after).most_common():
            table.append([kind[0].upper() + kind[1:], str(before[kind]), str(after[kind])])
        return [*table, ["All", str(before.total()), str(after.total())]]


def questions_needed(difference: Percent, count: int) -> tuple[int, float]:
    """Roughly how many questions would show a difference, and that difference in points.

    An interval narrows with the square root of the number of questions.
    """
    gain = max(abs(difference.mean), _SMALLEST_GAIN)
    standard_error = (difference.high - difference.low) / (2 * _Z_CONFIDENCE)
    needed = math.ceil(count * ((_Z_CONFIDENCE + _Z_POWER) * standard_error / gain) ** 2)
    return round(needed, 2 - len(str(needed))), gain


@dataclass(frozen=True, kw_only=True)
class Report:
    """One finished run."""

    base: Checkpoint
    """The model that training began with."""
    abstains: bool
    recipe: Recipe
    given: int
    """The questions to train on, including those that were dropped."""
    usable: int
    unanswerable: int
    seen: int
    """The different questions that the saved weights were trained on."""
    best_step: int
    rehearsed_share: float
    kept: int
    """The questions of `--keep`. With none, any rehearsed ones were made up."""
    held_out_source: str
    scores: HeldOutScores | None

    def __str__(self) -> str:
        lines = [self._trained(), self._held_out()]
        if self.scores:
            lines += ["", *_aligned(self.scores.table()), self._resampled(self.scores)]
            lines += ["", f"Verdict: {self._verdict(self.scores, self._base_name)}"]
        return "\n".join(lines)

    def card(self, *, segments: bool) -> str:
        """The adapter's README. `segments` is whether it was trained with segment ids."""
        base = self.base
        plain_name = Path(base.source).resolve().name if base.is_folder else base.source
        metadata = ModelCardData(
            base_model=plain_name,
            library_name="peft",
            license=base.licence or None,
            language=list(base.languages) or None,
            abstains=self.abstains,
        )
        paragraphs = [
            f"---\n{metadata.to_yaml()}\n---",
            f"# A LoRA adapter for {_code(plain_name)}",
            *self._card_results(),
            "## Data and training",
            self._data(),
            self._recipe(),
            "## Use",
            *self._use(segments=segments),
        ]
        return "\n\n".join(paragraphs) + "\n"

    @property
    def _base_name(self) -> str:
        """Of a folder, only its own name: the rest of the path is nobody else's business."""
        folder = Path(self.base.name).expanduser()
        return folder.resolve().name if folder.is_dir() else self.base.name

    def _trained(self) -> str:
        steps = f"{self.best_step:,} steps of {self.recipe.batch_size}"
        text = f"Trained on {self.seen:,} of {self.given:,} questions, in {steps}."
        if self.scores:
            text += (
                f" Of {len(self.scores.f1_by_step)} checks in {self.recipe.steps:,} steps, "
                f"step {self.best_step:,} had the best F1, and was kept."
            )
        return text

    def _held_out(self) -> str:
        if not self.scores:
            why = f": {self.held_out_source}" if self.held_out_source else ""
            return f"Nothing was held out{why}. So there is no verdict on whether it helped."
        text = f"Held out {self.scores.summary.questions:,} questions: {self.held_out_source}."
        if self.scores.overlap:
            text += (
                f" {self.scores.overlap:,} of them are on passages that were also trained on, so "
                "the scores after training are too high."
            )
        return text

    def _verdict(self, scores: HeldOutScores, base_name: str) -> str:
        difference = scores.against.f1_difference
        change = f"F1 changed by {with_interval(difference, '+')}"
        if scores.verdict != "not shown":
            return f"{scores.verdict} than {base_name}. {change}."
        count = scores.summary.questions
        needed, gain = questions_needed(difference, count)
        text = f"not shown. Against {base_name}, {change}, which may be chance."
        if needed <= count:
            return f"{text} These questions would have shown {gain:.0f} points."
        return f"{text} About {needed:,} held-out questions would show {gain:.0f} points."

    def _resampled(self, scores: HeldOutScores) -> str:
        changes = f"{scores.against.fixed:,} fixed, {scores.against.broken:,} broken"
        return f"{changes}. The 95% intervals resample {scores.summary.resampled}."

    def _card_results(self) -> list[str]:
        scores = self.scores
        if not scores:
            return [self._held_out()]
        steps = ["Step", *(f"{step:,}" for step in scores.f1_by_step)]
        f1 = ["F1", *map(one_decimal, scores.f1_by_step.values())]
        return [
            f"**Verdict:** {self._verdict(scores, _code(self._base_name))}",
            "## Scores",
            self._held_out(),
            _markdown(scores.table()),
            self._resampled(scores),
            _markdown(scores.mistakes()),
            _markdown([steps, f1]),
            "The step was chosen on these same questions, which favours it a little. They are in "
            f"`{HELD_OUT_FILE}`: leave that file out if you share the adapter but not your data.",
        ]

    def _data(self) -> str:
        text = (
            f"{self._trained()} {self.usable:,} questions could be learnt from, and "
            f"{self.unanswerable:,} of those have no answer."
        )
        if self.kept:
            text += (
                f" {self.rehearsed_share:.0%} of the examples were from {self.kept:,} other "
                "questions, which it had to answer as it did before."
            )
        elif self.rehearsed_share:
            text += (
                f" {self.rehearsed_share:.0%} of the examples were made-up near misses, on which "
                "it had to stay as sure of “no answer” as it was before."
            )
        return text

    def _recipe(self) -> str:
        recipe = self.recipe
        flags = f"--steps {recipe.steps} --batch-size {recipe.batch_size} --rank {recipe.rank}"
        flags += f" --learning-rate {recipe.learning_rate:g} --seed {recipe.seed}"
        if recipe.layers:
            flags += " --layers {}-{}".format(*recipe.layers)
        if recipe.focus:
            flags += " --focus"
        if recipe.bfloat16:
            flags += " --bfloat16"
        text = f"`visbert finetune` trained it, and its head for spans, with `{flags}`."
        if self.base.adapter:
            text += f" It began as {_code(self._base_name)}, and loads without that adapter."
        return text

    def _use(self, *, segments: bool) -> list[str]:
        licence = "Its base states no licence."
        if self.base.licence:
            licence = f"Its base is under {_code(self.base.licence)}, which binds it too."
        can = "can" if self.abstains else "cannot"
        outside = "To use it outside VisBERT, load it with PEFT and call `merge_and_unload()`."
        if segments:
            outside += (
                " PEFT's own wrapper for questions drops the segment ids (`token_type_ids`), and "
                "this adapter was trained with them."
            )
        else:
            outside += " It was trained without segment ids (`token_type_ids`)."
        return [f"{licence} It {can} say that a context has no answer.", outside]


def _mistakes(rows: list[Result]) -> Counter[str]:
    kinds = (row.diagnosis or "" for row in rows if row.missed)
    return Counter(misses.NAMES.get(kind, "of no clear kind") for kind in kinds)


def _aligned(table: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in table]


def _markdown(table: list[list[str]]) -> str:
    headings, *rows = table
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _code(text: str) -> str:
    """A Markdown code span that nothing in the text can end."""
    text = " ".join(text.split())
    longest = max(map(len, re.findall("`+", text)), default=0)
    if not longest:
        return f"`{text}`"
    fence = "`" * (longest + 1)
    return f"{fence} {text} {fence}"
