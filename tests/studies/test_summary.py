import math

import pytest

from visbert.core import results
from visbert.core.analysis import Answer
from visbert.core.sample import Sample
from visbert.studies.estimates import Articles
from visbert.studies.summary import Scored, of_scores, summarize


def row(sample, right):
    answer = Answer("Mira" if right else "Ivo", 0, 4, 0.9)
    return results.of_answer(sample, answer, None)


def paired(pairs, size=1):
    samples = [Sample("Who?", "!", ("Mira",), topic=str(n // size)) for n in range(len(pairs))]
    rows = [row(s, a).against(row(s, b)) for s, (a, b) in zip(samples, pairs, strict=True)]
    return summarize(rows, samples)


def test_the_difference_is_the_first_model_less_the_other():
    found = paired([(1, 1)] * 50 + [(1, 0)] * 12 + [(0, 1)] * 2 + [(0, 0)] * 36)
    assert (found.exact_match.mean, found.against.exact_match.mean) == (62, 52)
    assert (found.against.fixed, found.against.broken) == (12, 2)
    mean, low, high = found.against.exact_match_difference
    margin = 196 * math.sqrt((0.14 - 0.1**2) / 100)  # Wald's for pairs; unpaired, it is 13.7
    assert (mean, low, high) == pytest.approx((10, 10 - margin, 10 + margin), abs=0.9)


def test_a_few_questions_that_never_differ_prove_no_equality():
    assert paired([(1, 1)] * 8).against.f1_difference == pytest.approx(
        (0, -19.6, 19.6)
    )  # 1.96 * 1 / 10


def test_changes_within_one_article_widen_the_interval():
    pairs = [(1, 0)] * 10 + [(1, 1)] * 90
    assert paired(pairs).against.f1_difference.low > 0
    assert paired(pairs, size=10).against.f1_difference.low == 0


def test_rows_without_a_known_answer_are_not_scored():
    known, unknown = Sample("Who?", "!", ("Mira",)), Sample("Who?", "!")
    assert summarize([row(unknown, 1)], [unknown]) is None
    found = summarize([row(known, 1), row(unknown, 0)], [known, unknown])
    assert (found.questions, found.f1, found.against) == (1, (100, 0, 100), None)


def test_an_evaluation_resamples_articles_too():
    apart, together = (paired([(1, 1)] * 80 + [(0, 0)] * 20, size) for size in (1, 10))
    # It begins where Wilson's interval does, and ends at 80 + 1.96 SE, where SE is 4.
    assert apart.f1 == pytest.approx((80, 71.1, 87.8), abs=1)
    # Of ten draws, fewer than 5 are right with a chance of 0.6%, and fewer than 6 with 3.3%.
    assert together.f1 == together.exact_match == (80, 50, 100)


def test_an_evaluation_of_one_question_claims_nothing():
    found = paired([(1, 1)])
    assert found.f1 == (100, 0, 100)
    assert found.exact_match == pytest.approx((100, 100 / (1 + 1.96**2), 100), abs=0.01)


@pytest.mark.parametrize(("f1", "interval"), [(1, (34.2, 100)), (0, (0, 65.8)), (0.5, (0, 100))])
def test_two_equal_scores_are_not_taken_for_certainty(f1, interval):
    """Wilson's interval for 2 of 2 begins at 2 / (2 + 1.96²)."""
    scores = [Scored(int(f1), f1, "right")] * 2
    found = of_scores(scores, [], Articles("questions", [0, 1])).f1
    assert (found.low, found.high) == pytest.approx(interval, abs=0.1)
