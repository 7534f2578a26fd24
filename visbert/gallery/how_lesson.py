"""The second lesson, "How BERT works". In each step the student does one thing to the picture.

Every figure and quoted word is read from the cached samples and their stored workings. What the
prose says about them is checked by tests/gallery/test_how_lesson.py.
"""

import base64
import zlib
from collections.abc import Callable
from functools import partial
from math import hypot
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from visbert.core.analysis import Analysis, Answer
from visbert.core.comparison import Comparison
from visbert.core.schema import adapter
from visbert.core.workings import EMBEDDING_PARTS, Heads, LayerWorkings, PartName, Workings
from visbert.gallery.lesson import SUCCESS
from visbert.gallery.steps import (
    Assignment,
    Load,
    MissingEvidence,
    Step,
    View,
    best,
    is_content_word,
    load_analysis,
    load_comparison,
    required,
)
from visbert.pipeline.wording import listed, percent, quoted, quoted_words

DIRECTIONS = "tasks-directions"
MASKED_WORD = "tasks-capital"
NEXT_SENTENCE = "tasks-does-not-follow"
NO_ANSWER = "squad-bakery"
HEAD_SAMPLES = (SUCCESS, MASKED_WORD, NEXT_SENTENCE, NO_ANSWER)
"""The samples whose heads are stored, so that they open where no model runs."""
_HEADS_LAYER = 3
_AMBIGUOUS_WORD = "bank"
"""The word of `DIRECTIONS` whose meaning only the words after it tell."""

Read = Callable[[str], bytes | None]
"""Gives the stored JSON of a sample's workings or heads by its path on a site, or None."""
_step = partial(Step, course="how", sample=SUCCESS)


class _Link(NamedTuple):
    """A token, and another that it draws on in one layer."""

    layer: int
    token: int
    source: int
    share: float
    """Of all that arrives at the token."""


def lesson(load: Load, read: Read) -> list[Step]:
    """The steps, or none if the samples are missing or do not show what the steps are about."""
    try:
        success = load_analysis(load, SUCCESS)
        opened = _workings(read, SUCCESS)
        return [
            _pieces(success, opened),
            _attention(success, opened),
            _heads(success, opened, read),
            _feed_forward(success, opened),
            _directions(load_comparison(load, DIRECTIONS), read),
            _masked_word(load_analysis(load, MASKED_WORD)),
            _next_sentence(load_analysis(load, NEXT_SENTENCE)),
            _start_and_end(success, opened),
            _no_answer(load_analysis(load, NO_ANSWER)),
        ]
    except MissingEvidence:
        return []


def _pieces(analysis: Analysis, opened: Workings) -> Step:
    pieces = best(_pieces_by_word(analysis), key=len)
    (word,) = quoted_words(analysis, pieces[:1])
    cut = listed(quoted(analysis.tokens[index].text) for index in pieces)
    text = (
        f"BERT knows a fixed list of pieces, and cuts a rare word into several: {word} becomes "
        f"{cut}. Each piece is one mark. Where does a mark start out?"
    )
    embeddings = opened.layers[0]

    def evenness(token: int) -> float:
        """The shortest arrow over the longest. For most tokens the word's hides the others."""
        lengths = [_length(embeddings, name, token) for name in EMBEDDING_PARTS]
        return min(lengths) / max(lengths)

    asked = [index for index, token in enumerate(analysis.tokens) if token.role == "question"]
    clicked = best(asked, key=evenness)
    result = (
        "Its numbers are the sum of three learned lists, called embeddings: for its word, for its "
        "position in the text, and for its segment, which is question or passage. Head to tail, "
        "the three arrows end at its mark."
    )
    do = f"Click {quoted(analysis.tokens[clicked].text)} in the question."
    task = Assignment(text=do, goal=View(token=clicked), result=result)
    title = "A piece is the sum of three embeddings"
    return _step(
        id="how-pieces", title=title, layer=0, text=(text,), opens=View(view="move"), task=task
    )


def _attention(analysis: Analysis, opened: Workings) -> Step:
    link = _strongest_link_to_the_question(analysis, opened)
    word, source = quoted_words(analysis, (link.token, link.source))
    layer = opened.layers[link.layer]
    weight = required(layer.weights).special[link.token]
    arriving = required(layer.arriving).special[link.token]
    text = (
        "In each layer, every token takes a little from the others, and adds it to its own "
        "numbers. That is attention. It is how the passage learns of the question."
    )
    result = (
        f"Of all that arrives, {percent(link.share)} comes from the question’s {source}. The "
        f"markers [CLS] and [SEP] get {percent(weight)} of the attention weight, but they have "
        f"little to give: {percent(arriving)} of what arrives is theirs."
    )
    do = f"Click {word} in the passage."
    return _step(
        id="how-attention",
        title="Attention: tokens draw on each other",
        layer=link.layer,
        text=(text,),
        opens=View(view="attention"),
        task=Assignment(text=do, goal=View(token=link.token), result=result),
    )


def _heads(analysis: Analysis, opened: Workings, read: Read) -> Step:
    stored = required(read(f"heads/{SUCCESS}/{_HEADS_LAYER}.json"))
    weights = _weights(adapter(Heads).validate_json(stored))
    on_the_next = weights.diagonal(offset=1, axis1=1, axis2=2)  # (head, token)
    head = int(on_the_next.mean(axis=1).argmax())
    tokens = analysis.tokens
    before_a_word = [
        index
        for index in range(len(tokens) - 1)
        if is_content_word(tokens[index]) and is_content_word(tokens[index + 1])
    ]
    token = best(before_a_word, key=lambda index: on_the_next[head, index])
    word, following = quoted_words(analysis, (token, token + 1))
    text = (
        f"A layer attends {opened.heads} times at once, and each of these heads has its own habit. "
        "A head scores every other token, and turns the scores into weights that add up to 100%."
    )
    result = (
        f"Here {word} gives {percent(on_the_next[head, token])} of its weight to the next word, "
        f"{following}. Most tokens do the like in this head: that is the thin line along its "
        "matrix. Try the other heads."
    )
    return _step(
        id="how-heads",
        title="Each head has its own habit",
        layer=_HEADS_LAYER,
        text=(text,),
        opens=View(token=token, view="heads"),
        task=Assignment(text=f"Choose head {head + 1}.", goal=View(head=head + 1), result=result),
    )


def _feed_forward(analysis: Analysis, opened: Workings) -> Step:
    token = _answer_tokens(analysis)[0]
    (word,) = quoted_words(analysis, [token])
    last = opened.layers[-1]
    ratio = _length(last, "feed_forward", token) / _length(last, "attention", token)
    text = (
        "After attention, each token goes through a small network, alone. That is the "
        "feed-forward part, and it holds most of a layer’s learned numbers."
    )
    result = (
        "The arrows lead from its mark in the layer before to its mark now. In this last layer, "
        f"the feed-forward arrow is {ratio:.0f} times as long as attention’s. “New axes” is no "
        "change in the model: each layer’s picture is drawn from another angle."
    )
    return _step(
        id="how-feed-forward",
        title="Feed-forward: each token on its own",
        layer=len(opened.layers) - 1,
        text=(text,),
        opens=View(view="move"),
        task=Assignment(text=f"Click {word}.", goal=View(token=token), result=result),
    )


def _directions(comparison: Comparison, read: Read) -> Step:
    bert = comparison.before
    in_bert = _token_of(bert, _AMBIGUOUS_WORD)
    in_gpt = _token_of(comparison.after, _AMBIGUOUS_WORD)
    links = _links(bert, _workings(read, f"{DIRECTIONS}.before"))
    ahead = [link for link in links if link.token == in_bert and link.source > in_bert + 1]
    link = best(ahead, key=lambda link: link.share)
    word, source = quoted_words(bert, (link.token, link.source))
    text = (
        f"One sentence, read by BERT and by GPT-2. What kind of {word} is it? Only the words after "
        "it tell."
    )
    result = (
        f"BERT’s {word} draws on {source}, which comes later. GPT-2 reads from left to right, so "
        f"its {word} may draw only on itself and on what came before. That lets GPT-2 write, one "
        "word after another. BERT sees both sides, and is made for reading."
    )
    return _step(
        id="how-directions",
        title="Both directions, or left to right",
        sample=DIRECTIONS,
        layer=link.layer,
        text=(text,),
        opens=View(view="attention"),
        task=Assignment(text=f"Click {word}.", goal=View(token=in_gpt), result=result),
    )


def _masked_word(analysis: Analysis) -> Step:
    guess = _last_guess(analysis)
    text = (
        "How did BERT learn all this? Words of ordinary text were hidden behind [MASK], and it had "
        "to guess them. Here at layer 0, the mask has seen no other word."
    )
    result = (
        f"It guesses {quoted(guess.text)}, with {percent(guess.probability)}, and that guess leads "
        f"from layer {analysis.settled} on. The clue stands to the right of the mask: guessing "
        "pays for reading in both directions."
    )
    return _step(
        id="how-masked",
        title="It learned by filling gaps",
        sample=MASKED_WORD,
        layer=0,
        text=(text,),
        task=_slide_to_the_end(analysis, result),
    )


def _next_sentence(analysis: Analysis) -> Step:
    guess = _last_guess(analysis)
    text = (
        "BERT had a second drill: given two texts, say whether the second really followed the "
        "first. The segment embedding tells it which is which, as the colours tell you."
    )
    result = (
        f"It says {quoted(guess.text)}, with {percent(guess.probability)}. It reads that from "
        "[CLS], a marker in front of the text that can draw on both. A question and its passage "
        "go in as such a pair."
    )
    return _step(
        id="how-next-sentence",
        title="And by telling what comes next",
        sample=NEXT_SENTENCE,
        layer=0,
        text=(text,),
        task=_slide_to_the_end(analysis, result),
    )


def _start_and_end(analysis: Analysis, opened: Workings) -> Step:
    answer = required(analysis.said)
    last = opened.layers[-1]
    starts = required(last.start).probabilities
    ends = required(last.end).probabilities
    first = quoted(analysis.tokens[int(np.argmax(starts))].text)
    final = quoted(analysis.tokens[int(np.argmax(ends))].text)
    text = (
        "To answer questions, BERT was trained further, with just two new lists of numbers. They "
        "are the two arrows. The farther a token lies along one, the higher it scores as the "
        "answer’s start, or as its end."
    )
    result = (
        f"{first} has {percent(max(starts))} as the start, and {final} has {percent(max(ends))} as "
        f"the end. So the answer is {quoted(answer.text)}. BERT writes nothing: it points."
    )
    return _step(
        id="how-start-end",
        title="Two arrows pick the answer",
        layer=len(opened.layers) - 1,
        text=(text,),
        task=_open_the_scores(result),
    )


def _no_answer(analysis: Analysis) -> Step:
    span = required(analysis.answer)
    text = (
        "Read the question: the passage does not say. Yet some token always scores highest. "
        "How can a model that only points say so?"
    )
    result = (
        "It was taught to point at [CLS] when there is no answer, and here that has "
        f"{percent(required(analysis.no_answer))}. If it had to choose words, it would say "
        f"{quoted(span.text)}, and be wrong."
    )
    return _step(
        id="how-no-answer",
        title="No answer is an answer",
        sample=NO_ANSWER,
        layer=len(analysis.layers) - 1,
        text=(text,),
        task=_open_the_scores(result),
    )


def _last_guess(analysis: Analysis) -> Answer:
    return required(next(iter(analysis.layers[-1].candidates), None))


def _slide_to_the_end(analysis: Analysis, result: str) -> Assignment:
    last = len(analysis.layers) - 1
    text = f"Move the slider to layer {last}."
    return Assignment(text=text, goal=View(layer=last), result=result)


def _open_the_scores(result: str) -> Assignment:
    return Assignment(text="Open “Start and end”.", goal=View(view="scores"), result=result)


def _workings(read: Read, name: str) -> Workings:
    opened: Workings = adapter(Workings).validate_json(required(read(f"workings/{name}.json")))
    return opened


def _pieces_by_word(analysis: Analysis) -> list[list[int]]:
    """The tokens of each word of the passage."""
    words: dict[object, list[int]] = {}
    for index, token in enumerate(analysis.tokens):
        if token.role not in ("question", "special"):
            words.setdefault(token.word, []).append(index)
    return list(words.values())


def _answer_tokens(analysis: Analysis) -> list[int]:
    found = [index for index, token in enumerate(analysis.tokens) if token.role == "answer"]
    return required(found or None)


def _token_of(analysis: Analysis, word: str) -> int:
    words = [token.word.cut(analysis.context).strip() for token in analysis.tokens]
    return required(words.index(word) if word in words else None)


def _links(analysis: Analysis, opened: Workings) -> list[_Link]:
    """In every layer, what each content word draws on among the other content words."""
    content = {index for index, token in enumerate(analysis.tokens) if is_content_word(token)}
    links = []
    for number, layer in enumerate(opened.layers[1:], 1):
        ranking = required(layer.arriving)
        for token in sorted(content):
            for source, share in zip(ranking.tokens[token], ranking.shares[token], strict=True):
                if source in content and source != token:
                    links.append(_Link(number, token, source, share))
    return links


def _strongest_link_to_the_question(analysis: Analysis, opened: Workings) -> _Link:
    """From a word of the supporting fact to another word of the question, while the two match."""
    tokens = analysis.tokens
    candidates = []
    for link in _links(analysis, opened):
        token = tokens[link.token]
        source = tokens[link.source]
        crosses = token.role == "fact" and source.role == "question"
        if crosses and token.text != source.text:
            candidates.append(link)
    return best(candidates, key=lambda link: link.share)


def _length(layer: LayerWorkings, name: PartName, token: int) -> float:
    """The length of one arrow of a token's move."""
    part = required(next((part for part in layer.parts if part.name == name), None))
    return hypot(*part.arrows[token])


def _weights(heads: Heads) -> NDArray[np.float64]:
    """The attention weights: the softmax of each row's scores. Shape: (head, token, token)."""
    count, tokens = np.shape(heads.best)
    steps = np.frombuffer(zlib.decompress(base64.b64decode(heads.packed)), "<u2")
    powers = np.exp(-heads.step * steps.reshape(count, tokens, tokens))
    weights: NDArray[np.float64] = powers / powers.sum(axis=2, keepdims=True)
    return weights
