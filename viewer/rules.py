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
    "core.answers": "_WORD _UNSPOKEN _ACCENTS _PLAIN _ARTICLES _HANGUL",
    "core.palette": "CLUSTERS",
    "core.sample": "MAX_QUESTION_TOKENS MAX_QUESTION_CHARACTERS MAX_CONTEXT_CHARACTERS "
    "MAX_RECORD_CHARACTERS MAX_ANSWER_CHARACTERS BLANK TOO_LONG SHORTER",
    "core.sentences": "_STOP _LAST_STOP _LAST_WORD _NEXT_WORD _INITIALS _PARAGRAPH _LINE "
    "_LIST_ITEM _TITLES _ABBREVIATIONS _OPENERS",
    "core.text": "_INSIDE_WORD _WORD _VISIBLE _INVISIBLE FUNCTION_WORDS STOP_WORDS",
    "lab.attack": "MOST_TRIES REFUSALS",
    "lab.false_answers": "ASKING _CHOICE _ASKED_FOR _KIND_OF _ONE_NOUN _ASKS_FOR_A_TERM _TAKES_THE "
    "_NAMED _NOUN_PHRASE _BEFORE_A_NOUN _AFTER_A_NOUN _MOST_WORDS",
    "lab.swaps": "_WORD _NUMBER _NAME _NUMBERED _BEFORE_A_PLACE _AFTER_A_DETERMINER _AFTER_THE "
    "_A_PEOPLE _ARTICLE _VOWEL",
    "lab.words": "SURNAMES PLACES GROUPS TITLES TERMS ACRONYMS NUMBERS SERIES OPPOSITES KINDS "
    "BY_ASKING_WORD UNNAMED QUALITIES COMMON_NOUNS PAST",
    "lab.writer": "STATEMENTS FRAMES _OPEN_END _A_NAME _YEAR _PLAIN_FACT _MOST_DISTRACTORS",
    "lab.edits": "_WORD _MOST_PAIRS",
    "lab.probes": "PLACES BLANK_SENTENCE",
    "lab.trial": "SAID _LONGEST_QUOTE",
    "measure.cosines": "MOST_COSINES",
    "measure.entities": "_ARTICLES",
    "measure.fidelity": "NEIGHBOURS _TOKENS_PER_CLUSTER",
    "measure.framing": "DECIMALS",
    "measure.outliers": "LEAST _OUTER",
    "measure.pairs": "LEAST _PRONOUNS _ENDING _INSIDE_NUMBER _APART _SHORTLIST _BOTH_MENTIONS "
    "_SEEN_BEFORE _PER_DISTANCE _ALIKE _ENOUGH_FOR_A_MEDIAN _NEAR",
    "model.attribution": "TRIES _GONE _BACK",
    "measure.signals": "ASKING_WORDS",
    "model.answering": "IMPOSSIBLE",
    "model.encoding": "OVERLAP_TOKENS LONG_QUESTION UNREADABLE _GRAPHEME",
    "pipeline.find_evidence": "_PAIRS _ANSWER _RIVAL _RIVAL_WORDS",
    "pipeline.explanation": "REFUSALS",
    "pipeline.language": "FOREIGN",
    "pipeline.misses": "SAID _MOST_WORDS _WORD _MONTH _YEAR _NUMBER _WITHIN_A_NAME "
    "_PLURALS _ORDINARY",
    "pipeline.wording": "_LONGEST_QUOTE",
    "pipeline.notices": "SAID _BROKEN",
}


def rules() -> dict[str, Any]:
    """By the last name of each module, its constants without their leading underscores."""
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
        own |= {name.lstrip("_"): plain(getattr(module, name)) for name in names.split()}
    groups = {hops: [group._asdict() for group in _groups(hops)] for hops in (0, 1, MOST_FACTS)}
    legend = {"plain": groups[0], "fact": groups[1][1], "facts": groups[MOST_FACTS][1:-3]}
    return found | {"groups": legend, "sets": translator.sets}


if __name__ == "__main__":
    emit("rules.json", rules())
