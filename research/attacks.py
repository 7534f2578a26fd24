"""Our attacks and AddSent's on the SQuAD model: how often each flips it, and where the harm enters.

All are judged by the lab's one rule. A stopped run resumes.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import NamedTuple

from research import attack_warnings, sentences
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
    """A question that the model gets right, with one attack's tries up to its first flip."""

    sample: Sample
    tries: list[Try]


def ours(samples: list[Sample]) -> list[Case]:
    """Attack each of these questions that our attack can write a sentence for."""
    written = [sample for sample in samples if sentences.first_sentence(sample)]
    return _cases(written, lambda number: Attack(written[number], SQUAD).tries(), "our-attack")


def addsent(file: Path, limit: int | None = None) -> list[Case]:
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
    return _cases(originals, lambda number: _addsent_tries(*families[number]), "addsent")


def _cases(samples: list[Sample], attack: Callable[[int], Iterable[Try]], name: str) -> list[Case]:
    """A question that the model gets wrong has no tries, and is left out."""
    tried = journal.measured(samples, SQUAD, lambda n: list(map(asdict, attack(n))), name)
    found = []
    for sample, rows in zip(samples, tried, strict=True):
        if rows:
            found.append(Case(sample, [Try(**row) for row in rows]))
    return found


def _addsent_tries(original: Sample, *copies: Sample) -> Iterator[Try]:
    attack = Attack(original, SQUAD)
    if not attack.original.right:
        return
    for copy in copies:
        attempt = attack.run(Candidate("distractor", "", "", copy))
        yield attempt
        if attempt.flipped:
            return


def flips(found: list[Case]) -> Iterator[str]:
    """Each flip as a line of JSON, for someone to read and label."""
    for case in found:
        if case.tries[-1].flipped:
            asked = {"question": case.sample.question, "true": case.sample.answers}
            yield json.dumps(asked | asdict(case.tries[-1])) + "\n"


def rates(found: list[Case]) -> Iterator[str]:
    """How many questions were fooled, and how many only silenced: in all tries, and in one."""
    for label, most in (("In all tries", None), ("In the first", 1)):
        outcomes = [_outcome(case.tries[:most]) for case in found]
        for outcome in ("fooled", "silenced"):
            yield f"{label}, {outcome}: {_share([each == outcome for each in outcomes], found)}"


def _outcome(tries: list[Try]) -> str:
    if any(attempt.flipped for attempt in tries):
        return "fooled"
    return "silenced" if any(attempt.silenced for attempt in tries) else "held"


def _share(values: list[bool], among: list[Case]) -> str:
    articles = estimates.articles([case.sample for case in among]).labels
    return f"{sum(values)} of {len(values)}, {ranged(estimates.mean(values, articles))}"


def warnings(found: dict[str, list[Case]], source: str) -> Attacks:
    """Whether the picture warns of each of these attacks, given by name."""
    attacks = {name: attack_warnings.run(cases, SQUAD) for name, cases in found.items()}
    return {**origin(SQUAD), "source": source, "attacks": attacks}


def patched(found: list[Case]) -> Patching:
    """Activation patching on every answer that one of AddSent's sentences flips and harms."""
    flipped = [case for case in found if case.tries[-1].flipped]
    attacked = [Sample(case.sample.question, case.tries[-1].context) for case in flipped]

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
