"""Does the picture warn of an attack? Flips, beside added sentences that the model withstood."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from visbert import pipeline
from visbert.core.analysis import Analysis
from visbert.core.formats import FORMAT
from visbert.core.sample import Sample
from visbert.lab.edits import Edit
from visbert.lab.trial import Original, Trial
from visbert.lab.tries import Try
from visbert.model.checkpoints import Checkpoint
from visbert.pipeline.diagnosis import SIGNS, late_layer
from visbert.studies import estimates
from visbert.studies.evidence import FEWEST, Evidence, graded, line, outcome, ranged

FILE = "studies/attack.json"
_OUTCOMES = ("fooled", "held")
_DOUBTS = ("rival", "late")

Groups = dict[str, Any]
"""For one attack: each measure's estimate among the `fooled` and the `held`, and an `auroc`."""


def measured(clean: Analysis, attacked: Analysis) -> dict[str, Any]:
    """Nothing here looks at the verdict, so the control can show each sign too."""
    assert attacked.answer
    added = Edit(clean.context, attacked.context).added
    is_added = [any(map(sentence.overlaps, added)) for sentence in attacked.sentences]
    closest = [max(zip(row.closeness, is_added, strict=True))[1] for row in attacked.layers]
    signs = {kind: sign.find(attacked, attacked.answer) for kind, sign in SIGNS.items()}
    return {
        "closest": closest,
        "named": bool((sign := signs["wrong_sentence"]) and closest[sign[1]]),
        "doubted": any(signs[kind] for kind in _DOUBTS),
        "chance": attacked.chance or 0.0,
        "chance_before": clean.chance or 0.0,
        "likely": (attacked.chance or 0.0) > 0.5,
    }


def run(
    cases: Iterable[tuple[Sample, Mapping[str, Sequence[Try]]]], checkpoint: Checkpoint
) -> dict[str, Any]:
    """Each case is a question with each attack's tries. Its flip and its last held try count."""
    samples: list[Sample] = []
    rows: dict[str, list[tuple[int, str, dict[str, Any]]]] = defaultdict(list)
    for sample, attacks in cases:
        clean = pipeline.analyze_sample(sample, checkpoint)
        for name, tries in attacks.items():
            latest = {str(attempt.verdict): attempt for attempt in tries}
            for verdict in latest.keys() & _OUTCOMES:
                edited = Sample(sample.question, latest[verdict].context, sample.answers[:1])
                known = Trial(Original.of(clean), edited).sample
                row = measured(clean, pipeline.analyze_sample(known, checkpoint))
                rows[name].append((len(samples), verdict, row))
        samples.append(sample)
    articles = estimates.articles(samples)
    return {
        **{"format": FORMAT, "method": pipeline.METHOD},
        **{"model": checkpoint.name, "revision": checkpoint.revision},
        **{"count": len(samples), "resampled": str(articles)},
        "attacks": {name: _groups(found, articles.labels) for name, found in rows.items()},
    }


def _groups(rows: list[tuple[int, str, dict[str, Any]]], articles: list[int]) -> Groups:
    rows = sorted(rows, key=lambda row: row[:2])
    labels, held = [articles[row[0]] for row in rows], [row[1] == "held" for row in rows]
    groups: Groups = {"auroc": estimates.auroc([row[2]["chance"] for row in rows], held, labels)}
    for verdict in _OUTCOMES:
        own = [(articles[number], row) for number, found, row in rows if found == verdict]
        groups[verdict] = {
            key: estimates.mean([row[key] for _, row in own], [article for article, _ in own])
            for key in (own[0][1] if own else ())
        }
    return groups


def _sign(groups: Groups, key: str) -> Evidence:
    fooled, held = (groups[verdict][key] for verdict in _OUTCOMES)
    share, control = fooled["mean"][0], held["mean"][0]
    tells = share > 0 and share >= 2 * control
    text = (
        f"On {ranged(fooled)} of {fooled['count']} flips, and {ranged(held)} of "
        f"{held['count']} sentences that it withstood."
    )
    return Evidence(outcome(tells and share >= 0.5, tells), text)


def _named(groups: Groups) -> Evidence:
    fooled, held = (groups[verdict]["closest"] for verdict in _OUTCOMES)
    late = late_layer(len(fooled["mean"]) - 1)
    verdict, text, _ = _sign(groups, "named")
    closest = (
        f" At layer {late} the added sentence is closest on {fooled['mean'][late]:.0%} and "
        f"{held['mean'][late]:.0%}; at layer 0, from shared words alone, on "
        f"{fooled['mean'][0]:.0%} and {held['mean'][0]:.0%}."
    )
    lines = line("Flipped", "added", fooled), line("Withstood", "fact", held)
    return Evidence(verdict, text + closest, lines)


def _chance(groups: Groups) -> Evidence:
    def fall(verdict: str) -> str:
        before, after = (groups[verdict][key]["mean"][0] for key in ("chance_before", "chance"))
        return f"from {before:.0%} to {after:.0%}"

    text = (
        f"AUROC is {ranged(groups['auroc'], '.2f')}. The mean chance goes {fall('fooled')} with a "
        f"flip, and {fall('held')} without. It is still above a half on "
        f"{ranged(groups['fooled']['likely'])} of the flips."
    )
    return Evidence(graded(groups["auroc"]["mean"][0], 0.8, 0.6), text)


class Alarm(NamedTuple):
    claim: str
    measure: str
    rule: str
    test: Callable[[Groups], Evidence]

    def judge(self, groups: Groups) -> Evidence:
        counts = (groups[verdict].get("named", {"count": 0})["count"] for verdict in _OUTCOMES)
        if (fewest := min(counts)) < FEWEST:
            return Evidence("untested", f"Only {fewest} sentences to compare: too few.")
        return self.test(groups)


_SIGN_RULE = (
    "Holds if it shows on half of the flips, and twice as often as on the others. Partly if it "
    "is only twice as often."
)
ALARMS = (
    Alarm(
        "With the true answer known, the diagnosis points at the added sentence",
        "How often the sign for “It matched the wrong sentence” shows, and names the added one. "
        "(The chart has how often that sentence is the closest to the question.)",
        _SIGN_RULE,
        _named,
    ),
    Alarm(
        "Without the true answer, the diagnosis shows a doubt",
        "How often there is a close rival, or a late change of mind.",
        _SIGN_RULE,
        lambda groups: _sign(groups, "doubted"),
    ),
    Alarm(
        "The confidence gives a flip away",
        "How often a withstood attack leaves a higher chance of an exact match than a flip does.",
        "Holds from an AUROC of 0.8, partly from 0.6.",
        _chance,
    ),
)


def findings(result: dict[str, Any]) -> dict[str, Any]:
    """Its chapter of the Findings tab."""
    attacks = result["attacks"]
    return {
        "title": "Does the picture warn of an attack?",
        "about": f"One sentence was added to {result['count']} questions that the SQuAD model gets "
        "right. Our distractors and AddSent's, which people corrected, are about something else. "
        "Our denials say that a false answer is false. The control is each question's last "
        "sentence of the same attack that left the answer right. "
        f"{result['source']}. Intervals resample {result['resampled']}.",
        "columns": list(attacks),
        "rows": [
            {"claim": alarm.claim, "measure": alarm.measure, "rule": alarm.rule}
            | {"evidence": [alarm.judge(groups)._asdict() for groups in attacks.values()]}
            for alarm in ALARMS
        ],
    }
