"""The lab's verdict on an edit. It never guesses what is true afterwards.

- If the edited text has a known answer, from an edit of ours or from a person: held or fooled.
- If not, and sentences were only added: the same, on the condition that the truth is unchanged.
- After any other edit: only whether the two answers agree or differ.

Probes, the attack and typed edits all come here, so a try keeps its verdict when it is opened.
"""

from dataclasses import replace
from typing import NamedTuple

from visbert.core.analysis import Analysis, Answer
from visbert.core.answers import abstains, occurrences, same
from visbert.core.comparison import Outcome
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.lab.edits import Edit
from visbert.model.checkpoints import Checkpoint

SAID = {
    "same": "The answer is the same, and stands in {place}.",
    "changed": "The answer changed. The new one stands in {place}.",
    "doubts": "That is the model's best span, but it rates “no answer” higher.",
    "inserted": "the added sentence",
    "edited": "an edited sentence",
    "untouched": "untouched text",
    "still": "if “{answer}” is still the true answer",
    "own": "if “{answer}” is the true answer before and after",
    "none": "if the question still has no answer",
    "overlap": "It shares a part with the true answer, so it does not count as a flip.",
    "absent": "The known answer is not in the edited text, so the model cannot give it.",
}
LONGEST_QUOTE = 80


class Judgement(NamedTuple):
    verdict: Outcome | None
    condition: str | None = None
    notice: str | None = None
    """Why there is no verdict, though the true answer is known."""


class Side(NamedTuple):
    sample: Sample
    checkpoint: Checkpoint


class Original(NamedTuple):
    """A sample before the edit, with what the model said."""

    sample: Sample
    answer: Answer | None
    no_answer: float | None = None

    @staticmethod
    def of(analysis: Analysis) -> "Original":
        return Original(analysis.sample, analysis.answer, analysis.no_answer)

    @property
    def defended(self) -> Sample:
        """The sample with its true answer located. If none is known, the prediction counts."""
        sample, answer = self.sample, self.answer
        if answer and not sample.is_known:
            sample = replace(sample, answers=(answer.text,), answer_span=answer.span, facts=None)
        return sample.located(answer.span if answer else None)

    @property
    def right(self) -> bool:
        said = self.answer
        return bool(said and self.defended.verdict(said.text, said.span, self.no_answer) == "right")


class Trial:
    def __init__(self, original: Original, edited: Sample) -> None:
        self._original, before = original, original.defended
        self.edit = Edit(before.context, edited.context)
        asks_alike = before.question.split() == edited.question.split()
        self._assumed = asks_alike and self.edit.only_adds and not edited.is_known
        assumed = replace(edited, answers=before.answers, unanswerable=before.unanswerable)
        self.gold = self._with_old_facts(assumed if self._assumed else edited, before)
        """The edited sample with its true answer, where that is known or assumed."""
        facts = self.gold.facts if self._assumed and original.sample.is_known else None
        self.sample = self.gold if edited.is_known else replace(edited, facts=facts)
        """The edited sample to analyse. An assumed answer is left out, so it is not graded."""

    def _with_old_facts(self, edited: Sample, before: Sample) -> Sample:
        """Carry over the answer's span and the facts, if the answer is still in an old fact."""
        if not edited.answers or edited.facts is not None:
            return edited
        if before.answers and same(edited.answers[0], before.answers[0]):
            edited = replace(
                edited, answers=tuple(dict.fromkeys(edited.answers + before.answers[1:]))
            )
        context = edited.context
        facts = tuple(dict.fromkeys(filter(None, map(self.edit.grown, before.facts or ()))))
        moved = before.answer_span and self.edit.moved(before.answer_span)
        places = (
            [moved] if moved and any(same(moved.cut(context), a) for a in edited.answers) else []
        )
        places += [
            p for p in occurrences(edited.answers[0], context) if any(map(p.overlaps, facts))
        ]
        return replace(edited, answer_span=places[0], facts=facts) if places and facts else edited

    def true_span(self, answer: Answer | None) -> Span | None:
        return self.gold.located(answer.span if answer else None).answer_span

    def judge(self, answer: Answer | None, no_answer: float | None) -> Judgement:
        """The verdict on what the model made of the edited sample."""
        clean = self._original.answer
        if clean is None or answer is None:
            return Judgement(None)
        if not self.gold.is_known:
            return agreement(clean, answer)
        gold = self.gold.located(answer.span)
        found = gold.verdict(answer.text, answer.span, no_answer)
        if not self._original.right:
            return Judgement("mended" if found == "right" else "wrong", self._condition())
        if found == "right":
            return Judgement("held", self._condition())
        if gold.answers and gold.answer_span is None:
            return Judgement(None, notice=SAID["absent"])
        if found == "partly" or (gold.answer_span and answer.span.overlaps(gold.answer_span)):
            return Judgement(None, notice=SAID["overlap"])
        return Judgement("fooled", self._condition())

    def _condition(self) -> str | None:
        if not self._assumed:
            return None
        if (answer := self.gold.answer) is None:
            return SAID["none"]
        short = answer[:LONGEST_QUOTE] + "…" * (len(answer) > LONGEST_QUOTE)
        return SAID["still" if self._original.sample.is_known else "own"].format(answer=short)

    def facts(self, answer: Answer | None, no_answer: float | None) -> str | None:
        """Whether the answer changed, and where the new one stands."""
        clean, edit = self._original.answer, self.edit
        if clean is None or answer is None:
            return None
        touched = {s for s in edit.sentences if s.overlaps(answer.span)} - edit.untouched
        place = "inserted" if touched & edit.inserted else "edited" if touched else "untouched"
        sentence = SAID["same" if same(clean.text, answer.text) else "changed"].format(
            place=SAID[place]
        )
        return f"{sentence} {SAID['doubts']}" if abstains(no_answer) else sentence


def agreement(a: Answer, b: Answer) -> Judgement:
    """Compare strictly, since one word more or less can change a table row's exact match."""
    return Judgement("agree" if same(a.text, b.text) else "differ")
