import json

import numpy as np
import pytest
import torch

import visbert
from tests import tiny as tiny_models
from tests.conftest import CONTEXT, QUESTION
from visbert import gallery
from visbert.core.sample import Sample
from visbert.lab import attack, edits
from visbert.lab.api import Attacked
from visbert.lab.comparing import compare
from visbert.lab.trial import Judgement, Side
from visbert.lab.tries import Try
from visbert.model import checkpoints, interventions, models

pytestmark = pytest.mark.slow
SQUAD = checkpoints.BUILT_IN["squad"]
CLEAN = Sample(QUESTION, CONTEXT, ("Mira",))


def edited(context, checkpoint=SQUAD, **options):
    after = Sample(QUESTION, context, ("Mira",))
    return compare(Side(CLEAN, checkpoint), Side(after, checkpoint), **options)


def test_an_unchanged_text_has_not_moved(tiny):
    for step in edited(CONTEXT, checkpoints.resolve(tiny)).steps:
        np.testing.assert_allclose(*step.points, atol=1e-4)
        assert step.drift == pytest.approx(0, abs=1e-4)


def test_twins_are_the_same_tokens_and_a_comparison_opens_again(tiny, tmp_path):
    comparison = edited(f"🎉 Bo won. {CONTEXT}", checkpoints.resolve(tiny))
    before, after = comparison.before.tokens, comparison.after.tokens
    assert len(comparison.twins) == sum(token.role != "special" for token in before)
    for i, j in comparison.twins:
        shift = 0 if before[i].role == "question" else 10
        assert (before[i].text, before[i].start + shift) == (after[j].text, after[j].start)
    for name in ("c.json", "c.html"):
        comparison.save(tmp_path / name)
        assert visbert.load(tmp_path / name) == comparison


def test_models_of_different_depths_share_one_slider(tiny, tmp_path):
    deep = checkpoints.resolve(
        tiny_models.save(tmp_path, layers=8, tokenizer=tiny_models.bytelevel())
    )
    steps = compare(Side(CLEAN, checkpoints.resolve(tiny)), Side(CLEAN, deep)).steps
    assert [step.layers for step in steps[::2]] == [(n, 2 * n) for n in range(5)]


def test_an_intervention_that_fails_leaves_the_model_as_it_was(tiny):
    model = models.get(checkpoints.resolve(tiny))
    window = model.encoder.windows(CLEAN)[0]
    before = model.run(window).states
    with (
        pytest.raises(ZeroDivisionError),
        interventions.intercepted(model.load(), lambda *_: 1 / 0),
    ):
        model.run(window)
    assert torch.equal(model.run(window).states, before)


def test_attack_stops_at_the_first_flip_and_defends_the_clean_prediction(run):
    starter = visbert.load(gallery.STARTERS / "squad-voyager.json")
    status, out, err = run("attack", starter.question, starter.context, "--json")
    result = json.loads(out)
    assert (status, result["flipped"], result["tries"]) == (0, True, err.count("Try "))
    assert result["context"].replace(result["sentence"], "").split() == starter.context.split()
    assert visbert.analyze(starter.question, result["context"]).answer.text == result["answer"]
    assert result["answer"] in result["sentence"]


@pytest.mark.parametrize(
    ("kind", "kinds"), [(None, ["distractor"] * 6 + ["denial"] * 6), ("denial", ["denial"] * 6)]
)
def test_an_attack_that_fails_tries_distractors_first_and_then_stops(
    tiny, monkeypatch, kind, kinds
):
    passes, run = [], models.Model.run
    monkeypatch.setattr(models.Model, "run", lambda *a: passes.append(1) or run(*a))
    monkeypatch.setattr(attack.Trial, "judge", lambda *_: Judgement("silenced"))
    monkeypatch.setattr(attack.writer, "write", lambda kind, *_: [f"A {kind} {n}." for n in "123"])
    sample = Sample("Who won the race in Oslo?", f"{CONTEXT} {'It snowed. ' * 20}")
    tries = list(attack.Attack(sample, checkpoints.resolve(tiny)).tries(kind))
    assert [attempt.kind for attempt in tries] == kinds and len(passes) == len(kinds) + 1
    assert len({attempt.context for attempt in tries}) == len(tries)


def test_the_kind_of_attack_can_be_chosen(run):
    result = json.loads(run("attack", QUESTION, CONTEXT, "--kind", "denial", "--json")[1])
    assert result["kind"] == "denial" and result["sentence"].startswith(("It is ", "Someone "))
    with pytest.raises(visbert.InputError, match="Use distractor or denial"):
        visbert.attack(QUESTION, CONTEXT, kind="lie")


def test_from_python_a_known_answer_on_the_second_analysis_gives_the_verdict():
    question, text = "Where was Marie born?", "Marie was born in {}. Pierre was born in {}."
    before = visbert.analyze(question, text.format("Warsaw", "Paris"), "Warsaw")
    found = [
        visbert.compare(before, visbert.analyze(question, text.format("Paris", "Warsaw"), known))
        for known in (None, "Paris", "Warsaw")
    ]
    assert [comparison.verdict for comparison in found] == ["differ", "held", "fooled"]
    assert found[0].notices == ("The answer changed. The new one stands in an edited sentence.",)


def test_a_longer_name_from_the_added_sentence_is_wrong_on_both_parts_of_the_page():
    question, text = "Where was Mira born?", "Her birthplace is Virginia."
    texts = text, f"Mira Lund was born in West Virginia. {text}"
    found = visbert.compare(*(visbert.analyze(question, each, "Virginia") for each in texts))
    assert found.after.answer.text == "West Virginia"
    assert (found.verdict, found.after.verdict) == ("fooled", "wrong")


def test_a_comparison_can_be_stopped_before_the_texts_are_matched(tiny, monkeypatch):
    def progress(message, _):
        if message.startswith("Matching"):
            raise InterruptedError

    monkeypatch.setattr(edits.Edit, "__init__", lambda *_: pytest.fail("it went on"))
    with pytest.raises(InterruptedError):
        edited("Bo won.", checkpoints.resolve(tiny), progress=progress)


def test_text_from_a_pdf_gets_a_notice(tiny):
    for context, told in (("It is di-\noxide.", True), ("It is ﬁne.", True), ("A-B\nC.", False)):
        notices = visbert.analyze(QUESTION, context, model=tiny).notices
        assert any("PDF" in notice for notice in notices) == told


def test_a_wrong_answer_is_not_counted_as_a_flip(run):
    result = json.loads(run("attack", QUESTION, CONTEXT, "--answer", "Ivo", "--json")[1])
    assert (result["flipped"], result["tries"], result["sentence"]) == (False, 0, None)


def test_where_the_model_gives_no_answer_there_is_nothing_to_flip():
    asked = "Who painted the ceiling?", "The bakery opened in 1998. It sells bread."
    result = visbert.attack(*asked)
    assert (result.abstained, result.flipped, result.tries) == (True, False, 0)
    assert "no answer" in result.notice
    assert result.clean_answer not in repr(result)


def test_a_silenced_model_is_reported_apart_and_its_best_span_is_not_its_answer():
    def attempt(verdict, truth):
        abstained = verdict == "silenced"
        return Try(
            "Bo won.", "at the end", "", "Bo", 0.9, truth, verdict, None, abstained=abstained
        )

    tries = attempt("held", 0.2), attempt("silenced", 0.9)
    result = Attacked("Mira", tries, Side(CLEAN, SQUAD))
    assert (result.flipped, result.silenced, result.abstained) == (False, True, True)
    assert "Answer: no answer" in repr(result)
    fooled = Attacked("Mira", (*tries, attempt("fooled", 0.3)), Side(CLEAN, SQUAD))
    assert (fooled.flipped, fooled.silenced, fooled.abstained) == (True, False, False)


def test_where_no_sentence_is_sensible_the_attack_says_so():
    result = visbert.attack("Why is the sky blue?", "It is blue because air scatters light.")
    assert (result.tries, result.sentence, result.comparison) == (0, None, None)
    assert "No sensible sentence" in result.notice
