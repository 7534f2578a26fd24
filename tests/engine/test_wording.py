"""The sentences that the engine writes without a model: the attack's, and the facts of a miss."""

from pathlib import Path

import pytest

from benchmarks.bridge import input_of
from precompute import starters
from tests.lab import questions
from visbert import datasets
from visbert.core.analysis import Answer
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.lab import writer
from visbert.pipeline import misses

EXAMPLES = Path(__file__).parents[2] / "examples"
SAMPLES = [
    sample.located()
    for sample in (
        *(job.sample for job in starters.jobs() if job.sample.answers and not job.before),
        *(sample for file in EXAMPLES.glob("*.csv") for sample in datasets.read(file).samples),
    )
]


def phrases(context):
    """Runs of one to three words, from all over the text."""
    words = context.split()
    runs = (" ".join(words[at : at + 1 + at % 3]).strip(".,") for at in range(0, len(words), 4))
    return [run for run in runs if run and run in context][:12]


@pytest.mark.parametrize("kind", writer.KINDS)
def test_the_attacks_sentences_are_pythons(call, kind):
    cases = [*questions.DISTRACTED, *questions.DENIED, *questions.DECLINED]
    typed = [Sample(case[0], questions.STORY, (case[1],)).located() for case in cases]
    for sample in SAMPLES + typed:
        assert call("write", kind, input_of(sample)) == writer.write(kind, sample)


def test_the_facts_of_a_miss_are_pythons(call):
    long_answer = ", ".join(f"loaf {number}" for number in range(16))
    over_limit = Sample("What was sold?", f"Ivo sold {long_answer}.", (long_answer,)).located()
    kinds = set()
    for sample in [*SAMPLES, over_limit]:
        whole = Span(0, len(sample.context))
        start, end = sample.answer_span
        near = [sample.context[start : end + 6].strip(), sample.context[start:end].split()[0]]
        for text in (*phrases(sample.context), *near):
            at = sample.context.index(text, start if text in near else 0)
            said = Answer(text, at, at + len(text), 0.5)
            if (verdict := sample.verdict(text, said.span, None)) == "right":
                continue
            ours = misses.facts(sample, said, verdict, whole)
            theirs = call("misses", input_of(sample), said._asdict(), verdict, whole._asdict())
            assert theirs == [finding._asdict() for finding in ours]
            kinds |= {kind for kind, _ in ours}
    assert kinds == set(misses.SAID)
