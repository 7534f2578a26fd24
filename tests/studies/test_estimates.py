import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

from visbert import datasets
from visbert.core.sample import Sample
from visbert.studies import estimates


def width(estimate):
    return estimate["high"][0] - estimate["low"][0]


def test_the_interval_of_independent_questions_is_close_to_the_normal_one():
    values = np.random.default_rng(0).normal(3, 2, (400, 2))
    found = estimates.mean(values, range(400))
    low, high = stats.norm.interval(0.95, values.mean(axis=0), stats.sem(values))
    assert found["count"] == 400 and found["mean"] == pytest.approx(values.mean(axis=0), abs=1e-4)
    assert found["low"] + found["high"] == pytest.approx([*low, *high], abs=0.03)
    assert found == estimates.mean(values, range(400))


@pytest.mark.parametrize(
    "find",
    [
        estimates.mean,
        lambda values, labels: estimates.estimate(lambda rows: values[rows].mean(), labels),
        lambda values, labels: estimates.auroc(np.sin(9 * values), values > 0, labels),
    ],
    ids=["mean", "estimate", "auroc"],
)
def test_nine_copies_of_a_question_in_its_article_are_no_more_evidence_than_one(find):
    values, articles = np.random.default_rng(0).normal(size=40), np.arange(40)
    once, copied = find(values, articles), find(values.repeat(9), articles.repeat(9))
    assert width(copied) == pytest.approx(width(once), abs=1e-3)
    assert width(find(values.repeat(9), range(360))) == pytest.approx(width(once) / 3, rel=0.2)


def test_a_share_of_100_percent_keeps_wilsons_doubt():
    found = estimates.mean([True] * 20, range(20))
    assert found["low"] + found["high"] == pytest.approx([20 / (20 + 1.96**2), 1], abs=1e-4)


def test_auroc_equals_scikit_learns_in_every_column():
    random = np.random.default_rng(0)
    right = random.random(300) < 0.7
    scores = random.normal(right[:, None] * [0.5, -1], 0.6).round(1)  # rounded, to have ties
    area = estimates.auroc(scores, right, range(300))
    assert area["mean"] == pytest.approx([roc_auc_score(right, s) for s in scores.T], abs=1e-4)
    assert area["low"][0] < area["mean"][0] < area["high"][0]


def test_auroc_needs_both_kinds_and_survives_resamples_that_lack_one():
    assert estimates.auroc([0.1, 0.2], [True, True], [0, 1]) is None
    area = estimates.auroc([0.1, 0.5, 0.9], [True, False, True], [0, 1, 2])
    assert (area["low"], area["mean"], area["high"]) == ([0], [0.5], [1])


def test_the_calibration_error_weighs_each_bins_gap():
    found = estimates.calibration_error([0.95, 0.95, 0.2, 1.0], [True, False, False, True])
    assert found == pytest.approx((0.9 + 0.2) / 4)


@pytest.mark.parametrize(
    ("titles", "contexts", "drop", "resampled"),
    [
        (10, 20, "nothing", "10 articles"),
        (0, 20, "nothing", "20 contexts"),
        (2, 20, "nothing", "20 contexts"),
        (2, 4, "nothing", "40 questions"),
        (10, 40, "distractors", "40 contexts"),
    ],
)
def test_the_largest_unit_of_which_there_are_ten_is_resampled(titles, contexts, drop, resampled):
    samples = [
        Sample("?", str(n % contexts), topic=str(n % titles) if titles else "", drop=drop)
        for n in range(40)
    ]
    assert str(estimates.articles(samples)) == resampled


def test_the_questions_of_a_babi_story_stay_together(tmp_path):
    story = "1 Ola ran to the barn.\n2 Where is Ola?\tbarn\t1\n"
    story += "3 Ola ran to the hill.\n4 Where is Ola?\thill\t3\n"
    (tmp_path / "qa1_test.txt").write_text(story * 10)
    labels = estimates.articles(datasets.read(tmp_path / "qa1_test.txt").samples).labels
    assert labels == np.arange(10).repeat(2).tolist()


def test_a_stress_tables_edits_of_one_question_are_resampled_together():
    samples = [
        Sample("Who won?", f"Mira won race {number}. {kind}", id=f"q{number}-{kind}")
        for number in range(12)
        for kind in ("denial", "typos")
    ]
    assert str(estimates.articles(samples)) == "12 contexts"
