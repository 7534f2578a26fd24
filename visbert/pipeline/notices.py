"""The notices that are shown beside a question's answer, such as that the context was cut."""

import regex

from visbert.core.answers import abstains
from visbert.core.sample import Sample
from visbert.model.answering import BestWindow

_ANYWAY = "Its best span is shown anyway."
_NONE = "This question has no answer in its context"
_ABSENT = "The known answer is not in the context"
_FIT = "were left out, to fit what the model reads at once."
_PARTS = "The context was read in {parts} overlapping parts."
_DRAWN = "is drawn: characters {first:,} to {last:,} of {length:,}."
BROKEN = regex.compile(r"\p{L}[\-\u2010][ \t]*\r?\n[ \t]*\p{Ll}|\p{L}\u00ad|[\ufb00-\ufb06]")
SAID = {
    "headless": "This model has no trained question-answering head, so it gives no answer.",
    "doubts": f"The model thinks there is no answer in this context. {_ANYWAY}",
    "cannot_abstain": f"{_NONE}, but this model was not trained to say so.",
    "abstains": f"{_NONE}. The model says so, and abstaining is right. {_ANYWAY}",
    "should_abstain": f"{_NONE}, so the model should have abstained.",
    "absent": f"{_ABSENT}.",
    "unmarked": f"{_ABSENT}, so no supporting fact is marked.",
    "broken": "The context has words with a line break or a ligature inside, as text from a PDF "
    "often does. The model reads them as other words, and may answer worse. Join them first.",
    "oldest": f"Some of the earliest sentences {_FIT}",
    "distractors": f"Some distracting paragraphs {_FIT}",
    "best_part": f"{_PARTS} The part with the best answer {_DRAWN}",
    "one_part": f"{_PARTS} One part {_DRAWN}",
}


def of_question(whole: Sample, sample: Sample, reading: BestWindow) -> tuple[str, ...]:
    """`whole` is the original sample, and `sample` is that sample cut to fit the model."""
    kinds = []
    if reading.answer is None:
        kinds.append("headless")
    elif abstention := _abstention_kind(reading.no_answer, unanswerable=sample.unanswerable):
        kinds.append(abstention)
    if sample.answers and sample.answer_span is None:
        kinds.append("absent" if sample.facts else "unmarked")
    if BROKEN.search(sample.context):
        kinds.append("broken")
    if len(sample.parts) < len(whole.parts):
        kinds.append("oldest" if sample.drop == "oldest" else "distractors")
    context, (start, end) = sample.context, reading.window.span
    if reading.windows > 1 and (context[:start] + context[end:]).strip():
        kinds.append("best_part" if reading.answer else "one_part")
    return tuple(
        SAID[kind].format(parts=reading.windows, first=start + 1, last=end, length=len(context))
        for kind in kinds
    )


def _abstention_kind(no_answer: float | None, *, unanswerable: bool) -> str | None:
    if not unanswerable:
        return "doubts" if abstains(no_answer) else None
    if no_answer is None:
        return "cannot_abstain"
    return "abstains" if abstains(no_answer) else "should_abstain"
