"""What format 1's files become, in Python and in the viewer. tests/release shows that none loses
anything."""

import json
import shutil
import subprocess

import pytest

import visbert
from benchmarks.servers import ROOT
from tests.release.conftest import DOCUMENTS, FIRST, SECOND, STORED, THIRD, read
from visbert.core.migration import migrate
from visbert.gallery import Gallery
from visbert.gallery.cache import Cache

EVERY_FILE = [*DOCUMENTS, "d872cad/saved/view.json", "6e9ada3/saved/view.json"]
IN_THE_VIEWER = """
import { readFileSync } from "node:fs";
import { checkResult } from "./viewer/state/checks.ts";
import { migrate } from "./viewer/state/migration.ts";
const stored = JSON.parse(readFileSync(0, "utf8"));
stored.forEach((data) => checkResult(structuredClone(data)));
console.log(JSON.stringify(stored.map(migrate)));
"""


def analyses(name):
    document = visbert.load(STORED / name)
    return [document.before, document.after] if document.task == "comparison" else [document]


def as_the_first_release_wrote(**changes):
    return read(FIRST / "saved/qa.json") | changes


@pytest.mark.slow
def test_the_viewer_migrates_every_stored_file_as_python_does():
    stored = [read(STORED / name) for name in EVERY_FILE]
    stored.append(as_the_first_release_wrote(verdict="right"))
    stored.append(as_the_first_release_wrote(known_answer=None, no_answer=0.9))
    command = ["node", "--import", "tsx", "--input-type=module", "-e", IN_THE_VIEWER]
    printed = subprocess.check_output(command, cwd=ROOT, input=json.dumps(stored).encode())
    for theirs, data in zip(json.loads(printed), stored, strict=True):
        assert theirs == migrate(data)


@pytest.mark.parametrize("name", EVERY_FILE)
def test_all_other_code_may_rely_on_todays_rules(name):
    for analysis in analyses(name):
        if analysis.task != "qa":
            continue
        assert analysis.phases.by_layer() == [layer.phase for layer in analysis.layers]
        for layer in analysis.layers:
            assert all(evidence.phase == layer.phase for evidence in layer.evidence)
        assert analysis.layers[-1].no_answer == analysis.no_answer
        assert any(token.role == "answer" for token in analysis.tokens) != analysis.abstained
        if analysis.why:
            assert len(analysis.why.effects) >= sum(word.weight > 0 for word in analysis.why.words)


def test_a_file_is_migrated_once_and_the_stored_data_is_left_alone():
    stored = read(THIRD / "saved/comparison.json")
    migrated = migrate(stored)
    assert stored == read(THIRD / "saved/comparison.json")
    assert migrate(migrated) is migrated


def test_an_abstention_is_derived_and_its_verdict_and_best_span_stay():
    stored = read(THIRD / "saved/abstained-right.json")
    analysis = visbert.load(THIRD / "saved/abstained-right.json")
    assert analysis.abstained and analysis.said is None
    assert (analysis.answer.text, analysis.verdict) == ("1998", stored["verdict"])
    assert analysis.retired["chance"] == stored["chance"]
    assert [token.role for token in analysis.tokens if token.text == "1998"] == ["fact"]
    assert "Predicted answer" not in [trace.name for trace in analysis.figure().data]


def test_the_first_releases_verdict_implies_what_else_was_known():
    assert migrate(as_the_first_release_wrote(verdict="right"))["also_accepted"] == ["Mira"]
    assert migrate(as_the_first_release_wrote(known_answer=None))["unanswerable"]
    assert not {"also_accepted", "unanswerable"} & migrate(as_the_first_release_wrote()).keys()


def test_estimates_are_retired_and_measurements_stay():
    assert visbert.load(SECOND / "saved/why.json").why is None
    assert visbert.load(THIRD / "saved/why.json").why.effects
    patching = visbert.load(THIRD / "saved/comparison.json").patching
    assert patching.recovered == () and len(patching.groups.answer) == 13


def test_a_stored_table_gets_its_pictures_verdicts_and_keeps_what_it_retires(tmp_path):
    folder = shutil.copytree(THIRD / "collection", tmp_path / "collection")
    gallery = Gallery(folder)
    (table,) = gallery.tables.values()
    assert [row.result.verdict for row in table.samples] == [
        gallery.load(row.sample).verdict for row in table.samples
    ]
    stored = read(folder / "index.json")["files"][0]["listing"]["samples"][0]["result"]
    Cache(folder).update([])
    index = read(folder / "index.json")
    retired = index["retired"]["files.0.listing.samples.0.result.phase_4_begins"]
    assert (index["format"], retired) == (2, stored["phase_4_begins"])
    assert Gallery(folder).tables == gallery.tables
