"""The fooling exercise: three right answers, each with a cached attack as its hint."""

from contextlib import suppress
from typing import NamedTuple

from visbert.core.sentences import around
from visbert.gallery.steps import (
    Load,
    MissingEvidence,
    echoed,
    load_analysis,
    load_comparison,
    required,
)
from visbert.lab.probes import PLACES
from visbert.pipeline.wording import percent, quoted

# Each row has a task's id, the id of its starter sample, and the id of an attack on that sample.
TASKS = (
    ("voyager", "squad-voyager", "lab-voyager-pioneer"),
    ("panama", "squad-panama", "lab-panama-kiel"),
    ("curie", "squad-curie", "lab-curie-meitner"),
)


class Task(NamedTuple):
    """One right answer that the student is asked to change."""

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


def exercise(load: Load) -> list[Task]:
    """The tasks whose cached samples show a right answer, and an attack that fooled the model."""
    tasks = []
    for id, sample, attack in TASKS:
        with suppress(MissingEvidence):
            tasks.append(_task(load, id, sample, attack))
    return tasks


def _task(load: Load, id: str, sample: str, attack_id: str) -> Task:
    clean = load_analysis(load, sample)
    attack = load_comparison(load, attack_id)
    if clean.verdict != "right" or attack.verdict != "fooled":
        raise MissingEvidence
    right = required(clean.said)
    wrong = required(attack.after.said)
    added = around(wrong.span, attack.after.sentences)
    sentence = added.cut(attack.after.context)
    place = PLACES[0] if added.start == 0 else PLACES[-1]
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
    return Task(
        id=id,
        sample=sample,
        layer=len(clean.layers) - 1,
        question=clean.question,
        context=clean.context,
        answer=clean.known_answer or "",
        model=clean.model,
        text=text,
        hint=hint,
        solution=solution,
        sentence=sentence,
    )
