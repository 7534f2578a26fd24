import json
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import pytest

from benchmarks.servers import ROOT
from tests.release.conftest import holds_all_of
from visbert import InputError
from visbert.core import formats
from visbert.core.analysis import Analysis, Layer
from visbert.core.comparison import Comparison
from visbert.core.migration import migrate
from visbert.core.schema import OPTIONAL, json_object

STORED = [
    path
    for path in sorted((ROOT / "tests/stored").rglob("*.json"))
    if b'"tokens":' in path.read_bytes() and b'"task":' in path.read_bytes()
    if path.name != "view.json"  # the viewer also writes the fields that are empty
]


def stored(path):
    data = json.loads(path.read_bytes())
    data.pop("entry", None)
    return data


@json_object
class RicherGroup(NamedTuple):
    id: str
    label: str
    style: str
    hint: str = "none"


@dataclass(frozen=True, eq=False, kw_only=True)
class RicherLayer(Layer):
    entropy: Annotated[float | None, OPTIONAL] = None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RicherAnalysis(Analysis):
    mood: Annotated[str, OPTIONAL] = ""
    groups: tuple[RicherGroup, ...]
    layers: tuple[RicherLayer, ...]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RicherComparison(Comparison):
    before: RicherAnalysis
    after: RicherAnalysis


def test_every_stored_file_opens_after_fields_are_added():
    assert {stored(path)["task"] for path in STORED} == {*formats.TASKS, "comparison"} - {
        "next_sentence"
    }
    for data in map(stored, STORED):
        kind = RicherComparison if "before" in data else RicherAnalysis
        document = formats.read(kind, migrate(data))
        analysis = getattr(document, "after", document)
        added = analysis.mood, analysis.layers[0].entropy, analysis.groups[0].hint
        assert added == ("", None, "none")
        assert holds_all_of(document.to_dict(), data)


def test_the_signals_have_names_and_are_a_list_in_the_json():
    data = stored(ROOT / "tests/stored/format-1/question.json")
    data["layers"][1]["signals"] = [0.1, 0.2, 0.3, 0.4]
    analysis = formats.parse(data)
    named = {"topics": 0.1, "relations": 0.2, "matching": 0.3, "extraction": 0.4}
    assert analysis.layers[1].signals._asdict() == named
    assert analysis.to_dict()["layers"][1]["signals"] == [0.1, 0.2, 0.3, 0.4]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data.update(format=99), "newer VisBERT"),
        (lambda data: data.pop("format"), "not a VisBERT analysis"),
        (lambda data: data.pop("twins"), "no 'twins' field"),
        (lambda data: data["after"].pop("tokens"), "no 'after.tokens' field"),
        (lambda data: data["after"].pop("layers"), "no 'layers' field"),
        (lambda data: data["after"].update(layers=3), "not a whole analysis"),
        (lambda data: data.update(before=None), "not a whole analysis"),
        (lambda data: data.update(cause=[float("nan")]), "retired"),
        (lambda data: data["after"].update(scores={"start": [0.0], "end": [0.0]}), "start score"),
        (lambda data: data["after"]["layers"][0]["points"].pop(), "lacks a point"),
        (lambda data: data["after"]["layers"][0]["signals"].append(1), "signals"),
        (lambda data: data["after"]["answer"].update(end=10**6), "outside its text"),
        (lambda data: data["after"]["answer"].update(probability="1"), "valid number"),
        (lambda data: data["before"]["tokens"][1].update(end=300), "outside its text"),
        (lambda data: data["before"]["tokens"][1].update(group="new"), "has no group"),
        (lambda data: data["before"].update(context="\ud83d"), "before.context"),
        (lambda data: data["before"]["layers"][1]["neighbours"][0].__setitem__(0, 500), "no token"),
        (lambda data: data["twins"].append([0, 500]), "twin is no token"),
        (lambda data: data["steps"][0].update(drift=float("nan")), "finite"),
    ],
)
def test_damaged_data_is_refused_with_the_cause(damage, cause):
    data = stored(ROOT / "tests/stored/format-1/comparison.json")
    damage(data)
    with pytest.raises(InputError, match=cause):
        formats.parse(data)
