"""Write the patterns, word lists, thresholds and wording that viewer/engine/ takes from Python.

python -m viewer.rules [--check]
"""

import re
from importlib import import_module
from typing import Any

import regex

from viewer.generate import emit
from viewer.patterns import Translator
from visbert.core.inputs import MOST_FACTS
from visbert.pipeline.questions import _groups

CONSTANTS = {
    "core.answers": "_WORD _UNSPOKEN _ACCENTS _PLAIN _ARTICLES _HANGUL",
    "core.palette": "CLUSTERS",
    "core.sample": "MAX_QUESTION_TOKENS MAX_QUESTION_CHARACTERS MAX_CONTEXT_CHARACTERS "
    "MAX_RECORD_CHARACTERS MAX_ANSWER_CHARACTERS BLANK TOO_LONG SHORTER",
    "core.sentences": "_STOP _LAST_STOP _LAST_WORD _NEXT_WORD _INITIALS _PARAGRAPH _LINE "
    "_LIST_ITEM _TITLES _ABBREVIATIONS _OPENERS",
    "core.text": "_INSIDE_WORD _WORD _VISIBLE _INVISIBLE FUNCTION_WORDS STOP_WORDS",
    "lab.edits": "_WORD _MOST_PAIRS",
    "lab.probes": "PLACES BLANK_SENTENCE",
    "lab.trial": "SAID _LONGEST_QUOTE",
    "measure.cosines": "MOST_COSINES",
    "measure.entities": "_ARTICLES",
    "measure.fidelity": "NEIGHBOURS _TOKENS_PER_CLUSTER",
    "measure.framing": "DECIMALS",
    "measure.signals": "ASKING_WORDS",
    "model.answering": "IMPOSSIBLE",
    "model.encoding": "OVERLAP_TOKENS LONG_QUESTION UNREADABLE _GRAPHEME",
    "pipeline.notices": "SAID _BROKEN",
}


def rules() -> dict[str, Any]:
    """By the last name of each module, its constants without their leading underscores."""
    translator = Translator()

    def plain(value: Any) -> Any:
        if isinstance(value, regex.Pattern | re.Pattern):
            return translator.pattern(value.pattern)
        return " ".join(sorted(value)) if isinstance(value, frozenset) else value

    found: dict[str, Any] = {
        module.rpartition(".")[2]: {
            name.lstrip("_"): plain(getattr(import_module(f"visbert.{module}"), name))
            for name in names.split()
        }
        for module, names in CONSTANTS.items()
    }
    groups = {hops: [group._asdict() for group in _groups(hops)] for hops in (0, 1, MOST_FACTS)}
    legend = {"plain": groups[0], "fact": groups[1][1], "facts": groups[MOST_FACTS][1:-3]}
    return found | {"groups": legend, "sets": translator.sets}


if __name__ == "__main__":
    emit("rules.json", rules())
