"""The forms of English verbs. A regular verb is a word whose past form is in the vocabulary."""

import regex

from visbert.core.text import STOP_WORDS
from visbert.lab.substitutes import is_ordinary

_IRREGULAR = """
beat beat beaten, become became become, begin began begun, break broke broken,
bring brought brought, build built built, buy bought bought, catch caught caught,
choose chose chosen, come came come, cost cost cost, draw drew drawn, drink drank drunk,
drive drove driven, eat ate eaten, fall fell fallen, feed fed fed, fight fought fought,
flee fled fled, find found found, fly flew flown, forget forgot forgotten, freeze froze frozen,
get got got, give gave given, go went gone, grow grew grown, have had had, hear heard heard,
hide hid hidden, hit hit hit, hold held held, keep kept kept, know knew known, lead led led,
leave left left, lose lost lost, make made made, mean meant meant, meet met met, pay paid paid,
put put put, read read read, ride rode ridden, rise rose risen, run ran run, say said said,
see saw seen, sell sold sold, send sent sent, set set set, shoot shot shot, sing sang sung,
sink sank sunk, sit sat sat, sleep slept slept, speak spoke spoken, spend spent spent,
split split split, stand stood stood, steal stole stolen, swim swam swum, take took taken,
teach taught taught, tell told told, throw threw thrown, wake woke woken, wear wore worn,
win won won, write wrote written
"""
_FORMS = [verb.split() for verb in _IRREGULAR.split(",")]
PAST = {base: past for base, past, _ in _FORMS}
PARTICIPLES = frozenset(["born", *(participle for _, _, participle in _FORMS)])
ENDS_IN_ED = regex.compile(r"\p{Ll}+[^e]ed")
ENDS_IN_ING = regex.compile(r"\p{Ll}{2,}ing")
TAKES_ES = regex.compile(r"(?:[sxzo]|[cs]h|[^aeiou]y)$")
Y_TO_I = regex.compile(r"(?<=[^aeiou])y$")


def past(verb: str) -> str | None:
    """Such as "won" for "win". None if the word is no verb in its base form."""
    if verb in PAST:
        return PAST[verb]
    if verb in STOP_WORDS or not verb.islower():
        return None
    doubled = f"{verb}{verb[-1]}ed"
    plain = Y_TO_I.sub("i", verb).removesuffix("e") + "ed"
    return next(filter(is_ordinary, (doubled, plain)), None)


def present(verb: str) -> str:
    """The form that follows "she", such as "carries" for "carry"."""
    if verb == "have":
        return "has"
    return Y_TO_I.sub("i", verb) + ("es" if TAKES_ES.search(verb) else "s")


def is_past(word: str) -> bool:
    """Whether it is a form such as "won" or "opened"."""
    return word in PAST.values() or bool(ENDS_IN_ED.fullmatch(word))


def is_present(word: str) -> bool:
    """Whether it is a form such as "wins" or "carries"."""
    bases = (word[:-1], word[:-2], f"{word[:-3]}y", "have")
    return any(past(base) and present(base) == word for base in bases)


def is_participle(word: str) -> bool:
    """Whether it is a form such as "written" or "opened"."""
    return word in PARTICIPLES or bool(ENDS_IN_ED.fullmatch(word))


def is_progressive(word: str) -> bool:
    """Whether it is a form such as "eating". One with a plural, as "building" has, is a noun."""
    if not ENDS_IN_ING.fullmatch(word) or is_ordinary(f"{word}s"):
        return False
    stem = word.removesuffix("ing")
    return any(map(past, (stem, f"{stem}e", stem[:-1])))
