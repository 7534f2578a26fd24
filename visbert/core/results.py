"""A Result: one row of a results table. The viewer's type for it is generated from here."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import StrictBool, StrictInt

from visbert.core.analysis import Analysis, Answer, Name, Text
from visbert.core.answers import Verdict, abstains
from visbert.core.errors import ModelError
from visbert.core.sample import Sample
from visbert.core.schema import Index, Number, Share, adapter, at_most, json_object
from visbert.core.scoring import score
from visbert.core.text import question_word

MOST_EXTRA_COLUMNS = 100

Cell = StrictBool | StrictInt | Number | str | None
Extra = Annotated[dict[str, Cell], at_most(MOST_EXTRA_COLUMNS)]
"""The columns of the user's file that were not read, under their own headings."""
Change = Literal["fixed", "broken"]


@dataclass(frozen=True, kw_only=True)
class Result:
    """What a model made of one question. Without a known answer, its scores are null."""

    id: Annotated[str, at_most(200)]
    question: Text
    question_word: Name
    """Such as "who", "how many" or "yes/no"; "other" if it has none."""
    answers: tuple[Text, ...]
    unanswerable: bool
    prediction: Text
    """Empty if the model says that there is no answer."""
    verdict: Verdict | None = None
    """The picture's verdict. It forgives an accent, say, where the official scores do not."""
    exact_match: Literal[0, 1] | None
    f1: Share | None
    confidence: Share
    """The model's own probability for its prediction."""
    diagnosis: Name | None = None
    """The kind of the first diagnosis. The fields from here to `settled` need an Analysis."""
    diagnosis_text: Text | None = None
    settled: Index | None = None
    """The first layer from which the model's best span leads without a break."""
    against_prediction: Text | None = None
    against_verdict: Verdict | None = None
    against_exact_match: Literal[0, 1] | None = None
    against_f1: Share | None = None
    against_confidence: Share | None = None
    change: Change | None = None
    """"fixed" if only this model's verdict is "right", and "broken" if only the other one's is."""
    extra: Extra = field(default_factory=dict)

    @property
    def missed(self) -> bool:
        """Whether the prediction is known not to be right."""
        return self.verdict in ("partly", "wrong")

    def against(self, other: "Result") -> "Result":
        """A copy of this row with another model's result for the same question added."""
        return replace(
            self,
            against_prediction=other.prediction,
            against_verdict=other.verdict,
            against_exact_match=other.exact_match,
            against_f1=other.f1,
            against_confidence=other.confidence,
            change=change(self.verdict, other.verdict),
        )

    def to_dict(self) -> dict[str, Any]:
        """The JSON data."""
        return dict(adapter(Result).dump_python(self, mode="json"))


def change(verdict: Verdict | None, against: Verdict | None) -> Change | None:
    """What became of a question between two models. None if both are right, or neither is."""
    if (verdict == "right") == (against == "right"):
        return None
    return "fixed" if verdict == "right" else "broken"


@json_object
class Percent(NamedTuple):
    """A score from 0 to 100, or from -100 for a difference, with a 95% interval."""

    mean: Number
    low: Number
    high: Number


@json_object
class Against(NamedTuple):
    """The other model's scores, and how much higher the first one's are on the same questions."""

    exact_match: Percent
    f1: Percent
    exact_match_difference: Percent
    f1_difference: Percent
    fixed: Index
    broken: Index


@json_object
class Summary(NamedTuple):
    """The scores of the rows that have a known answer."""

    questions: Index
    exact_match: Percent
    f1: Percent
    resampled: Name
    """What the intervals resample, such as "35 articles"."""
    against: Against | None


def no_head(model: str) -> ModelError:
    """The error for a model that is asked a question, and cannot answer any."""
    return ModelError(
        f"{model} has no trained question-answering head. Choose a model that was "
        "fine-tuned to answer questions."
    )


def of_prediction(sample: Sample, prediction: str, confidence: float) -> Result:
    """A row with the official scores of a prediction, and without a verdict or a diagnosis."""
    row = Result(
        id=sample.id,
        question=sample.question,
        question_word=question_word(sample.question),
        answers=sample.answers,
        unanswerable=sample.unanswerable,
        prediction=prediction,
        exact_match=None,
        f1=None,
        confidence=confidence,
    )
    if not sample.is_known:
        return row
    official = score(prediction, sample.answers)
    return replace(row, exact_match=1 if official.exact else 0, f1=official.f1)


def of_answer(sample: Sample, answer: Answer, no_answer: float | None) -> Result:
    """A row without a diagnosis, from the model's best span and its probability of no answer."""
    if no_answer is not None and abstains(no_answer):
        row = of_prediction(sample, "", no_answer)
    else:
        row = of_prediction(sample, answer.text, answer.probability)
    verdict = sample.located(answer.span).verdict(answer.text, answer.span, no_answer)
    return replace(row, verdict=verdict)


def of_analysis(sample: Sample, analysis: Analysis) -> Result:
    """A whole row, which says of the sample what its picture says."""
    if analysis.answer is None:
        raise no_head(analysis.model)
    row = of_answer(sample, analysis.answer, analysis.no_answer)
    kinds = [item.kind for item in analysis.diagnosis]
    sentences = [item.text for item in analysis.diagnosis]
    if analysis.abstained and "abstained" not in kinds:  # a picture says that in its headline
        kinds.insert(0, "abstained")
        sentences.insert(0, "It says that there is no answer.")
    return replace(
        row,
        verdict=analysis.verdict,
        diagnosis=kinds[0] if kinds else None,
        diagnosis_text=" ".join(sentences) or None,
        settled=analysis.settled,
    )
