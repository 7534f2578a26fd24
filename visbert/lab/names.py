"""Finding whole names in a text, and other names of the same kind."""

import regex

from visbert.core.text import STOP_WORDS, Span
from visbert.lab.substitutes import examples, is_ordinary, kind_of, substitutes

_PART = r"(?:(?:\p{Lu}|St|Mt)\. ?)*\p{Lu}[\p{L}\p{M}]*(?:(?:-|['’](?=\p{Lu}))[\p{L}\p{M}]+)*"
_LINK = r"(?:of the|of|for|de|da|di|del|van|von|der|&) "
NAME = regex.compile(rf"(?<![\p{{L}}\p{{M}}\d\-]){_PART}(?: (?:{_LINK})?{_PART})*(?!\d)")
PERSONS_WORD = regex.compile(r"\p{Lu}['’]?\p{L}*\p{Ll}[\p{L}\p{M}\-]*")
BEFORE_A_PLACE = regex.compile(r"\b(?:[Ii]n|at|near) $")
AFTER_A_PERSON = regex.compile(
    r" (?:(?:was )?born|lives|lived|died|said|married|speaks|wrote|likes|goes to|grew up)\b"
    r"|['’]s (?:mother|father|sister|brother|wife|husband|friend|teacher|job|favou?rite)\b"
)
AFTER_THE = regex.compile(r"\b[Tt]he $")
BEFORE_A_TITLE = regex.compile(
    r"(?:\b(?:wrote|write|painted|directed|composed|sang|author of|novel|book|film|play|song|album)"
    r" |\p{Lu}\p{Ll}+ and |['\"“‘])$"
)
AFTER_A_TITLE = regex.compile(
    r" (?:\d|and \p{Lu}|(?:first )?(?:written|published|painted|released|set)\b)"
)
"""With `BEFORE_A_TITLE`: the neighbours of a work's title, or of a part of some longer name."""
SHE = regex.compile(r"(?i)\b(?:she|her)\b")
GIVEN = ("man", "woman")
PERSONAL = (*GIVEN, "surname")
TAKE_THE = ("nationality", "people", "believers", "river")
MOST_WORDS = 4


def names(text: str) -> list[Span]:
    """Every run of capitalised words, without a word such as "When" that opens its sentence."""
    found = []
    for match in NAME.finditer(text):
        first, _, rest = match[0].partition(" ")
        if first.lower() not in STOP_WORDS:
            found.append(Span(*match.span()))
        elif rest[:1].isupper():
            found.append(Span(match.end() - len(rest), match.end()))
    return found


def could_be_a_person(name: str) -> bool:
    """Whether nothing in the name says that it is a place, a company or another thing."""
    words = name.split()
    if len(words) > MOST_WORDS or "of" in words or "for" in words or "&" in words:
        return False
    if not all(map(PERSONS_WORD.fullmatch, (words[0], words[-1]))):
        return False
    kinds = [kind_of(word) for word in words]
    if any(kind not in (None, *PERSONAL) for kind in kinds):
        return False
    if len(words) == 3 and kinds[0] in GIVEN and kinds[1]:  # the last is a surname, even "Bell"
        return True
    return all(kinds[end] or not is_ordinary(words[end]) for end in (0, -1))


def is_full_name(name: str) -> bool:
    """Whether it is a given name with a surname."""
    words = name.split()
    return len(words) > 1 and kind_of(words[0]) in GIVEN and could_be_a_person(name)


def other_people(name: str, passage: str) -> list[str]:
    """Names of other people, in the form of this one: a full name, or a single word."""
    words = name.split()
    is_surname = kind_of(words[-1]) == "surname"
    surnames = substitutes(words[-1], passage) if is_surname else _some("surname", passage)
    is_given = kind_of(words[0]) in GIVEN
    given = substitutes(words[0], passage) if is_given else _some(_sex(passage), passage)
    if len(words) == 1:
        return given if is_given else surnames
    return [f"{first} {last}" for first, last in zip(given, surnames, strict=False)]


def _sex(passage: str) -> str:
    """The kind of given name that fits the passage's pronouns, and so its people."""
    return "woman" if SHE.search(passage) else "man"


def _some(kind: str, passage: str) -> list[str]:
    """A kind's examples, from a place that the passage decides, so that texts get varied names."""
    options = examples(kind, passage)
    first = len(passage) % max(1, len(options))
    return options[first:] + options[:first]


def other_names(text: str, span: Span, passage: str) -> list[str]:
    """Whole names that could stand at `span` of `text`. Empty unless the name's kind is clear."""
    name = span.cut(text)
    before = text[: span.start]
    kind = kind_of(name)
    if BEFORE_A_TITLE.search(before) or AFTER_A_TITLE.match(text, span.end):
        return []
    if AFTER_THE.search(before) and kind not in TAKE_THE:
        return []
    if kind is not None and kind not in PERSONAL:
        return substitutes(name, passage)
    return other_people(name, passage) if _is_a_person(name, passage) else []


def _is_a_person(name: str, passage: str) -> bool:
    """Whether the name, or else the passage, shows that it is a person's."""
    spans = names(passage)
    own = [span for span in spans if span.cut(passage) == name]
    if any(BEFORE_A_PLACE.search(passage, 0, span.start) for span in own):
        return False
    if kind_of(name) in PERSONAL or is_full_name(name):
        return True
    return any(_shows_a_person(name, span, passage) for span in spans)


def _shows_a_person(name: str, span: Span, passage: str) -> bool:
    """Whether another mention does: a full name, a surname alone, or words such as "Kofi lives"."""
    other = span.cut(passage)
    if other.endswith(f" {name}") and is_full_name(other):
        return True
    if name.endswith(f" {other}") and not AFTER_THE.search(passage, 0, span.start):
        return could_be_a_person(name)
    acts_as_one = name in (other, *other.split()) and AFTER_A_PERSON.match(passage, span.end)
    return bool(acts_as_one) and could_be_a_person(other)
