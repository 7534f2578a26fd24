"""The perturbations of a stress test. Each keeps the true answer true, and needs no model.

They are seeded by the text, so two models are tested on the same edited questions.
"""

from dataclasses import replace
from random import Random
from typing import Literal, get_args

from visbert.core.errors import InputError
from visbert.core.sample import Sample
from visbert.lab import probes, writer
from visbert.lab.trial import Original

Kind = Literal["distractor", "denial", "typos", "names"]
KINDS: tuple[Kind, ...] = get_args(Kind)


def perturbed(sample: Sample, kind: Kind) -> Sample:
    """Return the perturbed sample with its true answers. Raise InputError if none can be made."""
    original = Original(sample, None)
    if kind == "typos" or kind == "names":
        return probes.probe("typos" if kind == "typos" else "swap_name", original)
    sentences = writer.write(kind, original.defended)
    if not sentences:
        raise InputError("It is no English question that asks who, what, when or the like.")
    random = Random(sample.question)
    edited = probes.inserted(original, random.choice(sentences), random.choice(probes.PLACES))
    return replace(edited, answers=sample.answers)
