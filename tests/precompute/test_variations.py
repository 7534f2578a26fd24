from random import Random

import pytest

from precompute import everyday, variations
from visbert.core.sample import Sample
from visbert.core.text import Span

CONTEXT = "It rained. Ivo baked. Then Mira won in Oslo today. Bo slept. All went home."
ANSWERED = Sample("Who won?", CONTEXT, ("Mira",), Span(27, 31))


@pytest.mark.parametrize(
    ("variation", "context"),
    [
        (variations.short, "Ivo baked. Then Mira won in Oslo today. Bo slept."),
        (variations.one_sentence, "Then Mira won in Oslo today."),
        (variations.first_sentence, "Then Mira won in Oslo today. Bo slept."),
        (variations.first_word, "Mira won in Oslo today. Bo slept."),
        (variations.last_word, "Ivo baked. Then Mira"),
        (variations.lower_case, CONTEXT.lower()),
    ],
)
def test_a_variation_keeps_the_answer_at_its_span(variation, context):
    varied = variation(ANSWERED)
    assert varied.context == context
    assert varied.answer_span.cut(context) == varied.answer


def test_a_decoy_opens_the_passage_before_the_answer():
    varied = variations.other_first_word(ANSWERED)
    assert varied.context.startswith(("Ivo", "Then"))
    assert varied.answer_span.cut(varied.context) == "Mira"


def test_without_an_answer_a_name_of_the_likeliest_sentence_opens_the_passage():
    sample = Sample("Who slept badly?", "It rained. At noon, Bo slept.", unanswerable=True)
    varied = variations.first_word(sample)
    assert varied.unanswerable
    assert varied.context in ("At noon, Bo slept.", "Bo slept.")


def test_a_made_up_question_has_its_answer_in_its_passage_or_none():
    random = Random(0)
    samples = [everyday.question(random) for _ in range(100)]
    assert 20 < sum(sample.unanswerable for sample in samples) < 80
    for sample in samples:
        found = sample.answer_span and sample.answer_span.cut(sample.context)
        assert found == sample.answer
