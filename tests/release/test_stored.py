"""What users stored with a release opens, whole, in every later one."""

import csv
import gzip
import json
import re
import shutil

import peft
import pytest
import transformers

import visbert
from tests.release.conftest import (
    COLLECTIONS,
    CONTEXT,
    DOCUMENTS,
    FIRST,
    QUESTION,
    RELEASES,
    SECOND,
    STORED,
    THIRD,
    each_release,
    holds_all_of,
    read,
)
from visbert.gallery import Gallery

# What CHANGELOG.md names as removed from a study; and a phase's first and last layer, which are
# there only if some question has that phase.
GONE = re.compile("table|chance|begins|ends")
STUDY = ["study", "questions.json", "--model", "adapter", "--json"]


def test_a_document_of_every_task_is_stored():
    tasks = {"qa", "masked_word", "tagging", "classification", "next_word", "comparison"}
    assert {read(STORED / name)["task"] for name in DOCUMENTS} == tasks


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_stored_document_opens_whole_and_saves_whole(name, tmp_path):
    stored, document = read(STORED / name), visbert.load(STORED / name)
    assert holds_all_of(document.to_dict(), stored)
    document.save(tmp_path / "again.json")
    assert holds_all_of(read(tmp_path / "again.json"), stored)


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_stored_page_opens_whole(release, tmp_path):
    page = tmp_path / "page.html"
    page.write_bytes(gzip.decompress((release / "saved/page.html.gz").read_bytes()))
    assert holds_all_of(visbert.load(page).to_dict(), read(release / "saved/qa.json"))


@pytest.mark.parametrize("release", [SECOND, THIRD], ids=lambda release: release.name)
def test_the_viewers_download_opens_whole(release):
    stored = read(release / "saved/view.json")
    # The viewer adds its view, and writes the optional fields even while they are empty.
    stored = {key: value for key, value in stored.items() if value and key != "view"}
    for layer in stored["layers"]:
        if not layer["evidence"]:
            del layer["evidence"]
    assert holds_all_of(visbert.load(release / "saved/view.json").to_dict(), stored)


@pytest.mark.slow
@pytest.mark.parametrize("held", [THIRD], indirect=True)
def test_an_adapter_that_was_trained_on_squad_keeps_its_base_and_its_results(held):
    stored = visbert.load("saved/squad-adapter.json")
    found = visbert.analyze(QUESTION, CONTEXT, "Mira", model="squad-adapter")
    assert found.revision == stored.revision
    assert found.answer[:3] == stored.answer[:3]
    assert found.answer.probability == pytest.approx(stored.answer.probability, abs=1e-3)
    assert found.points == pytest.approx(stored.points, abs=0.005)


@pytest.mark.parametrize("held", [THIRD], indirect=True)
def test_a_stored_profile_still_gives_its_models_phases(held, tmp_path):
    shutil.copytree(held / "profiles", tmp_path / "home/visbert/profiles")
    (profile,) = map(read, (held / "profiles").iterdir())
    phases = visbert.analyze(QUESTION, CONTEXT, model="tiny").to_dict()["phases"]
    assert phases["fitted"] and phases["runs"] == profile["phases"]["runs"]


@pytest.mark.parametrize("held", [THIRD], indirect=True)
def test_a_stored_stress_table_is_a_file_of_questions(held):
    with (held / "tables/stress.csv").open(encoding="utf-8-sig", newline="") as file:
        stored = [(row["question"], row["context"]) for row in csv.DictReader(file)]
    table = visbert.evaluate("tables/stress.csv", model="adapter", diagnose=False).to_pandas()
    assert list(zip(table.question, table.context, strict=True)) == stored


@pytest.mark.parametrize("held", [SECOND, THIRD], indirect=True)
@pytest.mark.parametrize("kind", ["csv", "jsonl", "parquet"])
@pytest.mark.usefixtures("with_segment_ids")
def test_a_stored_table_runs_again_with_its_columns_and_its_answers(run, held, kind):
    def rows(name):
        with (held / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    flags = ["--model", "adapter", "--against", "tiny", "--out", "again.csv"]
    assert run("evaluate", f"tables/results.{kind}", *flags)[0] == 0
    for new, old in zip(rows("again.csv"), rows("tables/results.csv"), strict=True):
        assert new.keys() >= old.keys() - {f"phase_{number}_begins" for number in (1, 2, 3, 4)}
        for column in ("id", "question", "answers", "context", "prediction", "change"):
            assert new[column] == old[column]


@pytest.mark.parametrize("held", [SECOND, THIRD], indirect=True)
def test_a_half_done_table_ends_as_a_new_run_does(run, held):
    for name in ("half-done", "new"):
        flags = ["--model", "adapter", "--out", f"tables/{name}.csv"]
        assert run("evaluate", "questions.json", *flags)[0] == 0
    assert (held / "tables/half-done.csv").read_bytes() == (held / "tables/new.csv").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("folder", COLLECTIONS, ids=["format-1", "0.1.0", "d872cad", "6e9ada3"])
def test_a_stored_collection_is_listed_in_its_order_and_published_whole(run, folder, tmp_path):
    assert run("publish", "ada/demo", "--static", "--cache", folder, "--dry-run", tmp_path)[0] == 0
    ids = [entry["id"] for entry in read(folder / "index.json")["entries"]]
    listed = [sample["id"] for sample in read(tmp_path / "site/gallery.json")["samples"]]
    assert [id for id in listed if id in ids] == ids
    for id in ids:
        stored = read(folder / f"{id}.json")
        assert holds_all_of(read(tmp_path / f"site/samples/{id}.json"), stored)


@each_release
def test_a_stored_collection_grows_and_keeps_the_ids_that_its_links_name(run, held):
    before = {path.name for path in (held / "collection").iterdir()}
    flags = ["--model", "adapter", "--cache", "collection", "--limit", 4]
    assert run("precompute", "questions.json", *flags)[0] == 0
    after = {path.name for path in (held / "collection").iterdir()}
    assert after > before and len(after - before) == 1


@pytest.mark.parametrize("held", [FIRST, SECOND], indirect=True)
def test_a_stored_adapter_gives_the_states_that_it_was_trained_on(held):
    """Those of PEFT's own model. The releases served it with segment ids that it had never seen."""
    base = transformers.AutoModelForQuestionAnswering.from_pretrained("tiny")
    inputs = transformers.AutoTokenizer.from_pretrained("tiny")(
        QUESTION, CONTEXT, return_tensors="pt"
    )
    trained = peft.PeftModel.from_pretrained(base, "adapter")(**inputs, output_hidden_states=True)
    expected = pytest.approx(trained.hidden_states[-1][0].detach().numpy(), abs=1e-4)
    assert visbert.hidden_states(QUESTION, CONTEXT, model="adapter")[-1] == expected
    assert visbert.hidden_states(QUESTION, CONTEXT, model="tiny")[-1] != expected


@pytest.mark.slow
@each_release
@pytest.mark.usefixtures("with_segment_ids")
def test_a_half_done_study_starts_over_and_ends_in_the_whole_result(run, held, tmp_path, caplog):
    studies = tmp_path / "home/visbert/studies"
    shutil.copytree(held / "study/half-done", studies)
    status, out, _ = run(*STUDY)
    shutil.rmtree(studies)
    assert (status, out) == run(*STUDY)[:2]
    assert [line.split(":")[0] for line in caplog.messages] == ["Starting over"]

    found, stored = json.loads(out), read(held / "study/result.json")
    assert found.keys() >= stored.keys() - {"signs"}
    for key in ("model", "revision", "count", "right", "wrong", "skipped"):
        assert found[key] == stored[key]
    for part in ("curves", "totals", "auroc", "calibration_error"):
        assert found[part].keys() >= {name for name in stored[part] if not GONE.search(name)}
    # These do not depend on how phases are told, which later releases may improve.
    for part, name in (("totals", "f1"), ("curves", "variance_kept"), ("curves", "answer_leads")):
        for group, estimate in stored[part][name].items():
            if estimate is None:  # a group without questions
                assert found[part][name][group] is None
                continue
            assert found[part][name][group]["count"] == estimate["count"]
            assert found[part][name][group]["mean"] == pytest.approx(estimate["mean"], abs=1e-3)
    for name in ("softmax", "leader"):
        if stored["wrong"]:
            expected = pytest.approx(stored["auroc"][name]["mean"], abs=0.07)
            assert found["auroc"][name]["mean"] == expected
        else:
            assert found["auroc"][name] is None
    errors = (result["calibration_error"]["softmax"] for result in (found, stored))
    assert next(errors) == pytest.approx(next(errors), abs=1e-3)


def test_each_released_starter_keeps_the_text_that_links_point_into():
    today = Gallery()
    for id, released in read(THIRD / "starters.json").items():
        document = json.loads(today.read(id))
        shown = document.get("after", document)
        assert {key: shown[key] for key in released} == released, id


def test_a_reworded_starter_is_listed_in_place_of_the_released_one():
    listed = {sample["id"]: sample["listed"] for sample in Gallery().catalogue()["samples"]}
    assert (listed["squad-everest"], listed["squad-everest-2"]) == (False, True)
