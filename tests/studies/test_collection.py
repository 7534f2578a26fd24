"""`visbert precompute` keeps a collection in step with its file."""

import json
import shutil

import pytest

from visbert.gallery import Gallery
from visbert.gallery.cache import Cache
from visbert.hosting import space

ROWS = [f"who won race {n}?,mira won {n}.,mira,level {n % 2}" for n in range(6)]


@pytest.fixture
def precompute(run, tiny, tmp_path, monkeypatch):
    shutil.copytree(tiny, tmp_path / "my-qa")
    monkeypatch.chdir(tmp_path)

    def precompute(rows, *flags, file="mine.csv"):
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text("\n".join(["question,context,answer,level", *rows]))
        status, out, err = run("precompute", file, "--model", "my-qa", "--cache", "c", *flags)
        assert status == 0, err
        return out

    return precompute


@pytest.fixture
def gallery(tmp_path):
    return lambda: Gallery(tmp_path / "c", built_in=tmp_path / "none")


def asked(gallery):
    """The questions of the tab, which are those of its table."""
    [table] = gallery().tables.values()
    listed = [entry.question for entry in gallery().entries]
    assert sorted(listed) == sorted(row.question for row in table.samples)
    return listed


def questions(rows):
    return [row.split(",")[0] for row in rows]


def test_a_deleted_or_reworded_row_leaves_and_the_others_keep_their_samples(precompute, gallery):
    precompute(ROWS)
    before = {entry.question: entry.id for entry in gallery().entries}
    edited = [*ROWS[1:5], ROWS[5].replace("who won", "who took")]
    out = precompute(edited)
    assert "1 samples computed, 4 already current" in out and "Removed 2" in out
    assert asked(gallery) == questions(edited)
    assert [entry.id for entry in gallery().entries[:4]] == [
        before[q] for q in questions(ROWS[1:5])
    ]
    [table] = gallery().tables.values()
    assert [row.id for row in table.samples] == list("12345")
    assert "0 samples computed" in precompute(edited)


@pytest.mark.parametrize("history", ["index lost", "file moved"])
def test_a_file_is_known_by_its_questions_if_not_by_its_place(
    precompute, gallery, tmp_path, history
):
    precompute(ROWS, file="old/mine.csv")
    (tmp_path / ("c/index.json" if history == "index lost" else "old/mine.csv")).unlink()
    precompute(ROWS[1:])
    assert asked(gallery) == questions(ROWS[1:])


def test_a_lower_limit_removes_nothing(precompute, gallery):
    precompute(ROWS)
    assert "Removed" not in precompute(ROWS, "--limit", 2)
    assert asked(gallery) == questions(ROWS)


def test_two_files_of_one_name_keep_each_others_samples(precompute, gallery):
    precompute(ROWS[:4], file="a/mine.csv")
    precompute([*ROWS[:3], ROWS[5]], file="b/mine.csv")
    precompute([ROWS[4]], file="b/mine.csv")
    assert sorted(asked(gallery)) == questions(ROWS[:5])


def test_the_table_has_evaluates_scores_the_users_columns_and_what_was_skipped(
    precompute, gallery, run
):
    precompute([*ROWS, ",no question,,", f"{'who ' * 300},mira won.,mira,"])
    [table] = gallery().tables.values()
    printed = json.loads(run("evaluate", "mine.csv", "--model", "my-qa", "--json")[1])
    scores = [printed["f1"], *printed["f1_interval"]]
    assert list(table.summary.f1) == pytest.approx(scores, abs=0.005)
    assert [row.extra for row in table.samples[:2]] == [{"level": "level 0"}, {"level": "level 1"}]
    assert [(record.where, record.reason[:22]) for record in table.skipped] == [
        ("line 8", "its question is blank"),
        ("id 8", "The question has 300 t"),
    ]


def test_a_picture_abstains_only_where_its_row_may(precompute, gallery):
    precompute(ROWS[:2], "--abstains")
    [table] = gallery().tables.values()
    for row in table.samples:
        picture = json.loads(gallery().read(row.sample))
        assert (picture["no_answer"], picture["abstained"]) == (None, False)
        assert picture["verdict"] == row.result.verdict
        assert picture["answer"]["text"] == row.result.prediction


def test_its_model_is_found_from_any_folder_until_it_is_gone(
    precompute, gallery, tmp_path, monkeypatch, caplog
):
    precompute(ROWS[:1], "--abstains")
    monkeypatch.chdir(tmp_path / "c")
    [model] = gallery().models()
    assert (model.name, model.source, model.abstains_override) == (
        "my-qa",
        str(tmp_path / "my-qa"),
        True,
    )
    shutil.rmtree(tmp_path / "my-qa")
    assert gallery().models() == [] and "my-qa is not offered" in caplog.text


@pytest.mark.slow
def test_it_is_published_with_its_table_and_without_this_machines_paths(precompute, tmp_path):
    precompute(ROWS[:2])
    files = space.app_files(tmp_path / "c")
    for name, content in files.items():
        if name.startswith("cache/collection/"):
            assert str(tmp_path).encode() not in content
            (path := tmp_path / "space" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    published = Gallery(built_in=tmp_path / "space/cache")
    assert [len(table.samples) for table in published.tables.values()] == [2]
    assert published.models() == []  # a folder's name is never taken for a Hub id


def test_a_damaged_table_costs_no_sample(precompute, gallery, tmp_path, caplog):
    precompute(ROWS[:2])
    index = tmp_path / "c/index.json"
    index.write_text(json.dumps(json.loads(index.read_text()) | {"files": [{"tab": 1}]}))
    assert (len(gallery().entries), gallery().tables) == (2, {})
    assert "damaged tables" in caplog.text
    assert "0 samples computed" in precompute(ROWS[:2])
    assert len(Cache(tmp_path / "c").origins()) == 1
