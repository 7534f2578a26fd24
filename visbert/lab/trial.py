"""The lab's verdict on an edit. It never guesses what is true afterwards.

- If the edited text has a known answer, from an edit of ours or from a person: held, fooled or
  silenced.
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
    "found": "The model now gives an answer, which stands in {place}.",
    "lost": "The model now says that there is no answer.",
    "silent": "Both times, the model says that there is no answer.",
    "inserted": "the added sentence",
    "edited": "an edited sentence",
    "untouched": "untouched text",
    "still": "if “{answer}” is still the true answer",
    "own": "if “{answer}” is the true answer before and after",
    "none": "if the question still has no answer",
    "overlap": "It shares a part with the true answer, so it does not count as a flip.",
    "missed": "The edited text has an answer, and the model misses it.",
    "absent": "The known answer is not in the edited text, so the model cannot give it.",
}
LONGEST_QUOTE = 80


class Judgement(NamedTuple):
    """A verdict, with what it assumes."""

    verdict: Outcome | None
    condition: str | None = None
    notice: str | None = None
    """Why there is no verdict, though the true answer is known."""


class Side(NamedTuple):
    """One side of a comparison, before it has run."""

    sample: Sample
    checkpoint: Checkpoint


class Original(NamedTuple):
    """A sample before the edit, with the model's best span if it has run."""

    sample: Sample
    answer: Answer | None
    no_answer: float | None = None

    @staticmethod
    def of(analysis: Analysis) -> "Original":
        """The input and the prediction of an analysis."""
        return Original(analysis.sample, analysis.answer, analysis.no_answer)

    @property
    def said(self) -> Answer | None:
        """The span that the model gives as its answer. None if it abstains."""
        return None if abstains(self.no_answer) else self.answer

    @property
    def defended(self) -> Sample:
        """The sample with its true answer located. If none is known, the model's counts."""
        sample = self.sample
        said = self.said
        if said and not sample.is_known:
            sample = replace(sample, answers=(said.text,), answer_span=said.span, facts=None)
        return sample.located(self.answer.span if self.answer else None)

    @property
    def right(self) -> bool:
        """Whether the model says the truth. Where that is unknown, it is taken to."""
        if self.answer is None or not self.sample.is_known:
            return self.answer is not None
        return self.defended.verdict(self.answer.text, self.answer.span, self.no_answer) == "right"


class Trial:
    """An original and its edit, ready to judge what a model makes of the edit."""

    def __init__(self, original: Original, edited: Sample) -> None:
        before = original.defended
        self._original = original
        self.edit = Edit(before.context, edited.context)
        asks_alike = before.question.split() == edited.question.split()
        self._assumed = asks_alike and self.edit.only_adds and not edited.is_known

        truth = edited
        if self._assumed:
            truth = replace(edited, answers=before.answers, unanswerable=before.unanswerable)
        self.gold = self._with_old_facts(truth, before)
        """The edited sample with its true answer, where that is known or assumed."""
        facts = self.gold.facts if self._assumed and original.sample.is_known else None
        self.sample = self.gold if edited.is_known else replace(edited, facts=facts)
        """The edited sample to analyse. An assumed answer is left out, so it is not graded."""

    def _with_old_facts(self, edited: Sample, before: Sample) -> Sample:
        """Carry over the answer's span and the facts, if the answer is still in an old fact."""
        if not edited.answers or edited.facts is not None:
            return edited
        if before.answers and same(edited.answers[0], before.answers[0]):
            accepted = dict.fromkeys(edited.answers + before.answers[1:])
            edited = replace(edited, answers=tuple(accepted))
        grown = [self.edit.grown(fact) for fact in before.facts or ()]
        facts = tuple(dict.fromkeys(fact for fact in grown if fact))
        span = self._answer_span(edited, before, facts)
        return replace(edited, answer_span=span, facts=facts) if span and facts else edited

    def _answer_span(self, edited: Sample, before: Sample, facts: tuple[Span, ...]) -> Span | None:
        moved = before.answer_span and self.edit.moved(before.answer_span)
        if moved and any(same(moved.cut(edited.context), answer) for answer in edited.answers):
            return moved
        for place in occurrences(edited.answers[0], edited.context):
            if any(place.overlaps(fact) for fact in facts):
                return place
        return None

    def true_span(self, answer: Answer | None) -> Span | None:
        """Where the true answer stands. Of several places, the model's `answer` chooses."""
        return self.gold.located(answer.span if answer else None).answer_span

    def judge(self, answer: Answer, no_answer: float | None) -> Judgement:
        """The verdict on the model's best span in the edited sample, and its "no answer"."""
        abstained = abstains(no_answer)
        if not self.gold.is_known:
            return agreement(self._original.said, None if abstained else answer)

        gold = self.gold.located(answer.span)
        grade = gold.verdict(answer.text, answer.span, no_answer)
        if not self._original.right:
            return Judgement("mended" if grade == "right" else "wrong", self._condition())
        if grade == "right":
            return Judgement("held", self._condition())
        if gold.answers and gold.answer_span is None:
            return Judgement(None, notice=SAID["absent"])
        if abstained and self._original.said is None:
            return Judgement(None, notice=SAID["missed"])
        if abstained:
            return Judgement("silenced", self._condition())
        if grade == "partly" or (gold.answer_span and answer.span.overlaps(gold.answer_span)):
            return Judgement(None, notice=SAID["overlap"])
        return Judgement("fooled", self._condition())

    def _condition(self) -> str | None:
        if not self._assumed:
            return None
        answer = self.gold.answer
        if answer is None:
            return SAID["none"]
        if len(answer) > LONGEST_QUOTE:
            answer = answer[:LONGEST_QUOTE] + "…"
        return SAID["still" if self._original.sample.is_known else "own"].format(answer=answer)

    def change(self, said: Answer | None) -> str:
        """A sentence on whether the answer changed, and where it stands. None is "no answer"."""
        before = self._original.said
        if said is None:
            return SAID["lost" if before else "silent"]
        if before is None:
            sentence = SAID["found"]
        else:
            sentence = SAID["same" if same(before.text, said.text) else "changed"]
        return sentence.format(place=self._place(said.span))

    def _place(self, span: Span) -> str:
        around = {sentence for sentence in self.edit.sentences if sentence.overlaps(span)}
        if around & self.edit.inserted:
            return SAID["inserted"]
        return SAID["untouched" if around <= self.edit.untouched else "edited"]


def agreement(a: Answer | None, b: Answer | None) -> Judgement:
    """Whether two answers are the same. None is "no answer".

    The test is strict, since one word more or less can change a table row's exact match.
    """
    agree = same(a.text, b.text) if a and b else a is b
    return Judgement("agree" if agree else "differ")
