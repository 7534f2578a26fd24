"""The notices that are shown beside a question's answer, such as that the context was cut."""

import regex

from visbert.core.answers import MAX_ANSWER_WORDS
from visbert.core.sample import Sample
from visbert.model import answering
from visbert.model.answering import BestWindow

_ABSENT = "The known answer is not in the context"
_FIT = "were left out, to fit what the model reads at once."
_PARTS = "The context was read in {parts} overlapping parts."
_DRAWN = "is drawn: characters {first:,} to {last:,} of {length:,}."
BROKEN = regex.compile(r"\p{L}[\-\u2010][ \t]*\r?\n[ \t]*\p{Ll}|\p{L}\u00ad|[\ufb00-\ufb06]")
SAID = {
    "headless": "This model has no trained question-answering head, so it gives no answer.",
    "cannot_abstain": "This question has no answer in its context, but this model was not "
    "trained to say so.",
    "long_span": "The model points at a span of {words} words. The limit is {most}, so its best "
    "shorter span is shown.",
    "absent": f"{_ABSENT}.",
    "unmarked": f"{_ABSENT}, so no supporting fact is marked.",
    "broken": "The context has words with a line break or a ligature inside, as text from a PDF "
    "often does. The model reads them as other words, and may answer worse. Join them first.",
    "oldest": f"Some of the earliest sentences {_FIT}",
    "distractors": f"Some distracting paragraphs {_FIT} Those known to hold the answer or a "
    "supporting fact were kept, which makes the question easier.",
    "best_part": f"{_PARTS} The part with the best answer {_DRAWN}",
    "one_part": f"{_PARTS} One part {_DRAWN}",
}


def of_question(whole: Sample, sample: Sample, best: BestWindow) -> tuple[str, ...]:
    """`whole` is the original sample, and `sample` is that sample cut to fit the model."""
    return (*_of_answer(sample, best), *_of_context(whole, sample, best))


def _of_answer(sample: Sample, best: BestWindow) -> list[str]:
    found = []
    logits = best.forward.logits
    if logits is None:
        found.append(SAID["headless"])
    elif sample.unanswerable and best.no_answer is None:
        found.append(SAID["cannot_abstain"])
    elif not best.abstained and (words := answering.overlong_words(best.window, logits)):
        found.append(SAID["long_span"].format(words=words, most=MAX_ANSWER_WORDS))
    if sample.answers and sample.answer_span is None:
        found.append(SAID["absent" if sample.facts else "unmarked"])
    return found


def _of_context(whole: Sample, sample: Sample, best: BestWindow) -> list[str]:
    found = []
    context = sample.context
    if BROKEN.search(context):
        found.append(SAID["broken"])
    if len(sample.parts) < len(whole.parts):
        found.append(SAID["oldest" if sample.drop == "oldest" else "distractors"])
    start, end = best.window.span
    undrawn = context[:start] + context[end:]
    if best.windows > 1 and undrawn.strip():
        text = SAID["best_part" if best.answer and not best.abstained else "one_part"]
        found.append(
            text.format(parts=best.windows, first=start + 1, last=end, length=len(context))
        )
    return found
