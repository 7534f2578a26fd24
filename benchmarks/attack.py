"""How often our distractors and our denials flip the SQuAD model, beside AddSent's sentences.

python -m benchmarks.attack ADDSENT_FILE --tries FILE [--limit N] [--study SOURCE]

All are judged by the lab's one rule. Every try is kept in the --tries file, to be read, and a
second run goes on from there. --study also measures whether the picture warns of the flips, and
writes that into the cache, for the Findings tab.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

from tqdm import tqdm

from visbert import InputError, datasets, gallery
from visbert.core import formats
from visbert.core.answers import abstains
from visbert.core.files import write_text
from visbert.core.sample import Sample
from visbert.lab.attack import Attack
from visbert.lab.tries import Try
from visbert.lab.writer import FRAMES, KINDS
from visbert.model.checkpoints import BUILT_IN
from visbert.studies import attacks, estimates, findings

SQUAD = BUILT_IN["squad"]
IN_A_STORY = FRAMES["fiction"].partition("{")[0]


class Case(NamedTuple):
    sample: Sample
    distractors: list[Try]
    denials: list[Try]
    addsent: list[Try]
    copies: int
    """How many sentences AddSent has for it."""


def families(file: Path) -> list[list[Sample]]:
    """Each original question, followed by its attacked copies."""
    found = defaultdict(list)
    for sample in datasets.read(file).samples:
        found[sample.id.partition("-")[0]].append(sample)
    attacked = [sorted(f, key=lambda s: len(s.id)) for f in found.values() if f[1:]]
    return Random(0).sample(attacked, len(attacked))


def attacked(original: Sample, copies: list[Sample]) -> dict[str, list[Try]]:
    """Empty if the model is already wrong."""
    attack = Attack(original, SQUAD)
    if attack.already_wrong:
        return {}
    tries: dict[str, list[Try]] = {kind: [] for kind in (*KINDS, "addsent")}
    with suppress(InputError):  # no sentence could be written, which counts as no flip
        tries |= {kind: list(attack.tries(kind)) for kind in KINDS}
    for copy in copies:
        tries["addsent"].append(attack.run("distractor", "", "", copy))
        if tries["addsent"][-1].flipped:
            break
    return tries


def cases(file: Path, journal: Path) -> Iterator[Case]:
    journal.touch()
    done = {row["id"]: row for row in map(json.loads, journal.read_bytes().splitlines())}
    for original, *copies in tqdm(families(file), unit="question"):
        if not (row := done.get(original.id)):
            row = {"id": original.id, "question": original.question, "true": original.answers}
            row |= {who: [*map(asdict, t)] for who, t in attacked(original, copies).items()}
            with journal.open("a", encoding="utf-8") as stream:
                print(json.dumps(row), file=stream)
        if "addsent" in row:
            distractors, denials, addsent = (
                [Try(**attempt) for attempt in row[who]] for who in (*KINDS, "addsent")
            )
            yield Case(original, distractors, denials, addsent, len(copies))


def addsent_flips(file: Path, journal: Path) -> Iterator[tuple[Sample, str]]:
    """Each right answer that one of AddSent's sentences flips, with that attacked context."""
    for case in cases(file, journal):
        yield from ((case.sample, t.context) for t in case.addsent if t.flipped)


def until_a_flip(tries: list[Try]) -> list[Try]:
    return tries[: next((n + 1 for n, attempt in enumerate(tries) if attempt.flipped), None)]


def report(name: str, runs: list[list[Try]], originals: list[Sample]) -> None:
    flipped = [any(attempt.flipped for attempt in tries) for tries in runs]
    share = estimates.mean(flipped, estimates.articles(originals).labels)
    figures = "{:.1%} ({:.0%}-{:.0%})".format(*(share[key][0] for key in ("mean", "low", "high")))
    tries = f"{fmean(map(len, runs)):.1f} tries on average, {max(map(len, runs))} at most"
    print(f"{name}: {sum(flipped)} of {len(runs)} flipped, {figures}; {tries}")
    doubted = sum(attempt.flipped and abstains(attempt.no_answer) for r in runs for attempt in r)
    print(f"  In {doubted} of these flips, the model rates no answer higher than the false one")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--tries", type=Path, required=True, help="JSON lines, with their text")
    parser.add_argument("--limit", type=int, default=200, help="questions that it gets right")
    parser.add_argument("--study", metavar="SOURCE", help="the data's name and credit, as shown")
    args = parser.parse_args()
    found = [case for _, case in zip(range(args.limit), cases(args.file, args.tries), strict=False)]
    runs = {
        "Distractors, then denials": [until_a_flip(c.distractors + c.denials) for c in found],
        "Denials": [case.denials for case in found],
        "Distractors": [case.distractors for case in found],
        "Distractors, in as many tries as AddSent has": [c.distractors[: c.copies] for c in found],
        "The same, without those set in a story": [
            [t for t in c.distractors[: c.copies] if not t.sentence.startswith(IN_A_STORY)]
            for c in found
        ],
        "AddSent": [case.addsent for case in found],
        "Distractors, in one try": [case.distractors[:1] for case in found],
        "AddSent, in one try": [case.addsent[:1] for case in found],
    }
    for name, tries in runs.items():
        report(name, tries, [case.sample for case in found])
    if args.study:
        tried = [
            (
                c.sample,
                {"Our distractors": c.distractors, "Our denials": c.denials, "AddSent": c.addsent},
            )
            for c in found
        ]
        result = attacks.run(tqdm(tried, unit="question"), SQUAD)
        text = formats.dumps(result | {"source": args.study})
        write_text(gallery.STARTERS / findings.ATTACK, f"{text}\n")


if __name__ == "__main__":
    main()
