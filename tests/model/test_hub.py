"""Fetching models from a Hub that refuses or stalls, onto a disk that is full or read-only."""

import json
import shutil
import threading
from pathlib import Path

import peft
import pytest
from huggingface_hub import constants

import visbert
from tests import tiny as tiny_models
from tests.mock_hub import COMMIT
from visbert import InputError
from visbert.core.progress import silent
from visbert.model import checkpoints, models, storage, turns
from visbert.model.hub import settle, weights
from visbert.ui.jobs import Jobs

pytestmark = pytest.mark.slow

CARD = b"---\nlanguage: de\ndatasets: [rajpurkar/squad_v2]\n---\n"


@pytest.fixture
def offer(hub, tiny, monkeypatch):
    """Put a tiny model on the Hub, with these files changed. None leaves one out."""
    monkeypatch.setattr(models, "_others", type(models._others)())

    def offer(name, changes=None, folder=tiny):
        files = {path.name: path.read_bytes() for path in Path(folder).iterdir()} | (changes or {})
        hub.files |= {f"{name}/{file}": data for file, data in files.items() if data is not None}
        return name

    return offer


def visit(name):
    """A visitor's work."""
    given = {"question": "Who?", "context": "Bo", "answer": "", "model": name}
    return Jobs([], hub=True).prepare({"job": "analyze", "input": given})


def fetch(name, **options):
    return weights(settle(checkpoints.on_hub(name, **options))[0])


def test_a_visitors_model_is_vetted_before_its_weights_are_fetched(hub, offer, tiny, monkeypatch):
    monkeypatch.setattr("visbert.model.hub.MAX_UNTRUSTED_BYTES", 1_000_000)
    remote = json.loads(Path(tiny, "config.json").read_text()) | {"auto_map": {"AutoModel": "a.B"}}
    cases = {
        offer("ada/gated"): "is gated",
        offer("ada/large", {"model.safetensors": bytes(2_000_000)}): "too large",
        offer("ada/old", {"model.safetensors": None, "pytorch_model.bin": b"x"}): "safetensors",
        offer("ada/coded", {"config.json": json.dumps(remote).encode()}): "remote code",
        "ada/unknown": "no model ada/unknown",
    }
    for name, cause in cases.items():
        with pytest.raises(InputError, match=cause):
            visit(name)(silent)
    assert visit(offer("ada/sound"))(silent)["answer"]["text"] == "Bo"
    assert [name for name in hub.fetched if not name.endswith(".json")] == ["model.safetensors"]


def test_the_card_is_read_from_the_hub_and_again_without_it(hub, offer):
    named = checkpoints.resolve(offer("ada/plain", {"README.md": CARD}))
    folder = fetch("ada/plain")
    hub.refuse = (503, "")
    known = models.Model(named).checkpoint
    assert (known.abstains, known.languages, known.commit) == (True, ("de",), COMMIT)
    assert weights(known) == folder


def test_a_loaded_model_is_known_by_the_card_of_its_name(offer):
    network, tokenizer = tiny_models.build()
    network.config.name_or_path = offer("ada/loaded", {"README.md": CARD})
    assert visbert.analyze("Who?", "Bo", model=(network, tokenizer)).no_answer is not None


@pytest.mark.parametrize("status", [400, 403, 429, 500])
def test_a_refusal_is_not_blamed_on_the_connection(hub, status):
    hub.refuse = (status, "")
    with pytest.raises(InputError, match=rf"the Hub refused \(HTTP {status}\)") as refusal:
        fetch("ada/tiny")
    assert "connection" not in str(refusal.value)


@pytest.mark.parametrize("stalls", ["GET /api/", "HEAD .*safetensors", "GET .*safetensors"])
def test_a_silent_hub_is_given_up_whatever_the_environment_allows(hub, offer, monkeypatch, stalls):
    for name in ("HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"):
        monkeypatch.setattr(constants, name, 10**9)
    monkeypatch.setenv("VISBERT_HUB_TIMEOUT", "1")
    hub.stalls = stalls
    with pytest.raises(InputError, match="the Hub was silent"):
        fetch(offer("ada/slow"))
    assert "visbert-hub" not in [thread.name for thread in threading.enumerate()]
    hub.stalls = None
    monkeypatch.delenv("VISBERT_HUB_TIMEOUT")
    assert (fetch("ada/slow") / "model.safetensors").exists()


@pytest.mark.parametrize("stalls", ["GET /api/models/ada/stuck", "GET /ada/stuck.*safetensors"])
def test_a_stalled_hub_holds_up_nobody_else_and_cancel_ends_the_wait(hub, offer, stalls):
    line, hub.stalls = turns.WorkQueue(5), stalls
    stuck = line.join(visit(offer("ada/stuck")))
    assert hub.stalled.wait(60)
    assert line.join(visit(offer("ada/quick"))).result.result(60)["model"] == "ada/quick"
    line.abandon(stuck)
    assert isinstance(stuck.result.exception(60), turns.Abandoned)


def test_a_cache_that_cannot_be_written_is_still_read_and_the_rest_goes_elsewhere(hub, offer):
    preloaded, usual = fetch(offer("ada/preloaded")), Path(constants.HF_HUB_CACHE)
    (fetch(offer("ada/half")) / "model.safetensors").unlink()
    # File modes do not stop root, but a file in the way stops everyone.
    shutil.rmtree(usual / ".locks")
    for blocked in (usual / ".locks", Path(constants.HF_ASSETS_CACHE)):
        blocked.touch()
    assert fetch("ada/preloaded") == preloaded
    for name in ("ada/half", offer("ada/later")):
        assert not fetch(name).is_relative_to(usual)
        assert visbert.analyze("Who?", "Bo", model=name).answer.text == "Bo"


def test_visitors_models_leave_the_disk_longest_unused_first_and_the_owners_stay(
    offer, tiny, monkeypatch
):
    size = sum(path.stat().st_size for path in Path(tiny).iterdir())
    monkeypatch.setattr(storage, "MAX_VISITORS_BYTES", 2.5 * size)
    owners = fetch(offer("ada/owners"))
    assert fetch("ada/owners", untrusted=True) == owners
    folders = {name: fetch(offer(f"ada/{name}"), untrusted=True) for name in "abac"}
    assert {name for name, folder in folders.items() if folder.exists()} == {"a", "c"}
    assert (owners / "model.safetensors").exists()
    assert list(Path(constants.HF_HUB_CACHE).glob("models--*")) == [owners.parents[1]]


def test_a_visitors_adapter_that_left_the_disk_is_fetched_again(offer, tmp_path):
    network, _ = tiny_models.build()
    adapted = peft.get_peft_model(network, peft.LoraConfig(task_type="QUESTION_ANS"))
    adapted.peft_config["default"].base_model_name_or_path = offer("ada/base", {"README.md": CARD})
    adapted.save_pretrained(tmp_path / "lora", save_embedding_layers=False)
    model = models.get(checkpoints.on_hub(offer("ada/lora", {}, tmp_path / "lora"), untrusted=True))
    assert (model.checkpoint.abstains, model.checkpoint.languages) == (False, ("de",))
    shutil.rmtree(constants.HF_ASSETS_CACHE)
    assert model.load() is not None and model.task == "qa"
