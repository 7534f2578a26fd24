"""Putting the clause of a question in a statement's order: "did Anna win" becomes "Anna won".

The grammar is small on purpose. A clause that does not fit it, or that fits in two ways, is
declined, and most questions with a mistake of grammar are declined with it.
"""

from typing import NamedTuple

import regex

from visbert.core.text import STOP_WORDS
from visbert.lab import verbs

PREPOSITION = (
    "(?:about|after|against|as|at|before|between|by|during|for|from|in|into|near|of|on|out of|"
    "through|to|under|with|within)"
)
WORD = rf"(?!(?:{'|'.join(sorted(STOP_WORDS))}|take)(?: |$))[a-z][a-z\-]+"
"""An ordinary word that could be a noun or an adjective. "Take" would be one in "take place"."""
NAME_WORD = "[^a-z '’][^ '’]*"
"""A word that begins with a capital or a digit."""
NAME = rf"{NAME_WORD}(?: (?:(?:of|de|da|van|von) )?{NAME_WORD})*"
_DETERMINER = "(?:the|an?|my|your|his|her|its|our|their)"
_NOUNS = rf"(?: (?:{WORD}|{NAME_WORD})){{1,4}}"
_PHRASE = rf"(?:{NAME}|{_DETERMINER}{_NOUNS})(?:['’]s?{_NOUNS})?"
_PRONOUN = "(?:I|you|he|she|it|we|they)"
SUBJECT = regex.compile(
    rf"(?:{_PRONOUN}|{WORD}|{_PHRASE}(?: of {WORD}| (?:of|in|on|at|for) {_PHRASE}){{0,2}})"
    r"(?: [a-z]+ly| first)?"
)
PLAIN_SUBJECT = regex.compile(rf"{_PRONOUN}|(?:the )?{NAME}|(?:{_DETERMINER}|{NAME}['’]s) {WORD}")
"""A subject that cannot end in an adjective, as "the shop open" does in "is the shop open"."""
SECOND_CLAUSE = regex.compile(
    r" (?:am|is|are|was|were|do|does|did|ha[sd]|have|can|could|will|would|should|must|"
    r"what|which|who|whom|whose|when|where|why|how|that|if|because|while|but)(?: |$)|^ (?:and|or) "
)
NO_OBJECT = regex.compile(rf"$| {PREPOSITION}(?: |$)")
"""How the words after a verb begin if they have no object."""
LINKED = regex.compile(rf"(?!{WORD}$)(.+?)((?: from| about| in)?)")
"""The subject and the rest after a lone "is". A single word may be no subject: "Who is taller?"."""
BE = ("is", "are", "was", "were")
PERFECT = ("has", "have", "had")
MODALS = ("can", "could", "will", "would", "should", "must")
NAMING = ("called", "named")


class Clause(NamedTuple):
    """A clause in a statement's order, with a gap where the answer belongs."""

    subject: str
    verb: str
    """With its auxiliary, as in "was built"."""
    rest: str
    """Empty, or with a space in front."""


def reordered(text: str) -> Clause | None:
    """The clause for words such as "did Anna reach the pole" or "is the capital of Italy"."""
    auxiliary, *words = text.split(" ")
    readings = []
    for at in range(1, len(words)):
        subject = " ".join(words[:at])
        rest = "".join(f" {word}" for word in words[at + 1 :])
        verb = _joined(auxiliary, words[at], rest)
        if verb and SUBJECT.fullmatch(subject):
            readings.append(Clause(subject, verb, rest))
    if not readings and auxiliary in BE:
        return _linked(auxiliary, " ".join(words))
    if len(readings) != 1 or SECOND_CLAUSE.search(readings[0].rest):
        return None
    return _with_first_inside(readings[0])


def _with_first_inside(clause: Clause) -> Clause:
    """Turn "the race first was held" into "the race was first held"."""
    subject = clause.subject.removesuffix(" first")
    if subject == clause.subject or " " not in clause.verb or not SUBJECT.fullmatch(subject):
        return clause
    return Clause(subject, clause.verb.replace(" ", " first "), clause.rest)


def _joined(auxiliary: str, word: str, rest: str) -> str | None:
    """The verb of the statement. None if the word is no verb that can follow this auxiliary."""
    if auxiliary in BE:
        is_passive = verbs.is_participle(word) and NO_OBJECT.match(rest)
        return f"{auxiliary} {word}" if is_passive or verbs.is_progressive(word) else None
    if auxiliary in PERFECT:
        return f"{auxiliary} {word}" if verbs.is_participle(word) else None
    past = verbs.past(word)
    if past is None:
        return None
    if auxiliary in MODALS:
        return f"{auxiliary} {word}"
    return {"did": past, "does": verbs.present(word), "do": word}.get(auxiliary)


def _linked(be: str, text: str) -> Clause | None:
    """The clause whose only verb is a form of "be"."""
    found = LINKED.fullmatch(text)
    return Clause(found[1], be, found[2]) if found and SUBJECT.fullmatch(found[1]) else None


def takes_an_object(clause: Clause) -> bool:
    """Whether an object can follow the verb. It can after "was called", but not "was built"."""
    words = clause.verb.split(" ")
    return words[0] not in BE or not verbs.is_participle(words[-1]) or words[-1] in NAMING


def is_predicate(text: str, *, plural: bool) -> bool:
    """Whether the words lack only a subject, as "won the race" and "is bringing the cake" do."""
    verb, _, rest = text.partition(" ")
    if SECOND_CLAUSE.search(f" {rest}"):
        return False
    if verb in (("are", "were") if plural else ("is", "was")):
        following = rest.partition(" ")[0]
        is_verb = verbs.is_participle(following) or verbs.is_progressive(following)
        return is_verb or bool(rest and NO_OBJECT.match(f" {rest}"))
    is_present = verbs.past(verb) is not None if plural else verbs.is_present(verb)
    return is_present or verbs.is_past(verb)
