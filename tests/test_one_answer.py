"""For any question and known answer, no two places disagree about what the model said."""

from random import Random
from typing import NamedTuple

import pytest

import visbert
from tests import tiny as tiny_models
from visbert.core.answers import same
from visbert.gallery.blurbs import blurb

pytestmark = pytest.mark.slow
# Each word is one token of the tiny model, so that its best span is whole words.
NAMES = ["Mira", "J", "K", "Z"]
DEEDS = ["won the race", "sold the bread", "went to the garden", "moved to the kitchen"]
ADDED = ["B is in the garden.", "C won.", "What is 7?", "D sold 3."]
CASES = 24


class Case(NamedTuple):
    question: str
    context: str
    answer: str | None
    unanswerable: bool
    analysis: visbert.Analysis

    @property
    def said(self):
        """What every place must report: the span's text, or "" for no answer."""
        return "" if self.analysis.abstained else self.analysis.answer.text


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """Its name lets it abstain, and with this seed it does so on some of the cases."""
    return tiny_models.save(tmp_path_factory.mktemp("tiny-squad2"), layers=2, seed=46)


@pytest.fixture(scope="module")
def cases(model):
    random = Random(0)
    made = []
    for number in range(CASES):
        pairs = zip(random.sample(NAMES, 2), random.sample(DEEDS, 2), strict=True)
        context = " ".join(f"{name} {deed}." for name, deed in pairs)
        question = f"Who {random.choice(DEEDS)}?"
        best_span = visbert.analyze(question, context, model=model).answer.text
        answer = [None, None, best_span, context.split()[0]][number % 4]
        unanswerable = number % 4 == 1
        analysis = visbert.analyze(question, context, answer, model, unanswerable=unanswerable)
        made.append(Case(question, context, answer, unanswerable, analysis))
    return made


def test_the_cases_have_every_verdict_with_and_without_an_answer(cases):
    seen = {(case.analysis.abstained, case.analysis.verdict) for case in cases}
    assert seen >= {(a, v) for a in (True, False) for v in (None, "right", "wrong")}


def test_the_analysis_stars_and_judges_only_what_the_model_says(cases):
    for case in cases:
        analysis = case.analysis
        assert analysis.abstained == analysis.to_dict()["abstained"] == (analysis.no_answer > 0.5)
        assert any(token.role == "answer" for token in analysis.tokens) != analysis.abstained
        assert ("no answer" in repr(analysis)) == analysis.abstained
        if case.unanswerable:
            assert (analysis.verdict == "right") == analysis.abstained
        elif analysis.abstained:
            assert analysis.verdict == ("wrong" if case.answer else None)
            assert analysis.answer.text not in blurb(analysis).split("“")[1:]


def test_ask_prints_it_first(cases, model, run):
    for case in cases:
        flags = ["--unanswerable"] if case.unanswerable else ["--answer", case.answer or ""]
        printed = run("ask", case.question, case.context, "--model", model, *flags)[1]
        lines = printed.splitlines()
        assert lines[:2] == [
            case.said or "No answer",
            f"Probability: {case.analysis.said_probability:.1%}",
        ]
        assert ("is right)" in printed) == (case.analysis.verdict == "right")


def test_the_figure_and_the_points_show_it(cases):
    for case in cases[:8]:
        figure = case.analysis.figure()
        assert ("Predicted answer" in [trace.name for trace in figure.data]) == bool(case.said)
        assert ("No answer" in figure.layout.title.subtitle.text) != bool(case.said)
        assert case.analysis.to_pandas().leader.iloc[-1] == case.said


@pytest.mark.parametrize("diagnose", [True, False])
def test_a_row_has_its_pictures_prediction_and_verdict(cases, model, diagnose):
    rows = []
    for number, case in enumerate(cases):
        texts = {"id": str(number), "question": case.question, "context": case.context}
        rows.append(texts | {"answer": case.answer or "", "is_impossible": case.unanswerable})
    results = visbert.evaluate(rows, model=model, diagnose=diagnose)
    found = [(row.prediction, row.verdict) for row in results.rows]
    assert found == [(case.said, case.analysis.verdict) for case in cases]


def test_a_comparison_agrees_only_if_both_sides_say_the_same(cases, model):
    verdicts = set()
    for case in cases[::4]:  # those without a known answer
        for other in cases[::4]:
            comparison = visbert.compare(case.analysis, other.analysis)
            if case.question != other.question and comparison.verdict:
                verdicts.add(comparison.verdict)
                assert (comparison.verdict == "agree") == same(case.said, other.said)
    assert verdicts == {"agree", "differ"}


def test_an_edit_silences_the_model_only_if_it_then_gives_no_answer(cases, model):
    verdicts = set()
    for case in cases:
        if case.analysis.verdict != "right" or case.unanswerable:
            continue
        for sentence in ADDED:
            edited = f"{case.context} {sentence}"
            after = visbert.analyze(case.question, edited, case.answer, model)
            verdict = visbert.compare(case.analysis, after).verdict
            verdicts.add(verdict)
            assert (verdict == "silenced") == after.abstained
    assert "silenced" in verdicts and len(verdicts) > 1


def test_muting_and_why_start_from_it(cases, model):
    for case in cases[:8]:
        muted = visbert.analyze(case.question, case.context, model=model, mute=["who"])
        assert muted.muting.abstained == case.analysis.abstained
        why = visbert.explain(case.question, case.context, model=model)
        assert (why.no_answer is not None) == case.analysis.abstained


def test_an_attack_needs_an_answer_to_flip_and_reports_each_try_as_its_picture_does(cases, model):
    for case in cases:
        if case.unanswerable:
            continue
        attacked = visbert.attack(case.question, case.context, case.answer, model)
        if case.analysis.abstained:
            assert attacked.abstained and not (attacked.tries or attacked.flipped)
        for attempt in attacked.attempts:
            picture = visbert.analyze(case.question, attempt.context, model=model)
            assert attempt.abstained == picture.abstained
            assert not (attempt.flipped and picture.abstained)
