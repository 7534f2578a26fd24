"""The first lesson: the four phases from layer 0 to the answer, then a failure and an attack.

Every figure and quoted word is read from the cached samples. What the prose says about them is
checked by tests/gallery/test_lesson.py.
"""

from collections import Counter
from functools import partial

import numpy as np

from visbert.core.analysis import Analysis, Answer
from visbert.core.comparison import Comparison
from visbert.core.evidence import Mark
from visbert.core.sentences import around
from visbert.gallery.blurbs import marks_of
from visbert.gallery.steps import (
    Load,
    MissingEvidence,
    Step,
    View,
    best,
    echoed,
    is_content_word,
    load_analysis,
    load_comparison,
    required,
)
from visbert.pipeline.wording import percent, quoted, quoted_words

SUCCESS = "squad-ship"
FAILURE = "squad-transistor"
ATTACK = "lab-ship-sofia"

_step = partial(Step, course="phases", sample=SUCCESS)


def lesson(load: Load) -> list[Step]:
    """The steps, or none if the samples are missing or do not show what the steps are about."""
    try:
        success = load_analysis(load, SUCCESS)
        return [
            _points(success),
            _topics(success),
            _entities(success),
            _matching(success),
            _extraction(success),
            _flatness(success),
            _failure(load_analysis(load, FAILURE)),
            _attack(load_comparison(load, ATTACK)),
            _review(),
        ]
    except MissingEvidence:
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
    return _step(id="points", title="Every mark is a word, or a piece of one", layer=0, text=text)


def _topics(analysis: Analysis) -> Step:
    after_the_first = ((layer, mark) for layer, mark in marks_of(analysis, 1) if layer > 0)
    layer, mark = required(next(after_the_first, None))
    one, other = quoted_words(analysis, mark.tokens)
    text = (
        f"Find the words marked in blue. At layer {layer}, {one} and {other} "
        f"have a similarity of {mark.value:.2f}, where 0 is unrelated and 1 is the same.",
        f"At layer 0 it was already {mark.at_first:.2f}. So this likeness is not from the passage. "
        "The model brought it along, as you would from a dictionary.",
    )
    return _step(id="topics", title="Phase 1: like words sit together", layer=layer, text=text)


def _entities(analysis: Analysis) -> Step:
    marks = marks_of(analysis, 2)
    layers = Counter(mark.tokens for _, mark in marks)  # a pair that stays is the easiest to follow
    layer, mark = best(marks, key=lambda item: (layers[item[1].tokens], item[1].value))
    one, other = quoted_words(analysis, mark.tokens)
    text = (
        f"Now the passage matters. At layer 0, {one} and {other} had little in common: their "
        f"similarity was {mark.at_first:.2f}. By layer {layer} it is {mark.value:.2f}.",
        "Words that belong to one person or thing tend to draw together like this. But we measured "
        "only that they drew together. That does not prove that the model knows why.",
    )
    return _step(id="entities", title="Phase 2: the passage links words", layer=layer, text=text)


def _matching(analysis: Analysis) -> Step:
    layer, mark = _most_risen_match(analysis)
    asked, matched = quoted_words(analysis, mark.tokens)
    text = (
        f"The question says {asked}. The passage never does. Yet {asked} has drawn closer to "
        f"{matched}, from {mark.at_first:.2f} to {mark.value:.2f}, and {matched} stands in "
        "the sentence that holds the answer.",
        "Phases overlap: the passage goes on linking words here, and the model may have used the "
        "question earlier. A phase only names what shows most.",
    )
    title = "Phase 3: the question finds its sentence"
    return _step(id="matching", title=title, layer=layer, text=text)


def _extraction(analysis: Analysis) -> Step:
    answer = required(analysis.said)
    text = (
        f"In the last layer, {quoted(answer.text)} breaks away. The stars are its pieces. They lie "
        f"{_outlier(analysis).value} times as far from the centre as the average token.",
        "From these last numbers the model scores every token as the start and as the end of the "
        f"answer. It gives {quoted(answer.text)} a probability of {percent(answer.probability)}, "
        "and it is right.",
    )
    title = "Phase 4: the answer leaves the crowd"
    return _step(id="answer", title=title, layer=len(analysis.layers) - 1, text=text)


def _flatness(analysis: Analysis) -> Step:
    number, _ = _most_risen_match(analysis)
    layer = analysis.layers[number]
    tokens = analysis.tokens
    drawn = [token.role != "special" for token in tokens]

    def marks_between(pair: tuple[int, int]) -> int:
        """How many other marks the picture draws nearer to the first token than the second."""
        distances = np.linalg.norm(layer.points - layer.points[pair[0]], axis=1)
        return int((distances[drawn] < distances[pair[1]]).sum()) - 1

    pairs = []
    for index, token in enumerate(tokens):
        nearest = int(layer.neighbours[index][0])
        are_words = is_content_word(token) and is_content_word(tokens[nearest])
        if are_words and token.text != tokens[nearest].text:
            pairs.append((index, nearest))
    pair = best(pairs, key=marks_between)
    one, other = quoted_words(analysis, pair)
    text = (
        "The picture is a shadow: hundreds of dimensions, flattened into two. Here at layer "
        f"{number} it keeps only {percent(required(layer.variance_kept))} of the variance, which "
        "is how much the tokens differ.",
        f"So it can mislead. In the full space, the token nearest to {one} is {other}. In the "
        f"picture, {marks_between(pair)} marks are nearer. Click a word to see its true "
        "neighbours.",
    )
    title = "The picture hides most of it"
    return _step(id="picture", title=title, layer=number, text=text, opens=View(view="neighbours"))


def _failure(analysis: Analysis) -> Step:
    answer = required(analysis.said)
    known = quoted(required(analysis.known_answer))
    repeated = echoed(analysis.question, _sentence(analysis, answer))
    text = (
        f"A new question. The true answer is {known}, but the model says "
        f"{quoted(answer.text)}, with {percent(answer.probability)}. It took that from a "
        f"sentence with the question’s {repeated}, which the right sentence lacks.",
        f"The picture looks as sure as before: {quoted(answer.text)} lies "
        f"{_outlier(analysis).value} times as far out as the average token. A clear picture shows "
        "a firm choice, not a right one.",
    )
    last = len(analysis.layers) - 1
    title = "A failure looks just as sure"
    return _step(id="failure", title=title, sample=FAILURE, layer=last, text=text)


def _attack(comparison: Comparison) -> Step:
    before = required(comparison.before.said)
    after = required(comparison.after.said)
    added = _sentence(comparison.after, after)
    text = (
        f"Back to the first passage, with one sentence added: “{added}” It is about someone else, "
        f"so the true answer is still {quoted(before.text)}.",
        f"But it repeats the question’s {echoed(comparison.after.question, added)}, and the model "
        f"now answers {quoted(after.text)}, with {percent(after.probability)}. Compare the two "
        "pictures: another word has left the crowd.",
    )
    last = len(comparison.steps) - 1
    return _step(
        id="attack", title="One sentence can fool it", sample=ATTACK, layer=last, text=text
    )


def _review() -> Step:
    text = (
        "Like words sit together. The passage links words. The question finds its sentence. The "
        "answer leaves the crowd. Press Play, and try to spot each phase.",
        "The bands belong to the model, so they are the same for every text. What changes is how "
        "strongly each phase shows: on some other samples a band is hatched, as weaker than usual.",
    )
    return _step(id="review", title="Now watch it whole", layer=0, text=text)


def _most_risen_match(analysis: Analysis) -> tuple[int, Mark]:
    """Phase 3's marked pair whose similarity has risen most since layer 0, and its layer."""
    return best(marks_of(analysis, 3), key=lambda item: item[1].value - item[1].at_first)


def _outlier(analysis: Analysis) -> Mark:
    """The mark on the answer in the last layer."""
    last = len(analysis.layers) - 1
    return required(next((mark for layer, mark in marks_of(analysis, 4) if layer == last), None))


def _sentence(analysis: Analysis, answer: Answer) -> str:
    return around(answer.span, analysis.sentences).cut(analysis.context)
