"""Activation patching on every right answer that AddSent flips, for the Findings tab.

python -m benchmarks.patching ADDSENT_FILE --tries FILE

--tries is the file of `benchmarks.attack`, which finds the flips. A second run resumes.
"""

import argparse
from contextlib import suppress
from pathlib import Path

from tqdm import tqdm

from benchmarks.attack import SQUAD, addsent_flips
from visbert import gallery, pipeline
from visbert.core import formats
from visbert.core.files import write_text
from visbert.core.interventions import Recovered
from visbert.core.sample import Sample
from visbert.lab import comparing, patching
from visbert.lab.trial import Side
from visbert.model import models, profiles
from visbert.studies import estimates, findings, journal


def _groups(clean: Sample, attacked: Sample) -> dict[str, tuple[float, ...]] | None:
    pair = comparing.compare(Side(clean, SQUAD), Side(attacked, SQUAD))
    with suppress(patching.NothingToPatch):
        found = patching.patch(models.get(SQUAD), pair.before, pair.after, pair.twins, cells=0)
        return found.groups._asdict()
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--tries", type=Path, required=True)
    args = parser.parse_args()
    flips = [(s, Sample(s.question, text)) for s, text in addsent_flips(args.file, args.tries)]
    kept = journal.of_study([attacked for _, attacked in flips], SQUAD, "patching")
    for number, flip in enumerate(tqdm(flips, unit="flip")):
        if number not in kept.rows:
            kept.add(number, _groups(*flip))
    known = [number for number in range(len(flips)) if kept.rows[number]]
    labels = estimates.articles([flips[number][0] for number in known]).labels
    curves = {name: [kept.rows[number][name] for number in known] for name in Recovered._fields}
    *_, third, fourth = profiles.built_in()[SQUAD.revision].phases.runs
    assert third and fourth
    result = {
        **{"method": pipeline.METHOD, "model": SQUAD.name, "revision": SQUAD.revision},
        "curves": {name: estimates.mean(rows, labels) for name, rows in curves.items()},
        "question_in_3": estimates.mean([*map(third.mean, curves["question"])], labels),
        "answer_in_4": estimates.mean([*map(fourth.mean, curves["answer"])], labels),
    }
    write_text(gallery.STARTERS / findings.PATCHING, f"{formats.dumps(result)}\n")
    print(formats.dumps(result))


if __name__ == "__main__":
    main()
