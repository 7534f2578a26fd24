"""Made-up questions on two plain sentences, as people type them to try a model.

SQuAD has no passages this short. A model that has just learnt to answer with a passage's first
word needs them, to see that a name at the start is not the answer to every question.
"""

from random import Random
from typing import NamedTuple

from visbert.core.sample import Sample

_NAMES = {
    "He": "Hugo Felix Ravi Jonas Diego Ahmed Peter Kenji Victor Simon Oliver Mark".split(),
    "She": "Clara Yuki Amira Sofia Helen Greta Lucy Maria Julia Fatima Rosa Emma".split(),
}
_TIMES = ("in 1964", "in 1871", "in 2003", "in 2015", "in 1932", "on Monday", "in April")
_PLACES = ("in Dublin", "in Chile", "in Cairo", "at school", "at home", "in the park")
_HABITS = (
    *("plays chess", "likes music", "works as a nurse", "lives by the sea", "collects stamps"),
    *("teaches history", "was tired", "drives a bus", "is a farmer", "grows tomatoes"),
)


class _Deed(NamedTuple):
    past: str
    verb: str
    thing: str
    paraphrase: str
    """The thing as a question might name it."""


_DEEDS = (
    _Deed("founded", "found", "a company", "the firm"),
    _Deed("repaired", "repair", "a truck", "the vehicle"),
    _Deed("published", "publish", "a novel", "the book"),
    _Deed("designed", "design", "a museum", "the building"),
    _Deed("adopted", "adopt", "a puppy", "the dog"),
    _Deed("composed", "compose", "an opera", "the music"),
    _Deed("lost", "lose", "a ring", "the ring"),
    _Deed("sold", "sell", "a boat", "the boat"),
    _Deed("planted", "plant", "an oak", "the tree"),
    _Deed("directed", "direct", "a film", "the movie"),
    _Deed("baked", "bake", "a pie", "the pie"),
    _Deed("discovered", "discover", "a comet", "the comet"),
    _Deed("started", "start", "a restaurant", "the business"),
    _Deed("broke", "break", "a window", "the window"),
    _Deed("rented", "rent", "a flat", "the apartment"),
    _Deed("joined", "join", "a choir", "the choir"),
)


def question(random: Random) -> Sample:
    """One person does something, and another is only mentioned. Many have no answer."""
    pronoun, other_pronoun = random.sample(list(_NAMES), 2)
    doer = random.choice(_NAMES[pronoun])
    bystander = random.choice(_NAMES[other_pronoun])
    deed, other_deed = random.sample(_DEEDS, 2)
    asking_word, details = random.choice([("When", _TIMES), ("Where", _PLACES)])
    detail = random.choice(details)

    done = f"{deed.past} {deed.thing} {detail}."
    habit = f"{random.choice(_HABITS)}."
    context = random.choice(
        [
            f"{doer} {done} {bystander} {habit}",
            f"{doer} {done} {bystander} {habit}",
            f"{bystander} {habit} {doer} {done}",
            f"{doer} {habit} {pronoun} {done} {bystander} helped.",
        ]
    )
    answers = {
        f"Who {deed.past} {deed.paraphrase}?": (doer,),
        f"What did {doer} {deed.verb}?": (deed.thing,),
        f"{asking_word} did {doer} {deed.verb} {deed.paraphrase}?": (detail.split(" ", 1)[1],),
        f"Who {other_deed.past} {other_deed.paraphrase}?": (),
    }
    if "helped" not in context:
        answers[f"What did {bystander} {deed.verb}?"] = ()
        answers[f"{asking_word} did {bystander} {deed.verb} {deed.paraphrase}?"] = ()
    asked = random.choice(list(answers))
    return Sample(asked, context, answers[asked], unanswerable=not answers[asked]).located()
