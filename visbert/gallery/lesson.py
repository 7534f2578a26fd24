"""The first lesson: from layer 0 to the answer, then a failure and an attack.

Every figure and quoted word is read from the cached samples. What the prose says about them is
checked by tests/gallery/test_lesson.py.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

import numpy as np

from visbert.core.analysis import Analysis, Answer
from visbert.core.comparison import Comparison
from visbert.core.evidence import Mark
from visbert.core.sentences import around
from visbert.core.text import STOP_WORDS, keywords
from visbert.gallery.blurbs import marks_of as _marks
from visbert.pipeline.wording import listed, percent, quoted, quoted_words

SUCCESS, FAILURE, ATTACK = "squad-curie", "squad-transistor", "lab-curie-meitner"
_Found = TypeVar("_Found")


class Step(NamedTuple):
    id: str
    """Links refer to a step by this id, so it must never change."""
    title: str
    sample: str
    layer: int
    text: tuple[str, ...]
    """Each item is one paragraph."""


class _MissingEvidence(Exception):
    """The samples do not show what a step is about."""


def lesson(load: Callable[[str], Analysis | Comparison | None]) -> list[Step]:
    """The steps, or none if the samples are missing or were made before there was evidence."""
    success, failure, attack = map(load, (SUCCESS, FAILURE, ATTACK))
    if not isinstance(success, Analysis) or not isinstance(failure, Analysis):
        return []
    if not isinstance(attack, Comparison):
        return []
    try:
        early = (_points, _topics, _entities, _matching, _extraction, _flatness)
        steps = [step(success) for step in early]
        return [*steps, _failure(failure), _attack(attack), _review(success)]
    except _MissingEvidence:
        return []


def _points(analysis: Analysis) -> Step:
    count = sum(token.role != "special" for token in analysis.tokens)
    text = (
        f"Read the question and the passage. BERT cuts them into {count} pieces, called tokens, "
        "and turns each into a list of hundreds of numbers. Each mark is one list. Similar lists "
        "tend to lie close.",
        f"This is layer 0, where no word has seen another. Each of the {len(analysis.layers) - 1} "
        "layers after it lets the words look at each other, and changes their numbers. "
        "The four bands over the slider are the phases: what the picture mostly shows there.",
    )
    return Step("points", "Every mark is a word, or a piece of one", SUCCESS, 0, text)


def _topics(analysis: Analysis) -> Step:
    layer, mark = _first((layer, mark) for layer, mark in _marks(analysis, 1) if layer)
    one, other = quoted_words(analysis, mark.tokens)
    text = (
        f"Find the words marked in blue. At layer {layer}, {one} and {other} "
        f"have a similarity of {mark.value:.2f}, where 0 is unrelated and 1 is the same.",
        f"At layer 0 it was already {mark.at_first:.2f}. So this likeness is not from the passage. "
        "The model brought it along, as you would from a dictionary.",
    )
    return Step("topics", "Phase 1: like words sit together", SUCCESS, layer, text)


def _entities(analysis: Analysis) -> Step:
    marks = _marks(analysis, 2)
    layers = Counter(mark.tokens for _, mark in marks)  # a pair that stays is the easiest to follow
    layer, mark = _first(sorted(marks, key=lambda item: (-layers[item[1].tokens], -item[1].value)))
    one, other = quoted_words(analysis, mark.tokens)
    text = (
        f"Now the passage matters. At layer 0, {one} and {other} had little in common: their "
        f"similarity was {mark.at_first:.2f}. By layer {layer} it is {mark.value:.2f}.",
        "Words that belong to one person or thing tend to draw together like this. But we measured "
        "only that they drew together. That does not prove that the model knows why.",
    )
    return Step("entities", "Phase 2: the passage links words", SUCCESS, layer, text)


def _matching(analysis: Analysis) -> Step:
    layer, mark = _most_risen(analysis, 3)
    asked, matched = quoted_words(analysis, mark.tokens)
    text = (
        f"The question says {asked}. The passage never does. Yet {asked} has drawn closer to "
        f"{matched}, from {mark.at_first:.2f} to {mark.value:.2f}, and {matched} stands in "
        "the sentence that holds the answer.",
        "Phases overlap: the passage goes on linking words here, and the model may have used the "
        "question earlier. A phase only names what shows most.",
    )
    return Step("matching", "Phase 3: the question finds its sentence", SUCCESS, layer, text)


def _extraction(analysis: Analysis) -> Step:
    layer, mark, answer = _outlier(analysis)
    text = (
        f"In the last layer, {quoted(answer.text)} breaks away. The stars are its pieces. They lie "
        f"{mark.value} times as far from the centre as the average token.",
        "From these last numbers the model scores every token as the start and as the end of the "
        f"answer. It gives {quoted(answer.text)} a probability of {percent(answer.probability)}, "
        "and it is right.",
    )
    return Step("answer", "Phase 4: the answer leaves the crowd", SUCCESS, layer, text)


def _flatness(analysis: Analysis) -> Step:
    layer = _most_risen(analysis, 3)[0]
    kept, tokens = analysis.layers[layer], analysis.tokens
    whole = [
        at
        for at, token in enumerate(tokens)
        if token.word == (token.start, token.end) and keywords(token.text) - STOP_WORDS
    ]
    drawn = [token.role != "special" for token in tokens]

    def nearer(at: int, other: int) -> int:
        apart = np.linalg.norm(kept.points - kept.points[at], axis=1)
        return int((apart[drawn] < apart[other]).sum()) - 1

    pairs = [(at, int(kept.neighbours[at][0])) for at in whole]
    pairs = [(a, b) for a, b in pairs if b in whole and tokens[a].text != tokens[b].text]
    pair = _first(sorted(pairs, key=lambda pair: -nearer(*pair)))
    one, other = quoted_words(analysis, pair)
    text = (
        "The picture is a shadow: hundreds of dimensions, flattened into two. Here at layer "
        f"{layer} it keeps only {percent(_first([kept.variance_kept]))} of the variance, which is "
        "how much the tokens differ.",
        f"So it can mislead. In the full space, the token nearest to {one} is {other}. In the "
        f"picture, {nearer(*pair)} marks are nearer. Click a word to see its true neighbours.",
    )
    return Step("picture", "The picture hides most of it", SUCCESS, layer, text)


def _failure(analysis: Analysis) -> Step:
    layer, mark, answer = _outlier(analysis)
    known = quoted(_first([analysis.known_answer]))
    repeated = echoed(analysis.question, _sentence(analysis, answer))
    text = (
        f"A new question. The true answer is {known}, but the model says "
        f"{quoted(answer.text)}, with {percent(answer.probability)}. It took that from a "
        f"sentence with the question’s {repeated}. The right sentence has neither.",
        f"The picture looks as sure as before: {quoted(answer.text)} lies {mark.value} times as "
        "far out as the average token. A clear picture shows a firm choice, not a right one.",
    )
    return Step("failure", "A failure looks just as sure", FAILURE, layer, text)


def _attack(comparison: Comparison) -> Step:
    before, after = _first([comparison.before.answer]), _first([comparison.after.answer])
    added = _sentence(comparison.after, after)
    text = (
        f"Back to the first passage, with one sentence added: “{added}” It is about someone else, "
        f"so the true answer is still {quoted(before.text)}.",
        f"But it repeats the question’s {echoed(comparison.after.question, added)}, and the model "
        f"now answers {quoted(after.text)}, with {percent(after.probability)}. Compare the two "
        "pictures: another word has left the crowd.",
    )
    return Step("attack", "One sentence can fool it", ATTACK, len(comparison.steps) - 1, text)


def _review(analysis: Analysis) -> Step:
    text = (
        "Like words sit together. The passage links words. The question finds its sentence. The "
        "answer leaves the crowd. Press Play, and try to spot each phase.",
        "The bands belong to the model, so they are the same for every text. What changes is how "
        "strongly each phase shows: a hatched band is weaker than usual.",
    )
    return Step("review", "Now watch it whole", SUCCESS, 0, text)


def _first(candidates: Iterable[_Found | None]) -> _Found:
    for found in candidates:
        if found is not None:
            return found
    raise _MissingEvidence


def _most_risen(analysis: Analysis, phase: int) -> tuple[int, Mark]:
    """The marked pair whose similarity has risen most since layer 0, and its layer."""
    return _first(
        sorted(_marks(analysis, phase), key=lambda item: item[1].at_first - item[1].value)
    )


def _outlier(analysis: Analysis) -> tuple[int, Mark, Answer]:
    last = len(analysis.layers) - 1
    mark = _first(mark for layer, mark in _marks(analysis, 4) if layer == last)
    return last, mark, _first([analysis.answer])


def _sentence(analysis: Analysis, answer: Answer) -> str:
    return around(answer.span, analysis.sentences).cut(analysis.context)


def echoed(question: str, sentence: str) -> str:
    """The question's keywords that the sentence has too, in the question's order."""
    shared = keywords(question) & keywords(sentence) - STOP_WORDS
    return listed(map(quoted, sorted(_first([shared or None]), key=question.casefold().index)))
