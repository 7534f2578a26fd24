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
    "core.analysis": "FAINT_SPAN",
    "core.evidence": "MOST_MARKS MOST_WORDS",
    "core.answers": "WORD UNSPOKEN ACCENTS PLAIN ARTICLES HANGUL",
    "core.palette": "CLUSTERS",
    "core.sample": "MAX_QUESTION_TOKENS MAX_QUESTION_CHARACTERS MAX_CONTEXT_CHARACTERS "
    "MAX_RECORD_CHARACTERS MAX_ANSWER_CHARACTERS BLANK TOO_LONG SHORTER",
    "core.sentences": "STOP LAST_STOP LAST_WORD NEXT_WORD INITIALS PARAGRAPH LINE "
    "LIST_ITEM TITLES ABBREVIATIONS OPENERS",
    "core.text": "INSIDE_WORD WORD VISIBLE INVISIBLE FUNCTION_WORDS STOP_WORDS",
    "lab.attack": "MOST_TRIES REFUSALS",
    "lab.false_answers": "ASKING CHOICE ASKED_FOR KIND_OF ONE_NOUN ASKS_FOR_A_TERM TAKES_THE "
    "NAMED NOUN_PHRASE BEFORE_A_NOUN AFTER_A_NOUN MOST_WORDS",
    "lab.swaps": "WORD NUMBER NAME NUMBERED BEFORE_A_PLACE AFTER_A_DETERMINER AFTER_THE "
    "A_PEOPLE ARTICLE VOWEL",
    "lab.words": "SURNAMES PLACES GROUPS TITLES TERMS ACRONYMS NUMBERS SERIES OPPOSITES KINDS "
    "BY_ASKING_WORD UNNAMED QUALITIES COMMON_NOUNS PAST",
    "lab.writer": "STATEMENTS FRAMES OPEN_END A_NAME YEAR PLAIN_FACT MOST_DISTRACTORS",
    "lab.edits": "WORD MOST_PAIRS",
    "lab.probes": "PLACES BLANK_SENTENCE",
    "lab.trial": "SAID LONGEST_QUOTE",
    "measure.cosines": "MOST_COSINES",
    "measure.entities": "ARTICLES",
    "measure.fidelity": "NEIGHBOURS TOKENS_PER_CLUSTER",
    "measure.framing": "DECIMALS",
    "measure.outliers": "LEAST OUTER",
    "measure.pairs": "LEAST PRONOUNS ENDING INSIDE_NUMBER APART SHORTLIST BOTH_MENTIONS "
    "SEEN_BEFORE PER_DISTANCE ALIKE ENOUGH_FOR_A_MEDIAN NEAR",
    "model.attribution": "TRIES GONE BACK",
    "measure.signals": "ASKING_WORDS",
    "model.answering": "IMPOSSIBLE",
    "model.encoding": "OVERLAP_TOKENS LONG_QUESTION UNREADABLE GRAPHEME",
    "pipeline.find_evidence": "PAIRS ANSWER RIVAL RIVAL_WORDS",
    "pipeline.explanation": "REFUSALS",
    "pipeline.language": "FOREIGN",
    "pipeline.misses": "SAID MOST_WORDS WORD MONTH YEAR NUMBER WITHIN_A_NAME PLURALS ORDINARY",
    "pipeline.wording": "LONGEST_QUOTE",
    "pipeline.notices": "SAID BROKEN",
}


def rules() -> dict[str, Any]:
    """By the last name of each module, its constants."""
    translator = Translator()

    def plain(value: Any) -> Any:
        if isinstance(value, regex.Pattern | re.Pattern):
            return translator.pattern(value.pattern)
        if isinstance(value, list | tuple):
            return list(map(plain, value))
        return " ".join(sorted(value)) if isinstance(value, frozenset) else value

    found: dict[str, Any] = {}
    for path, names in sorted(CONSTANTS.items()):
        module, own = import_module(f"visbert.{path}"), found.setdefault(path.split(".")[1], {})
        own |= {name: plain(getattr(module, name)) for name in names.split()}
    groups = {hops: [group._asdict() for group in _groups(hops)] for hops in (0, 1, MOST_FACTS)}
    legend = {"plain": groups[0], "fact": groups[1][1], "facts": groups[MOST_FACTS][1:-3]}
    return found | {"groups": legend, "sets": translator.sets}


if __name__ == "__main__":
    emit("rules.json", rules())
