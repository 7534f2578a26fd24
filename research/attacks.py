"""Our attacks and AddSent's on the SQuAD model: how often each flips it, and where the harm enters.

All are judged by the lab's one rule. A stopped run resumes.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from research import attack_warnings
from research.attack_claims import Attacks, Patching
from research.origins import origin
from visbert import datasets
from visbert.core.interventions import Recovered
from visbert.core.sample import Sample
from visbert.lab import comparing
from visbert.lab.attack import Attack, Candidate
from visbert.lab.patching import NothingToPatch
from visbert.lab.trial import Side
from visbert.lab.tries import Try
from visbert.model import profiles
from visbert.model.checkpoints import BUILT_IN
from visbert.studies import estimates, journal
from visbert.studies.checks import ranged

SQUAD = BUILT_IN["squad"]


class Case(NamedTuple):
    """A question that the model gets right, with each attack's tries up to its first flip."""

    sample: Sample
    distractors: list[Try]
    denials: list[Try]
    addsent: list[Try]


def cases(file: Path, limit: int | None = None) -> list[Case]:
    """Attack a seeded sample of `limit` questions of AddSent. A larger sample holds a smaller."""
    by_question = defaultdict(list)
    for sample in datasets.read(file).samples:
        by_question[sample.id.partition("-")[0]].append(sample)
    # A family is an original question, followed by its attacked copies, whose ids are longer.
    families = [family for family in by_question.values() if len(family) > 1]
    for family in families:
        family.sort(key=lambda sample: len(sample.id))
    families = Random(0).sample(families, len(families))[:limit]

    originals = [family[0] for family in families]
    tried = journal.measured(originals, SQUAD, lambda n: _attacked(*families[n]), "attacks")
    found = []
    for original, attacks in zip(originals, tried, strict=True):
        if attacks:
            tries = {name: [Try(**row) for row in rows] for name, rows in attacks.items()}
            found.append(Case(original, **tries))
    return found


def _attacked(original: Sample, *copies: Sample) -> dict[str, list[dict[str, Any]]]:
    """Empty if the model is not right to begin with."""
    attack = Attack(original, SQUAD)
    if not attack.original.right:
        return {}
    addsent = (attack.run(Candidate("distractor", "", "", copy)) for copy in copies)
    tries = {
        "distractors": attack.tries("distractor"),
        "denials": attack.tries("denial"),
        "addsent": _until_a_flip(addsent),
    }
    return {name: [asdict(attempt) for attempt in made] for name, made in tries.items()}


def _until_a_flip(tries: Iterable[Try]) -> Iterator[Try]:
    for attempt in tries:
        yield attempt
        if attempt.flipped:
            return


def _ours(case: Case) -> list[Try]:
    return list(_until_a_flip(case.distractors + case.denials))


def flips(found: list[Case]) -> Iterator[str]:
    """Each flip by one of our sentences as a line of JSON, for someone to read and label."""
    for case in found:
        for attempt in _ours(case):
            if attempt.flipped:
                asked = {"question": case.sample.question, "true": case.sample.answers}
                yield json.dumps(asked | asdict(attempt)) + "\n"


_ATTACKS: dict[str, Callable[[Case], list[Try]]] = {
    "Distractors, then denials": _ours,
    "Distractors": lambda case: case.distractors,
    "Denials": lambda case: case.denials,
    "AddSent": lambda case: case.addsent,
    "Distractors, in one try": lambda case: case.distractors[:1],
    "AddSent, in one try": lambda case: case.addsent[:1],
}


def rates(found: list[Case]) -> Iterator[str]:
    """For each attack: the questions that get a sentence, and those fooled or only silenced."""
    for name, tries_of in _ATTACKS.items():
        written = [bool(tries_of(case)) for case in found]
        yield f"{name}: a sentence for {_share(written, found)}"
        attacked = [case for case in found if tries_of(case)]
        if not attacked:
            continue
        outcomes = [_outcome(tries_of(case)) for case in attacked]
        for outcome in ("fooled", "silenced"):
            yield f"  {outcome}: {_share([each == outcome for each in outcomes], attacked)}"


def _outcome(tries: list[Try]) -> str:
    if any(attempt.flipped for attempt in tries):
        return "fooled"
    return "silenced" if any(attempt.silenced for attempt in tries) else "held"


def _share(values: list[bool], among: list[Case]) -> str:
    articles = estimates.articles([case.sample for case in among]).labels
    return f"{sum(values)} of {len(values)}, {ranged(estimates.mean(values, articles))}"


def warnings(found: list[Case], source: str) -> Attacks:
    """Whether the picture warns of each attack."""
    tried = {
        "Our distractors": [(case.sample, case.distractors) for case in found],
        "Our denials": [(case.sample, case.denials) for case in found],
        "AddSent": [(case.sample, case.addsent) for case in found],
    }
    attacks = {name: attack_warnings.run(each, SQUAD) for name, each in tried.items()}
    return {**origin(SQUAD), "count": len(found), "source": source, "attacks": attacks}


def patched(found: list[Case]) -> Patching:
    """Activation patching on every answer that one of AddSent's sentences flips and harms."""
    flipped = [case for case in found if case.addsent[-1].flipped]
    attacked = [Sample(case.sample.question, case.addsent[-1].context) for case in flipped]

    def groups(number: int) -> Recovered | None:
        pair = comparing.compare(Side(flipped[number].sample, SQUAD), Side(attacked[number], SQUAD))
        try:
            return comparing.trace(pair, SQUAD).measure(words=0).groups
        except NothingToPatch:
            return None

    rows = journal.measured(attacked, SQUAD, groups, "patched")
    traced = [Recovered(*row) for row in rows if row]
    samples = [case.sample for case, row in zip(flipped, rows, strict=True) if row]
    articles = estimates.articles(samples).labels
    *_, third, fourth = profiles.built_in()[SQUAD.revision].phases.runs
    assert third
    assert fourth
    curves = {
        name: estimates.mean([getattr(row, name) for row in traced], articles)
        for name in Recovered._fields
    }
    return {
        **origin(SQUAD),
        "curves": curves,
        "question_in_3": estimates.mean([third.mean(row.question) for row in traced], articles),
        "answer_in_4": estimates.mean([fourth.mean(row.answer) for row in traced], articles),
    }
