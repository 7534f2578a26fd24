"""The perturbations of a stress test. Each keeps the true answer true, and needs no model.

They are seeded by the text, so two models are tested on the same edited questions.
"""

from dataclasses import replace
from random import Random
from typing import Literal, get_args

from visbert.core.errors import InputError
from visbert.core.sample import Sample
from visbert.lab import probes, writer
from visbert.lab.edits import Edit
from visbert.lab.trial import Original

Kind = Literal["distractor", "denial", "typos", "names"]
KINDS: tuple[Kind, ...] = get_args(Kind)


def perturbed(sample: Sample, kind: Kind) -> Sample:
    """Return the perturbed sample with its true answers, and their span if the original has one.

    Raise InputError if no sensible edit of this kind can be made.
    """
    original = Original(sample, None)
    if kind == "typos" or kind == "names":
        probe = probes.PROBES["typos" if kind == "typos" else "swap_name"]
        edited = probe(sample, Random(sample.context))
        return Sample(edited.question, edited.context, edited.answers, edited.answer_span)

    sentences = writer.write(kind, original.defended)
    if not sentences:
        raise InputError("No sensible sentence could be written for this question.")
    random = Random(sample.question)
    edited = probes.inserted(original, random.choice(sentences), random.choice(probes.PLACES))
    span = sample.answer_span and Edit(sample.context, edited.context).moved(sample.answer_span)
    return replace(edited, answers=sample.answers, answer_span=span)
