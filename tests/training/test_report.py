"""`finetune` says whether it worked, and its figures are those of `evaluate`."""

import json
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import visbert
from tests import tiny as tiny_models
from visbert.core.results import Percent
from visbert.training import report
from visbert.training.finetune import Training


@pytest.mark.slow
def test_the_scores_are_those_of_evaluate_and_the_card_holds_no_text(train, tiny, rooms):
    done = train("mine", file=rooms)
    found = visbert.evaluate(done.out / "held-out.jsonl", done.out, tiny, diagnose=False).summary
    assert found.questions == 20 and found.against.f1_difference.low > 0
    card = (done.out / "README.md").read_text()
    for text in (done.said, card):
        [line] = re.findall(r"^\W*F1 .*\(.*", text, re.MULTILINE)
        expected = [*found.against.f1, *found.f1, *found.against.f1_difference]
        assert list(map(float, re.findall(r"-?\d+\.\d", line))) == pytest.approx(expected, abs=0.06)
        assert re.search(r"Verdict\W+better", text)
    assert not re.search(r"Mira|room|Who won", card) and str(Path(tiny).parent) not in card


@pytest.mark.slow
def test_training_against_the_validation_file_is_worse(train, rooms, tmp_path):
    good = train("good", "--validate", "none", file=rooms).out
    assert not (good / "held-out.jsonl").exists()
    wrong = tmp_path / "wrong.jsonl"
    wrong.write_text(rooms.read_text().replace('"Mira"', '"race"').replace("In ", "At "))
    assert "Verdict: worse" in train("bad", "--validate", rooms, file=wrong, model=good).said


@pytest.mark.slow
def test_a_run_that_changes_nothing_is_not_shown_and_counts_only_what_it_saw(train, rooms):
    said = train("still", "--learning-rate", 0, "--steps", 3, file=rooms).said
    assert "Verdict: not shown" in said and "Trained on 6 of 80 questions" in said


@pytest.mark.slow
def test_the_best_step_is_kept_and_not_the_last(train, rooms, monkeypatch):
    step = Training._step

    def ruined_at_the_end(self, batch, optimizer):
        step(self, batch, optimizer)
        if self._progress.step > 30:
            for weight in self.weights.values():
                weight.data.zero_()

    monkeypatch.setattr(Training, "_step", ruined_at_the_end)
    done = train("mine", file=rooms)
    assert "Trained on 60 of 80 questions, in 30 steps" in done.said
    assert visbert.evaluate(done.out / "held-out.jsonl", done.out).summary.f1.mean == 100


@pytest.mark.slow
def test_validating_on_passages_that_were_trained_on_is_said(train, rooms, tmp_path):
    rows = [json.loads(line) for line in rooms.read_text().splitlines()[:7]]
    rows.append(rows[0] | {"context": "Mira won."})
    (tmp_path / "v.jsonl").write_text("\n".join(map(json.dumps, rows)))
    said = train("mine", "--steps", 1, "--validate", tmp_path / "v.jsonl", file=rooms).said
    assert "7 of them are on passages that were also trained on" in said


@pytest.mark.slow
def test_no_name_breaks_out_of_its_code_span(train, tmp_path):
    name = "`a``[b](c)<i>`"
    out = train("mine", "--steps", 1, model=tiny_models.save(tmp_path / name)).out
    body = (out / "README.md").read_text().split("\n---\n", 1)[1]
    html = MarkdownIt().render(body)
    assert "<code>`a``[b](c)&lt;i&gt;`</code>" in html and "<a " not in html and "<i>" not in html


def test_the_questions_needed_follow_the_square_root_law():
    # A standard error of 5 points on 50 questions: 50 x (2.8 x 5 / 4)^2 = 612.5.
    assert report.questions_needed(Percent(4, -5.8, 13.8), 50) == (610, 4)
    assert report.questions_needed(Percent(0, -9.8, 9.8), 40) == (2000, 2)
