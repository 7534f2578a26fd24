import json
from dataclasses import replace
from pathlib import Path

import pytest

import visbert
from visbert.core.evidence import Evidence, Mark
from visbert.gallery import STARTERS
from visbert.gallery.blurbs import blurb, marks_of
from visbert.gallery.cache import Cache
from visbert.model.checkpoints import BUILT_IN

STORED = Path(__file__).parents[1] / "stored" / "0.1.0"


def with_evidence(analysis, phases):
    """One layer for each phase, in which "homeland" and "birth" are marked."""
    texts = [token.text for token in analysis.tokens]
    mark = Mark("pair", (texts.index("homeland"), texts.index("birth")), 0.4, 0.1)
    layers = [
        replace(layer, phase=n, evidence=(Evidence(n, "", (mark,)),) if n in phases else ())
        for n, layer in enumerate(analysis.layers[:4], 1)
    ]
    return replace(analysis, layers=tuple(layers))


def test_a_right_answer_is_good_for_the_phases_that_it_marks():
    curie = visbert.load(STARTERS / "squad-curie.json")
    said = [blurb(with_evidence(curie, phases)) for phases in ({1, 2, 3, 4}, {1, 4}, set())]
    assert said == ["Shows all four phases; “homeland” nears “birth”", "Shows phases 1 and 4", ""]


def test_a_failure_is_called_one():
    wrong = visbert.load(STORED.parent / "6e9ada3/saved/why.json")
    assert blurb(wrong).startswith("A failure: it says “Mira”")


@pytest.mark.parametrize("verdict", [None, "right", "wrong"])
def test_an_abstention_is_never_described_by_its_best_span(verdict):
    abstention = replace(visbert.load(STARTERS / "squad-bakery.json"), verdict=verdict)
    line = blurb(abstention)
    assert "no answer" in line and abstention.answer.text not in line
    assert line.startswith("A failure") == (verdict == "wrong")


def test_a_comparison_names_both_answers():
    attacked = visbert.load(STARTERS / "lab-curie-meitner.json")
    assert blurb(attacked) == "“polonium” becomes “protactinium”"
    silenced = visbert.load(STORED.parent / "6e9ada3/saved/removed.json")
    assert blurb(silenced) == "“Mira” becomes no answer"


@pytest.mark.parametrize("tab", BUILT_IN)
def test_each_tab_opens_on_a_right_answer_that_shows_each_seen_phase_and_keeps_its_failures(tab):
    entries = [entry for entry in Cache(STARTERS).entries() if entry.collection == tab]
    first = visbert.load(STARTERS / f"{entries[0].id}.json")
    assert first.verdict == "right"
    assert all(marks_of(first, phase) for phase in {1, 2, 3, 4} - set(first.phases.unseen))
    assert all(entry.blurb for entry in entries)
    failures = [entry.blurb for entry in entries if entry.verdict == "wrong"]
    assert failures or tab == "babi"  # which answers all of its starters rightly
    assert all(line.startswith("A failure") for line in failures)


def test_a_cache_from_before_the_blurbs_lists_every_sample(caplog):
    index = next(STORED.rglob("index.json"))
    ids = [entry["id"] for entry in json.loads(index.read_text())["entries"]]
    assert [(e.id, e.blurb) for e in Cache(index.parent).entries()] == [(id, "") for id in ids]
    assert not caplog.records
