"""Python's regular expressions, for JavaScript.

The two disagree on `\\w`, `\\b`, scripts, set operations and the version of Unicode. So each set of
characters is looked up here, and the pattern names it as ⟦set⟧.
"""

from functools import cache
from typing import Any

import regex

from visbert.hosting.engine.vocabulary import characters, ranges

_FLAGS = regex.compile(r"\(\?(V1|[imr])\)")
_ATOM = regex.compile(
    r"(?s)(?P<set>\\p\{[^}]*\}|\\[dswDSW]|(?P<list>\[(?:\\.|[^\[\]\\]|(?&list))*\]))|\\u....|\\.|."
)
_EDGE = r"(?:(?<=\w)(?!\w)|(?<!\w)(?=\w))"
# Unicode Standard Annex 29, table 1c.
_GRAPHEME = (
    r"(?:\r\n|[\p{GCB=Control}\r\n]|\p{GCB=Prepend}*(?:"
    r"\p{GCB=L}*(?:\p{GCB=V}+|\p{GCB=LV}\p{GCB=V}*|\p{GCB=LVT})\p{GCB=T}*|\p{GCB=L}+|\p{GCB=T}+"
    r"|\p{GCB=RI}\p{GCB=RI}"
    r"|\p{Extended_Pictographic}(?:\p{GCB=Extend}*\u200d\p{Extended_Pictographic})*"
    r"|\p{InCB=Consonant}(?:\p{InCB=Extend}*\p{InCB=Linker}"
    r"[\p{InCB=Extend}\p{InCB=Linker}]*\p{InCB=Consonant})+"
    r"|[^\p{GCB=Control}\r\n])[\p{GCB=Extend}\u200d\p{GCB=SpacingMark}]*)"
)


@cache
def _members(atom: str) -> str:
    return ranges("".join(regex.findall(f"(?V1){atom}+", characters())))


class Translator:
    """Translates patterns, and collects the sets of characters that they name."""

    def __init__(self) -> None:
        self.sets: dict[str, str] = {}
        """The members of each set that a pattern has named."""

    def pattern(self, source: str) -> dict[str, Any]:
        """A reversed one becomes a look behind the end of the text, with the match as group 1."""
        flags = _FLAGS.findall(source)
        source = self._source(_FLAGS.sub("", source), lines="m" in flags)
        if "r" in flags:
            source = rf"(?<=({source})\n?)$"
        return {"source": source, "flags": "i" if "i" in flags else ""}

    def _source(self, source: str, *, lines: bool = False) -> str:
        plain = {
            ".": r"[^\n]",
            "^": r"(?<![^\n])" if lines else "^",
            "$": r"(?![^\n])" if lines else r"(?=\n?$)",
            r"\-": "-",
        }

        def translate(atom: "regex.Match[str]") -> str:
            if atom["set"]:
                self.sets[atom[0]] = _members(atom[0])
                return f"⟦{atom[0]}⟧"
            if spelt := {r"\b": _EDGE, r"\X": _GRAPHEME}.get(atom[0]):
                return self._source(spelt)
            return plain.get(atom[0], atom[0])

        return _ATOM.sub(translate, source)
