"""A Result: one row of a results table. The viewer's type for it is generated from here."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import StrictBool, StrictInt

from visbert.core.analysis import Analysis, Answer, Name, Text
from visbert.core.answers import abstains
from visbert.core.errors import ModelError
from visbert.core.sample import Sample, is_scored
from visbert.core.schema import Index, Number, Share, adapter, at_most, json_object
from visbert.core.scoring import score
from visbert.core.text import question_word

MOST_EXTRA_COLUMNS = 100

Cell = StrictBool | StrictInt | Number | str | None
Extra = Annotated[dict[str, Cell], at_most(MOST_EXTRA_COLUMNS)]
"""The columns of the user's file that were not read, under their own headings."""


@dataclass(frozen=True, kw_only=True)
class Result:
    """What a model made of one question. Without a known answer, its scores are null."""

    id: Annotated[str, at_most(200)]
    question: Text
    question_word: Name
    """Such as "who" or "how many"; "other" if it has none."""
    answers: tuple[Text, ...]
    unanswerable: bool
    prediction: Text
    """Empty if the model says that there is no answer."""
    exact_match: Literal[0, 1] | None
    f1: Share | None
    confidence: Share
    """The model's own probability for its prediction."""
    diagnosis: Name | None = None
    """The kind of the first diagnosis. The fields from here to `settled` need an Analysis."""
    diagnosis_text: Text | None = None
    phase_1_begins: Index | None = None
    phase_2_begins: Index | None = None
    phase_3_begins: Index | None = None
    phase_4_begins: Index | None = None
    settled: Index | None = None
    """The first layer from which the model's best span leads without a break."""
    against_prediction: Text | None = None
    against_exact_match: Literal[0, 1] | None = None
    against_f1: Share | None = None
    against_confidence: Share | None = None
    change: Literal["fixed", "broken"] | None = None
    """"fixed" if only this model has an exact match, and "broken" if only the other one has."""
    extra: Extra = field(default_factory=dict)

    def against(self, other: "Result") -> "Result":
        """A copy of this row with another model's result for the same question added."""
        changes: dict[object, Literal["fixed", "broken"]] = {(1, 0): "fixed", (0, 1): "broken"}
        return replace(
            self,
            against_prediction=other.prediction,
            against_exact_match=other.exact_match,
            against_f1=other.f1,
            against_confidence=other.confidence,
            change=changes.get((self.exact_match, other.exact_match)),
        )

    def to_dict(self) -> dict[str, Any]:
        return dict(adapter(Result).dump_python(self, mode="json"))


@json_object
class Estimate(NamedTuple):
    """From 0 to 100, or from -100 for a difference, with a 95% interval."""

    mean: Number
    low: Number
    high: Number


@json_object
class Against(NamedTuple):
    """The other model's scores, and how much higher the first one's are on the same questions."""

    exact_match: Estimate
    f1: Estimate
    exact_match_difference: Estimate
    f1_difference: Estimate
    fixed: Index
    broken: Index


@json_object
class Summary(NamedTuple):
    """The scores of the rows that have a known answer."""

    questions: Index
    exact_match: Estimate
    f1: Estimate
    resampled: Name
    """What the intervals resample, such as "35 articles"."""
    against: Against | None


def no_head(model: str) -> ModelError:
    return ModelError(
        f"{model} has no trained question-answering head. Choose a model that was "
        "fine-tuned to answer questions."
    )


def of_answer(
    sample: Sample, answer: Answer, no_answer: float | None, *, may_abstain: bool
) -> Result:
    """A row without diagnosis or phases. `may_abstain` is for files with unanswerable questions."""
    abstained = may_abstain and abstains(no_answer)
    prediction = "" if abstained else answer.text
    exact, f1 = score(prediction, sample.answers)
    return Result(
        id=sample.id,
        question=sample.question,
        question_word=question_word(sample.question),
        answers=sample.answers,
        unanswerable=sample.unanswerable,
        prediction=prediction,
        exact_match=(1 if exact else 0) if is_scored(sample) else None,
        f1=f1 if is_scored(sample) else None,
        confidence=no_answer if abstained and no_answer else answer.probability,
    )


def of_analysis(sample: Sample, analysis: Analysis, *, may_abstain: bool) -> Result:
    """A whole row, from the sample's analysis."""
    if analysis.answer is None:
        raise no_head(analysis.model)
    row = of_answer(sample, analysis.answer, analysis.no_answer, may_abstain=may_abstain)
    found = [(item.kind, item.text) for item in analysis.diagnosis]
    if may_abstain and abstains(analysis.no_answer):  # the diagnosis is about the best span
        text = f"It says that there is no answer. Its best span is “{analysis.answer.text}”."
        found = [("abstained", text)]
    elif sample.unanswerable:
        found = [("answered", "It gives an answer where the context has none."), *found]
    runs = analysis.phases.runs if analysis.phases else (None,) * 4
    first, second, third, fourth = (run.start if run else None for run in runs)
    return replace(
        row,
        diagnosis=found[0][0] if found else None,
        diagnosis_text=" ".join(text for _, text in found) or None,
        phase_1_begins=first,
        phase_2_begins=second,
        phase_3_begins=third,
        phase_4_begins=fourth,
        settled=analysis.settled,
    )
