"""Which words of a text belong to one entity, by a rule for English that needs no labels.

A mention is a run of capitalised words, or an article and up to two words after it. Mentions that
share a word other than the article are of one entity: "a young chemist", "the chemist".
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from visbert.core.text import STOP_WORDS
from visbert.core.window import Window
from visbert.measure.words import Word, pooling, whole_words

ARTICLES = frozenset("the a an this these".split())


def mentions(words: Sequence[str]) -> list[range]:
    """The indices of each mention's words."""
    found: list[range] = []
    for at, word in enumerate(words):
        if not word.isalnum() or word.lower() in STOP_WORDS:
            continue
        before = words[at - 1] if at else ""
        if before.lower() in ARTICLES:
            found.append(range(at - 1, at + 1))
        elif found and found[-1].stop == at and _continues(before, word, len(found[-1])):
            found[-1] = range(found[-1].start, at + 1)
        elif word[0].isupper():
            found.append(range(at, at + 1))
    return found


def _continues(before: str, word: str, length: int) -> bool:
    if before[0].isupper():
        return word[0].isupper()
    return length < 3 and not word.endswith("ed")


class WordTensors(NamedTuple):
    """The context's words as tensors. Shapes: (word,), unless stated."""

    pooling: Tensor
    """The mean over each word's tokens. Shape: (word, token)."""
    forms: Tensor
    """Equal for words that differ only in case."""
    alphanumeric: Tensor
    article: Tensor
    mention: Tensor
    """The number of the mention that holds the word, or -1."""


def context_words(window: Window) -> dict[Word, str]:
    """The context's whole words, each with its text."""
    words = {}
    for word in whole_words(window.pieces):
        texts = [window.pieces[token].text for token in word.tokens]
        if word.side == "context" and texts[0]:
            words[word] = "".join(texts)
    return words


def word_tensors(window: Window) -> WordTensors:
    """What `Links` needs of a window's context."""
    words = context_words(window)
    texts = list(words.values())
    forms = [text.lower() for text in texts]
    owners = [-1] * len(texts)
    for number, mention in enumerate(mentions(texts)):
        for at in mention:
            owners[at] = number
    return WordTensors(
        pooling=pooling(list(words), len(window.pieces)),
        forms=torch.tensor([forms.index(form) for form in forms], dtype=torch.long),
        alphanumeric=torch.tensor([form.isalnum() for form in forms], dtype=torch.bool),
        article=torch.tensor([form in ARTICLES for form in forms], dtype=torch.bool),
        mention=torch.tensor(owners, dtype=torch.long),
    )


class Links:
    """Word pairs of one entity, as (word, word) masks. The browser's graph traces this class."""

    def __init__(self, words: WordTensors) -> None:
        self.pooling = words.pooling
        self.article = words.article
        self._mention = words.mention
        self._same = words.forms[:, None] == words.forms
        self.different = ~self._same & words.alphanumeric[:, None] & words.alphanumeric
        self._places = torch.arange(words.forms.shape[0])
        self.apart = (self._places[:, None] - self._places).abs()

    def linked(self) -> Tensor:
        """Words in two mentions of one entity, and an article with the rest of its mention."""
        together = (self._mention[:, None] == self._mention) & (self._mention >= 0)
        entity = together.float() @ (self._same & ~self.article).float() @ together.float() > 0
        # Neighbours in a name are alike as static vectors already, so they would show nothing.
        return entity & (~together | self.article[:, None] | self.article) & self.different

    def contrasting(self, linked: Tensor) -> Tensor:
        """Weights for the mean of the linked pairs, minus that of others equally far apart."""
        ours = linked.float()
        others = (self.different & ~linked).float()
        links = self._count_by_distance(ours)
        controls = self._count_by_distance(others)
        controlled = (controls > 0).float()
        links = links * controlled
        theirs = others * (links / controls.clamp(min=1))[self.apart]
        return (ours * controlled[self.apart] - theirs) / links.sum().clamp(min=1)

    def _count_by_distance(self, pairs: Tensor) -> Tensor:
        zeros = torch.zeros_like(self._places, dtype=torch.float)
        return zeros.scatter_add(0, self.apart.flatten(), pairs.flatten())

    def contrast(self, similarity: Tensor, linked: Tensor) -> Tensor:
        """Apply `contrasting`. Shapes: similarity (layer, token, token), result (layer,)."""
        weights = self.pooling.t() @ self.contrasting(linked) @ self.pooling
        return similarity.flatten(1) @ weights.flatten()
