"""The paper's open question, whether the phases are modules, as a few lines for the Findings."""

from statistics import mean, stdev
from typing import Any

from visbert.pipeline.wording import listed

_T_FOR_THREE_SEEDS = 4.303
"""Student's t for a 95% interval with two degrees of freedom."""


def _gap(ours: list[float], theirs: list[float]) -> tuple[float, float, float]:
    """In points: the mean difference between runs of the same seed, and its interval."""
    gaps = [100 * (a - b) for a, b in zip(ours, theirs, strict=True)]
    margin = _T_FOR_THREE_SEEDS * stdev(gaps) / len(gaps) ** 0.5
    return mean(gaps), mean(gaps) - margin, mean(gaps) + margin


def describe(result: dict[str, Any]) -> list[str]:
    """The answer, and the method. It is yes only if both intervals lie above 0."""
    ways = result["ways"]
    own, other = (f"{ways[w]['layers'][0]}–{ways[w]['layers'][-1]}" for w in ("phase_3", "other"))
    share = {name: f"{mean(way['scores']):.0%}" for name, way in ways.items()}
    gaps = [_gap(ways["phase_3"]["scores"], ways[name]["scores"]) for name in ("other", "none")]
    first, second = ("{:+.0f} points ({:+.0f} to {:+.0f})".format(*gap) for gap in gaps)
    helps = all(low > 0 for _, low, _ in gaps)
    return [
        f"{'In our test, yes.' if helps else 'Our test does not show it.'} We first taught phase "
        f"3's layers ({own}) alone to find the supporting facts, and then all layers to answer. "
        f"That gave {share['phase_3']} right. Teaching layers {other} first gave {share['other']}, "
        f"and no first stage {share['none']}.",
        f"The two differences are {first} and {second}, with 95% intervals over three seeds. "
        f"Each run trained the SQuAD model for {result['steps']} steps, {result['first_stage']} of "
        f"them in the first stage. It was tested on {result['count']} questions of bAbI's tasks "
        f"{listed([str(task) for task in result['tasks']])}, with stories of up to "
        f"{result['most_tokens']} tokens. Longer training may differ.",
    ]
