"""The files that a model is exported to, and the models that are refused."""

import hashlib
import json

import numpy as np
import pytest
import torch

import visbert
from benchmarks.bridge import engine_in, input_of, windows_of
from benchmarks.parity import agreement, figures
from benchmarks.servers import python
from precompute import starters
from tests import tiny as tiny_models
from tests.engine.conftest import eight_bit
from tests.engine.texts import AWKWARD
from visbert import gallery
from visbert.core.errors import ModelError
from visbert.core.sample import Sample
from visbert.hosting import engine
from visbert.model import checkpoints, models


def test_the_manifest_lists_every_file_with_its_size_and_hash(exported):
    manifest = json.loads((exported / engine.MANIFEST).read_bytes())
    files = {p.name: p.read_bytes() for p in exported.iterdir() if p.name != engine.MANIFEST}
    assert {(f["name"], f["bytes"], f["sha256"]) for f in manifest["files"]} == {
        (name, len(data), hashlib.sha256(data).hexdigest()) for name, data in files.items()
    }
    assert manifest["bytes"] == sum(map(len, files.values()))
    sizes = [len(data) for name, data in files.items() if name.startswith("weights")]
    assert len(sizes) > 2 and max(sizes) <= 20_000


def test_a_second_export_is_the_same_so_that_nobody_downloads_again(tiny, tmp_path):
    script = "import sys, pathlib, visbert.hosting.engine as e, visbert.model.checkpoints as c; "
    script += "e.export(c.resolve(sys.argv[1]), pathlib.Path(sys.argv[2]))"
    python("-c", script, tiny, tmp_path / "first")
    second = engine.export(checkpoints.resolve(tiny), tmp_path / "second")
    assert json.loads((tmp_path / "first" / engine.MANIFEST).read_bytes()) == second


def test_no_file_names_a_folder_of_the_publisher(exported, tiny):
    for path in exported.iterdir():
        assert not any(name in path.read_bytes() for name in (tiny.encode(), b"site-packages"))


def test_a_weight_is_off_by_half_a_step_of_its_own_block_at_most():
    sizes = np.array([[0], [1e-4], [1], [300]])
    matrix = (np.random.default_rng(0).uniform(-1, 1, (4, 32)) * sizes).astype(np.float32)
    errors = np.abs(eight_bit(torch.from_numpy(matrix)).numpy() - matrix)
    assert (errors <= sizes / 252).all()


def with_a_new_word():
    tokenizer = tiny_models.wordpiece()
    tokenizer.add_tokens(["visbert"])
    return tokenizer


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"kind": "roberta"}, "of the type roberta"),
        ({"is_decoder": True}, "a decoder"),
        ({"head": "MaskedLM"}, "no trained question-answering head"),
        ({"tokenizer": tiny_models.bytelevel()}, "not BERT's WordPiece"),
        ({"tokenizer": with_a_new_word()}, "added words"),
    ],
)
def test_another_kind_of_model_is_refused_with_the_cause(tmp_path, options, cause):
    checkpoint = checkpoints.resolve(tiny_models.save(tmp_path / "model", **options))
    with pytest.raises(ModelError, match=f"cannot run in a browser: .*{cause}.*Use squad"):
        engine.export(checkpoint, tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_a_large_model_is_refused_and_the_base_ones_are_not():
    with pytest.raises(ModelError, match="335 million weights"):
        engine.check(checkpoints.resolve("hotpot"))
    engine.check(checkpoints.resolve("babi"))


def test_without_its_extra_the_export_says_what_to_install(tiny, monkeypatch):
    monkeypatch.setattr(engine, "find_spec", lambda name: None)
    with pytest.raises(ModelError, match="pip install onnx"):
        engine.check(checkpoints.resolve(tiny))


def test_the_real_model_agrees_with_python_on_a_few_questions(tmp_path):
    squad = checkpoints.resolve("squad")
    manifest = engine.export(squad, tmp_path)
    assert max(file["bytes"] for file in manifest["files"]) <= 25_000_000
    samples = [job.sample for job in starters.jobs() if job.collection == "squad"][:3]
    samples.append(Sample("Who won the race?", AWKWARD["emoji"] + AWKWARD["accents"]))
    with engine_in(tmp_path) as call:
        marked = call("run", {"job": "analyze", "input": input_of(samples[0])})["layers"]
        cached = visbert.load(gallery.STARTERS / "squad-ship.json").layers
        pairs = zip(marked, cached, strict=True)
        alike = [
            [e["text"] for e in a["evidence"]] == [e.text for e in b.evidence] for a, b in pairs
        ]
        assert sum(alike) >= 10
        found = [agreement(call, squad, sample) for sample in samples]
        for text in AWKWARD.values():
            sample = Sample(text, text)
            assert call("windows", input_of(sample)) == windows_of(
                models.get(squad).encoder, sample
            )
    assert [figure for figure in figures(found) if not figure.holds] == []
