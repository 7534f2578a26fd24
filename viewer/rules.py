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
from visbert.pipeline.labels import legend

CONSTANTS = {
    "core.analysis": "FAINT_SPAN",
    "core.evidence": "MOST_MARKS MOST_WORDS",
    "core.answers": "WORD UNSPOKEN ACCENTS PLAIN ARTICLES HANGUL PREFIX MAX_ANSWER_WORDS",
    "core.inputs": "MOST_FACTS",
    "core.workings": "EMBEDDING_PARTS BLOCK_PARTS DECIMALS SHARE_DECIMALS",
    "core.palette": "CLUSTERS",
    "core.sample": "MAX_QUESTION_TOKENS MAX_QUESTION_CHARACTERS MAX_CONTEXT_CHARACTERS "
    "MAX_RECORD_CHARACTERS MAX_ANSWER_CHARACTERS BLANK TOO_LONG SHORTER",
    "core.sentences": "STOP LAST_STOP LAST_WORD NEXT_WORD INITIALS PARAGRAPH LINE "
    "LIST_ITEM TITLES ABBREVIATIONS OPENERS",
    "core.text": "INSIDE_WORD WORD VISIBLE INVISIBLE FUNCTION_WORDS STOP_WORDS",
    "lab.attack": "MOST_TRIES REFUSALS",
    "lab.clauses": "SUBJECT PLAIN_SUBJECT SECOND_CLAUSE NO_OBJECT LINKED BE PERFECT MODALS NAMING",
    "lab.false_answers": "CHOICE ASKS_WHO ASKS_FOR_NO_NUMBER ASKED_FOR OPENING OPENS_A_SENTENCE "
    "BOUND QUANTITY WORD PARALLEL INNER_KINDS ARTICLES MOST_WORDS MOST_FALSE_ANSWERS",
    "lab.names": "NAME PERSONS_WORD BEFORE_A_PLACE AFTER_A_PERSON AFTER_THE BEFORE_A_TITLE "
    "AFTER_A_TITLE SHE GIVEN PERSONAL TAKE_THE MOST_WORDS",
    "lab.numbers": "NUMBER VARIANTS SMALL",
    "lab.spelling": "LOWER_CASE_WORD ENDING",
    "lab.statements": "ASKS_WHEN ASKS_WHERE ASKS_HOW_MANY ASKS_A_LENGTH ASKS_HOW_MUCH ASKS_HOW_FAR "
    "ASKS_AFTER_A_PREPOSITION ASKS_WHAT TIMES PLACES MOTION LEADING_PREPOSITION OPEN_END "
    "AFTER_AN_OBJECT THERE_ARE COUNT SIMPLE MOST_WORDS_AFTER DEPENDENT ARTICLE",
    "lab.subjects": "TOLD_BY_THE_VERB",
    "lab.substitutes": "ACCENT ARTICLE VOWEL",
    "lab.verbs": "PAST PARTICIPLES ENDS_IN_ED ENDS_IN_ING TAKES_ES Y_TO_I",
    "lab.writer": "QUESTION CONTRACTED PLAIN UNSURE DENIALS",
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
    "pipeline.find_evidence": "PAIRS ANSWER ABSTAINED RIVAL RIVAL_WORDS",
    "pipeline.diagnosis": "SAID",
    "pipeline.workings": "PICTURE_TOLERANCE OTHER_PICTURE OTHER_TEXT",
    "pipeline.explanation": "REFUSALS",
    "pipeline.language": "FOREIGN ENOUGH_CHARACTERS RULED_OUT LIKELY MOST_NAMED",
    "pipeline.misses": "SAID MOST_WORDS WORD MONTH YEAR NUMBER WITHIN_A_NAME PLURALS ORDINARY",
    "pipeline.wording": "LONGEST_QUOTE",
    "pipeline.notices": "SAID BROKEN",
}


def rules() -> dict[str, Any]:
    """By the last name of each module, its constants."""
    translator = Translator()
    found: dict[str, Any] = {}
    for path, names in sorted(CONSTANTS.items()):
        module = import_module(f"visbert.{path}")
        constants = found.setdefault(path.rpartition(".")[2], {})
        for name in names.split():
            constants[name] = _as_json(getattr(module, name), translator)
    return found | {"groups": _groups(), "sets": translator.sets}


def _as_json(value: Any, translator: Translator) -> Any:
    if isinstance(value, regex.Pattern | re.Pattern):
        return translator.pattern(value.pattern)
    if isinstance(value, list | tuple):
        return [_as_json(item, translator) for item in value]
    if isinstance(value, frozenset):
        return " ".join(sorted(value))
    return value


def _groups() -> dict[str, Any]:
    """The legend without facts, and the groups that one fact or several add to it."""

    def facts(hops: int) -> list[dict[str, str]]:
        return [group._asdict() for group in legend(hops) if group not in legend(0)]

    return {
        "answered": [group._asdict() for group in legend(0)],
        "abstained": [group._asdict() for group in legend(0, answered=False)],
        "onlyFact": facts(1)[0],
        "facts": facts(MOST_FACTS),
    }


if __name__ == "__main__":
    emit("rules.json", rules())
