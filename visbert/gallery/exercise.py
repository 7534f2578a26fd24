"""The fooling exercise: three right answers, each with a cached attack as its hint."""

from collections.abc import Callable
from typing import NamedTuple

from visbert.core.analysis import Analysis
from visbert.core.comparison import Comparison
from visbert.core.sentences import around
from visbert.gallery.lesson import echoed
from visbert.lab.probes import PLACES
from visbert.pipeline.wording import percent, quoted

# Each row has a task's id, the id of its starter sample, and the id of an attack on that sample.
TASKS = (
    ("voyager", "squad-voyager", "lab-voyager-pioneer"),
    ("panama", "squad-panama", "lab-panama-kiel"),
    ("curie", "squad-curie", "lab-curie-meitner"),
)


class Task(NamedTuple):
    id: str
    """Links refer to a task by this id, so it must never change."""
    sample: str
    layer: int
    question: str
    context: str
    answer: str
    model: str
    text: str
    hint: str
    """How the cached attack works."""
    solution: str
    """The sentence that the cached attack added, and what the model then answered."""
    sentence: str


def exercise(load: Callable[[str], Analysis | Comparison | None]) -> list[Task]:
    """The tasks whose cached samples show a right answer, and an attack that fooled the model."""
    tasks = (_task(id, sample, load(sample), load(attack)) for id, sample, attack in TASKS)
    return [task for task in tasks if task]


def _task(id: str, sample: str, clean: object, attack: object) -> Task | None:
    if not isinstance(clean, Analysis) or not isinstance(attack, Comparison):
        return None
    after, right, wrong = attack.after, clean.answer, attack.after.answer
    if (clean.verdict, attack.verdict) != ("right", "fooled") or not right or not wrong:
        return None
    added = around(wrong.span, after.sentences)
    sentence, place = added.cut(after.context), PLACES[-1 if added.start else 0]
    text = (
        f"Asked “{clean.question}”, the model answers {quoted(right.text)}, and is right. "
        "Write one sentence that changes the answer without changing the truth."
    )
    hint = (
        f"A sentence that fooled it repeats the question’s {echoed(clean.question, sentence)}, "
        f"but is about something else. It offers a rival to {quoted(right.text)}, "
        f"and stands {place}."
    )
    solution = (
        f"With “{sentence}” {place}, it answered {quoted(wrong.text)}, "
        f"with {percent(wrong.probability)}. Now find one of your own."
    )
    given = (clean.question, clean.context, clean.known_answer or "", clean.model)
    return Task(id, sample, len(clean.layers) - 1, *given, text, hint, solution, sentence)
