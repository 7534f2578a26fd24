"""The English word lists of the attack, as plain data. The names are made up."""


def _list(text: str) -> list[str]:
    return text.split(", ")


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.split() for pair in _list(text))


SURNAMES = "Fenwick Carter Brennan Ellis Morgan Harlow Prescott Sinclair Thornton".split()
"""These surnames can also replace a given name."""
PEOPLE = _list("Robin Vance, Alex Novak, Leslie Mercer, Jordan Ashford, Chris Winslow")
"""These names are gender-neutral."""
PLACES = "Lisbon Denver Toronto Glasgow Nairobi Bremen Lima Dublin".split()
GROUPS = "Falcons Mariners Rangers Pilgrims Highlanders Corsairs".split()
BODIES = _list("the Northgate Company, the Aldine Society, the Marlow Institute, the Redfern Group")
TITLES = _list("Silver Harbor, Northern Star, Blue Meadow, Winter Garden")
TERMS = "corvane merrilite talvex".split()
ACRONYMS = "KLS DVA PTV TRV BKN".split()

NATIONALITIES = (
    "Danish Peruvian Swedish Kenyan Hungarian Finnish Portuguese American British English French "
    "German Spanish Scottish Irish Dutch Greek Roman Latin Italian Russian Polish Chinese Japanese "
    "Korean Indian African European Australian Canadian Mexican Egyptian Norwegian"
).split()
MONTHS = (
    "January February March April May June July August September October November December"
).split()
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
NUMBERS = "two three four five six seven eight nine ten twelve twenty thirty forty fifty".split()
SERIES = [
    MONTHS,
    WEEKDAYS,
    [f"{day}s" for day in WEEKDAYS],
    NUMBERS,
    NATIONALITIES,
    "second third fourth fifth sixth seventh ninth tenth".split(),
    "II III IV VI VII VIII IX XI XII XIV XX".split(),
    "spring summer autumn winter".split(),
    "purple green yellow red blue brown grey pink".split(),
]
"""Any word of a series can replace another word of the same series."""

_OPPOSITES = _pairs(
    "first last, largest smallest, larger smaller, large small, biggest smallest, "
    "highest lowest, higher lower, high low, oldest newest, older younger, old new, "
    "earliest latest, earlier later, Earth Moon, increase decrease, increased decreased, "
    "north south, east west, northern southern, eastern western, North South, East West, "
    "winning losing, won lost, best worst, longest shortest, maximum minimum, major minor, "
    "public private, inside outside, internal external, modern ancient, positive negative, "
    "male female, men women, father mother, son daughter, husband wife, bought sold, "
    "above below, rich poor, hot cold, hottest coldest, strong weak, fastest slowest, fast slow, "
    "accepted rejected, majority minority, good bad, great terrible, "
    "excellent awful, cheap expensive, easy difficult, loud quiet, soft hard, upper lower"
)
OPPOSITES = {b: a for a, b in _OPPOSITES.items()} | _OPPOSITES

_KINDS = {
    "city town capital place location area region village port district suburb": PLACES,
    "country nation": _list("Portugal, Kenya, Peru, Norway, Nepal"),
    "state province": _list("Oregon, Vermont, Nevada, Manitoba"),
    "continent": _list("Africa, Antarctica, Australia, South America"),
    "planet": _list("Neptune, Jupiter, Saturn, Uranus"),
    "river": _list("the Tagus, the Volga, the Orinoco, the Mekong"),
    "mountain summit peak": _list("Mount Elbrus, Mount Kenya, Mount Logan"),
    "language nationality": NATIONALITIES[:7],
    "religion": _list("Buddhism, Hinduism, Shinto"),
    "team club tribe": [f"the {group}" for group in GROUPS],
    "company organization organisation group agency firm entity institution": BODIES,
    "title show series film movie book song album story novel program episode": TITLES,
    "person player king emperor author writer scientist president leader artist actor musician "
    "singer general politician director coach founder inventor professor ruler": PEOPLE,
    "color colour": _list("purple, orange, turquoise, pink"),
    "animal species creature": _list("the otter, the heron, the moth, the lizard"),
    "plant plants crop": _list("barley, clover, flax"),
    "disease illness infection": _list("malaria, asthma, gout, scurvy"),
    "material substance metal element mineral": _list("copper, tin, sulfur, nickel"),
    "gas": _list("argon, neon, methane"),
    "subject discipline science": _list("botany, geology, linguistics, astronomy"),
    "job profession occupation trade": _list("treasurer, gardener, navigator, librarian"),
}
KINDS = {noun: options for nouns, options in _KINDS.items() for noun in nouns.split()}
"""False answers, by the noun that a question asks for."""
BY_ASKING_WORD = {
    "who": PEOPLE,
    "whom": PEOPLE,
    "whose": [f"{person}'s" for person in PEOPLE],
    "where": PLACES,
    "when": "1874 1926 1951".split(),
    "why": _list("because of the cold, because of the weather, by pure chance"),
    "how": _list("by accident, with outside help"),
    "how many": NUMBERS,
    "how much": _list("about half, very little, almost all"),
    "how long": _list("six weeks, nine years, ten minutes"),
    "how often": _list("twice a year, every ten days, once a decade"),
}

UNNAMED = {
    "who": _list("foreign visitors, a group of volunteers, the neighbours"),
    "where": _list("at home, abroad"),
}
"""False answers, by asking word, for when the true answer is not a name."""
QUALITIES = "ordinary temporary artificial".split()

COMMON_NOUNS = frozenset(
    "Academy Act Age Agreement Army Assembly Association Bay Board Bridge Canal Cathedral Center "
    "Centre Chairman Church City College Commission Committee Company Conference Corporation "
    "Council County Court Cup Day Department Doctor Dynasty Empire Era Forest Fort General "
    "Government Gulf Hall House Institute Island Islands King Kingdom Lake Law League Library "
    "Lord Minister Mount Mountains Museum Network Ocean Office Palace Park Parliament Party "
    "Period President Pole Prize Project Protocol Queen Report Republic Revolution River Road "
    "Saint School Sea Sir Society Square Stadium State States Station Street Theatre Tower Treaty "
    "Union University Valley War".split()
)
"""In a name, these say what kind of thing it is, and stay when the name changes."""

PAST = _pairs(
    "arrive arrived, become became, begin began, build built, buy bought, die died, "
    "discover discovered, end ended, enter entered, establish established, go went, "
    "invade invaded, invent invented, join joined, launch launched, leave left, lose lost, "
    "make made, marry married, meet met, move moved, open opened, publish published, "
    "reach reached, receive received, return returned, sell sold, sign signed, start started, "
    "take took, visit visited, win won, write wrote"
)
