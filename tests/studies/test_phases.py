"""A model's table of phases: how it is fitted, and what a text adds to it."""

import pytest

import visbert
from tests.conftest import CONTEXT, QUESTION
from tests.studies import made_up
from visbert import gallery
from visbert.core.phases import Phases, Run, Usual, basis, paper_table
from visbert.model import checkpoints, profiles
from visbert.studies import findings, phases, statistics, study


def labels(table):
    return "".join(map(str, table.by_layer()))


@pytest.mark.parametrize(
    ("made", "expected", "measured"),
    [
        ({}, "1111122233344", (True,) * 4),
        ({"starts": (0, 8, 11)}, "1112222233344", (True, False, True, True)),
        ({"control": 1.2}, "1112223334444", (True, False, False, False)),
        ({"starts": (9, 8, 11)}, "1112222233344", (True, False, True, True)),
        ({"starts": (2, 11, 11)}, "1122223333344", (True, True, False, True)),
        ({"count": 19}, "1112223334444", (False,) * 4),
    ],
    ids=["clear", "noise", "no stronger than nonsense", "out of order", "together", "too few"],
)
def test_a_start_that_its_signal_cannot_support_is_the_papers(made, expected, measured):
    table = phases.fit(made_up.rows(**made))
    assert (labels(table), table.measured) == (expected, measured)
    assert ("paper’s" in basis(table)) != all(measured)


@pytest.mark.parametrize("depth", [1, 2, 3, 4, 6, 12, 24, 48])
def test_the_papers_table_gives_every_layer_of_any_depth_one_phase_in_order(depth):
    found = paper_table(depth).by_layer()
    assert len(found) == depth + 1 and found == sorted(found)
    assert depth < 4 or set(found) == {1, 2, 3, 4}


def test_the_papers_table_has_the_papers_boundaries():
    assert paper_table(12).runs == ((0, 2), (3, 5), (6, 8), (9, 12))
    assert paper_table(24).runs == ((0, 5), (6, 9), (10, 17), (18, 24))


def test_a_measured_phase_is_weak_below_its_usual_range_in_its_own_layers():
    usual = Usual(low=(1,) * 5, high=(2,) * 5, shuffled=(0,) * 5)
    runs = (Run(0, 1), Run(2, 2), Run(3, 3), Run(4, 4))
    table = Phases(runs, True, measured=(True, False, True, True), usual=(usual,) * 4)
    curves = [(0.5, 1.4, 9, 9, 9), (0,) * 5, (0, 0, 0, 1, 0), (9, 9, 9, 9, 0.9)]
    assert table.on(curves).weak == (1, 4)
    assert paper_table(4).on(curves).weak == ()


def test_a_phase_that_is_not_seen_is_not_weak():
    usual = Usual(low=(1,) * 5, high=(2,) * 5, shuffled=(0,) * 5)
    table = paper_table(4)._replace(measured=(True,) * 4, usual=(usual,) * 4, unseen=(3,))
    assert table.on([(0,) * 5] * 4).weak == (1, 2, 4)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("made", "unseen"),
    [({}, ()), ({"control": 1.2}, (2, 3, 4)), ({"control": 1.2, "count": 19}, ())],
    ids=["clear", "no stronger than nonsense", "too few to tell"],
)
def test_a_phase_is_not_seen_if_it_fails_its_check(made, unseen):
    rows = made_up.rows(**made)
    table = phases.fit(rows)
    assert study.judged(table, statistics.summary(rows, table)).unseen == unseen


@pytest.mark.parametrize("model", checkpoints.BUILT_IN.values(), ids=checkpoints.BUILT_IN)
def test_a_built_in_model_lacks_just_the_phases_that_fail_in_the_findings(model):
    claims = findings.findings(gallery.STARTERS)["chapters"][0]["rows"]
    failed = []
    for number in (1, 2, 3, 4):
        (claim,) = (row for row in claims if row["claim"].startswith(f"Phase {number}:"))
        (cell,) = (cell for cell in claim["cells"] if cell["title"].startswith(model.title))
        if cell["outcome"] == "fails":
            failed.append(number)
    assert list(profiles.built_in()[model.revision].phases.unseen) == failed


def test_a_questions_own_order_is_not_the_tables():
    table = phases.fit(made_up.rows())
    found = dict(phases.measures(made_up.rows(1, starts=(9, 4, 11))[0], table))
    assert (found["phases_in_order"], found["phase_2_found"]) == ([False], [False])
    assert found["phase_3_begins"] == [4]


@pytest.mark.slow
@pytest.mark.parametrize("name", checkpoints.BUILT_IN)
def test_every_starter_of_a_model_has_that_models_table_and_marks_only_its_phase(name):
    table = profiles.built_in()[checkpoints.BUILT_IN[name].revision].phases
    assert set(table.by_layer()) == {1, 2, 3, 4}
    starters = [visbert.load(file) for file in gallery.STARTERS.glob(f"{name}-*.json")]
    assert len(starters) >= 10
    for analysis in starters:
        assert analysis.phases._replace(weak=()) == table
        assert [layer.phase for layer in analysis.layers] == table.by_layer()
        for layer in analysis.layers:
            assert {found.phase for found in layer.evidence} <= {layer.phase} - set(table.unseen)


@pytest.mark.slow
def test_a_built_in_model_has_its_own_table_and_nonsense_is_weak(analysis):
    table = profiles.built_in()[checkpoints.BUILT_IN["squad"].revision].phases
    plain = visbert.analyze(QUESTION, CONTEXT)
    assert plain.phases.runs == table.runs and 4 not in plain.phases.weak
    assert 4 in visbert.analyze("Which metal melts first?", CONTEXT).phases.weak
    assert analysis.phases == paper_table(4)


def test_the_count_of_mistakes_is_by_kind_and_a_miss_may_have_none():
    made = [["too_long"], ["same_kind", "other_sentence"], ["other_sentence"], [], None]
    rows = [row | {"mistakes": kinds} for row, kinds in zip(made_up.rows(5), made, strict=True)]
    result = statistics.summary(rows, paper_table(12))
    assert result["misses"] == 4
    assert result["mistakes"] == {"other_sentence": 2, "too_long": 1, "same_kind": 1}
