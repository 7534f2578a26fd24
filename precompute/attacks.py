"""Our attacks and AddSent's on the SQuAD model: how often each flips it, and where the harm enters.

All are judged by the lab's one rule. A stopped run resumes.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from precompute import attack_warnings
from precompute.questions import origin
from visbert import InputError, datasets
from visbert.core.answers import abstains
from visbert.core.interventions import Recovered
from visbert.core.sample import Sample
from visbert.lab import comparing, patching
from visbert.lab.attack import Attack
from visbert.lab.trial import Side
from visbert.lab.tries import Try
from visbert.lab.writer import FRAMES
from visbert.model import models, profiles
from visbert.model.checkpoints import BUILT_IN
from visbert.studies import estimates, journal
from visbert.studies.checks import ranged
from visbert.studies.result_types import Attacks, Patching

SQUAD = BUILT_IN["squad"]
_IN_A_STORY = FRAMES["fiction"].partition("{")[0]


class Case(NamedTuple):
    """A question that the model gets right, with each attack's tries."""

    sample: Sample
    copies: int
    """How many sentences AddSent has for it."""
    distractors: list[Try]
    denials: list[Try]
    addsent: list[Try]


def cases(file: Path) -> list[Case]:
    by_id = defaultdict(list)
    for sample in datasets.read(file).samples:
        by_id[sample.id.partition("-")[0]].append(sample)
    # Each is an original question, followed by its attacked copies.
    families = [sorted(f, key=lambda sample: len(sample.id)) for f in by_id.values() if f[1:]]
    families = Random(0).sample(families, len(families))
    originals = [family[0] for family in families]
    tried = journal.measured(originals, SQUAD, lambda n: _attacked(*families[n]), "attacks")
    return [
        Case(original, len(copies), *([Try(**each) for each in tries] for tries in attacks))
        for (original, *copies), attacks in zip(families, tried, strict=True)
        if attacks
    ]


def _attacked(original: Sample, *copies: Sample) -> list[list[dict[str, Any]]]:
    """Empty if the model is already wrong."""
    attack = Attack(original, SQUAD)
    if attack.already_wrong:
        return []
    ours: list[list[Try]] = [[], []]
    with suppress(InputError):  # no sentence could be written, which counts as no flip
        ours = [[*attack.tries("distractor")], [*attack.tries("denial")]]
    addsent = _until_a_flip(attack.run("distractor", "", "", copy) for copy in copies)
    return [[*map(asdict, tries)] for tries in (*ours, addsent)]


def _until_a_flip(tries: Iterable[Try]) -> list[Try]:
    made = []
    for attempt in tries:
        made.append(attempt)
        if attempt.flipped:
            break
    return made


def flips(found: list[Case]) -> Iterator[str]:
    """Each flip by one of our sentences as a line of JSON, for someone to read and label."""
    for case in found:
        for attempt in _until_a_flip(case.distractors + case.denials)[-1:]:
            if attempt.flipped:
                asked = {"question": case.sample.question, "true": case.sample.answers}
                yield json.dumps(asked | asdict(attempt)) + "\n"


def rates(found: list[Case]) -> Iterator[str]:
    runs = {
        "Distractors, then denials": [_until_a_flip(c.distractors + c.denials) for c in found],
        "Denials": [case.denials for case in found],
        "Distractors": [case.distractors for case in found],
        "Distractors, in as many tries as AddSent has": [c.distractors[: c.copies] for c in found],
        "The same, without those set in a story": [
            [t for t in c.distractors[: c.copies] if not t.sentence.startswith(_IN_A_STORY)]
            for c in found
        ],
        "AddSent": [case.addsent for case in found],
        "Distractors, in one try": [case.distractors[:1] for case in found],
        "AddSent, in one try": [case.addsent[:1] for case in found],
    }
    articles = estimates.articles([case.sample for case in found]).labels
    for name, run in runs.items():
        flipped = [any(attempt.flipped for attempt in tries) for tries in run]
        doubted = sum(t.flipped and abstains(t.no_answer) for tries in run for t in tries)
        yield (
            f"{name}: {sum(flipped)} of {len(run)} flipped, "
            f"{ranged(estimates.mean(flipped, articles))}, in {fmean(map(len, run)):.1f} tries on "
            f"average. In {doubted} flips the model rates no answer higher."
        )


def warnings(found: list[Case], source: str) -> Attacks:
    names = "Our distractors", "Our denials", "AddSent"
    tried = [(case.sample, dict(zip(names, case[2:], strict=True))) for case in found]
    attacks = attack_warnings.run(tried, SQUAD)
    return {**origin(SQUAD), "count": len(found), "source": source, "attacks": attacks}


def patched(found: list[Case]) -> Patching:
    """Activation patching on every answer that one of AddSent's sentences flips."""
    pairs = [(case.sample, t.context) for case in found for t in case.addsent if t.flipped]
    attacked = [Sample(clean.question, context) for clean, context in pairs]

    def one(number: int) -> Recovered:
        pair = comparing.compare(Side(pairs[number][0], SQUAD), Side(attacked[number], SQUAD))
        model = models.get(SQUAD)
        return patching.patch(model, pair.before, pair.after, pair.twins, cells=0).groups

    rows = journal.measured(attacked, SQUAD, one, "patched")
    articles = estimates.articles(
        [c for (c, _), row in zip(pairs, rows, strict=True) if row]
    ).labels
    curves = dict(zip(Recovered._fields, zip(*filter(None, rows), strict=True), strict=True))
    *_, third, fourth = profiles.built_in()[SQUAD.revision].phases.runs
    assert third and fourth
    return {
        **origin(SQUAD),
        "curves": {name: estimates.mean(group, articles) for name, group in curves.items()},
        "question_in_3": estimates.mean([*map(third.mean, curves["question"])], articles),
        "answer_in_4": estimates.mean([*map(fourth.mean, curves["answer"])], articles),
    }
