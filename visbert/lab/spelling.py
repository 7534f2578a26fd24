"""Noticing a typo, which a sentence would copy from its question."""

from collections.abc import Iterator
from string import ascii_lowercase

import regex

from visbert.lab.substitutes import is_ordinary

LOWER_CASE_WORD = regex.compile(r"\b\p{Ll}{4,}\b")
ENDING = regex.compile(r"(?:s|est|e?d|ing)$")


def has_a_typo(question: str, context: str) -> bool:
    """Whether the question has an unknown word that is one slip away from a known one."""
    used = set(LOWER_CASE_WORD.findall(context.lower()))

    def is_known(word: str) -> bool:
        return word in used or is_ordinary(word)

    for word in LOWER_CASE_WORD.findall(question):
        is_unknown = not is_known(word) and not is_known(ENDING.sub("", word))
        if is_unknown and any(map(is_known, _slips(word))):
            return True
    return False


def _slips(word: str) -> Iterator[str]:
    """The word with a letter dropped, added or changed, or with two letters swapped."""
    for at in range(len(word)):
        head = word[:at]
        yield head + word[at + 1 :]
        yield head + word[at + 1 : at + 2] + word[at] + word[at + 2 :]
        for letter in ascii_lowercase:
            yield head + letter + word[at:]
            yield head + letter + word[at + 1 :]
