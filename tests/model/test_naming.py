"""The ways to name a model, and what its card says of it."""

import json
import shutil

import pytest

import visbert
from tests.conftest import CONTEXT, QUESTION
from visbert import InputError
from visbert.core.progress import silent
from visbert.gallery import keys
from visbert.model import cards, checkpoints, models
from visbert.ui.jobs import Jobs

BERT, ROBERTA = "google-bert/bert-base-uncased", "deepset/roberta-base-squad2"
TESTED_ON = "model-index:\n- results:\n  - dataset: {type: squad_v2}\n"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("bert-base-uncased", BERT),
        ("https://huggingface.co/bert-base-uncased/tree/main", BERT),
        ("gpt2", "openai-community/gpt2"),
        ("roberta-base", "FacebookAI/roberta-base"),
        (
            "distilbert-base-cased-distilled-squad",
            "distilbert/distilbert-base-cased-distilled-squad",
        ),
        (f" {ROBERTA}\n", ROBERTA),
        (f"https://huggingface.co/{ROBERTA}/", ROBERTA),
        (f"https://huggingface.co/{ROBERTA}/tree/main", ROBERTA),
        (f"https://www.huggingface.co/{ROBERTA}/blob/main/config.json", ROBERTA),
        (f"hf.co/{ROBERTA}?library=transformers#usage", ROBERTA),
    ],
)
def test_an_id_without_an_owner_and_an_address_name_the_same_model(typed, meant):
    assert checkpoints.resolve(typed) == checkpoints.resolve(meant)
    visitors = Jobs([], hub=True).checkpoint(typed)
    assert visitors.source == meant and (visitors.untrusted or visitors.commit)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("sqaud", "no model 'sqaud'"),
        (f"https://example.org/{ROBERTA}", "no model"),
        ("https://huggingface.co/datasets/rajpurkar/squad", "no model"),
        (f"https://huggingface.co/{ROBERTA}/tree/v2", "revision 'v2'"),
    ],
)
def test_what_names_no_model_is_refused_without_asking_the_hub(typed, cause):
    with pytest.raises(InputError, match=cause):
        checkpoints.resolve(typed)


@pytest.mark.parametrize(
    ("card", "config", "expected"),
    [
        ("datasets: squad_v2\nlanguage: en\n", {}, (True, ("en",))),
        ("datasets: [mrqa, rajpurkar/squad_v2]\nlanguage: [sv, no]\n", {}, (True, ("sv", "no"))),
        (TESTED_ON, {}, (True, ())),
        (f"datasets: [squad]\n{TESTED_ON}", {}, (False, ())),
        ("license: mit\n", {"finetuning_task": "squad2"}, (True, ())),
        ("datasets: [{a: 1}]\nmodel-index: 7\nlanguage: {a: 1}\n", {}, (False, ())),
        ("datasets: [squad_v2\n", {}, (False, ())),
    ],
)
def test_a_card_tells_whether_a_model_abstains_and_its_languages(tmp_path, card, config, expected):
    (tmp_path / "README.md").write_text(f"---\n{card}---\nBetter than on squad_v2.\n")
    (tmp_path / "config.json").write_text(json.dumps(config))
    assert cards.read(tmp_path)[:2] == expected


def test_our_own_models_are_english():
    assert {checkpoint.languages for checkpoint in checkpoints.NAMED.values()} == {("en",)}


def test_the_card_decides_and_not_the_name_and_the_user_overrules_it(tiny, tmp_path, run):
    folder = shutil.copytree(tiny, tmp_path / "my-squad2")

    def doubts(**options):
        return visbert.analyze(QUESTION, CONTEXT, model=folder, **options).no_answer is not None

    assert doubts()  # with no card, the name is all there is
    (folder / "README.md").write_text("---\ndatasets: squad\n---\n")
    assert (doubts(), doubts(abstains=True)) == (False, True)
    (folder / "README.md").write_text("---\ndatasets: squad_v2\n---\n")
    assert (doubts(), doubts(abstains=False)) == (True, False)
    said = run("ask", QUESTION, CONTEXT, "--model", folder, "--no-abstains", "--json")[1]
    assert json.loads(said)["no_answer"] is None
    given = {"question": "Who?", "context": "Bo", "answer": "", "model": tiny, "abstains": True}
    jobs = Jobs([checkpoints.resolve(tiny)], hub=False)
    assert jobs.prepare({"job": "analyze", "input": given})(silent)["no_answer"] is not None


def test_the_users_word_loads_no_second_copy(tiny):
    told = models.get(checkpoints.resolve(tiny, abstains=True))
    assert told.load() is models.get(checkpoints.resolve(tiny)).load()


def test_a_cache_key_changes_with_whether_the_model_abstains(tiny, tmp_path):
    def key(model, **options):
        return keys.method(checkpoints.resolve(model, **options))

    assert key("squad") == key("squad", abstains=True) != key("squad", abstains=False)
    folder = shutil.copytree(tiny, tmp_path / "my-squad2")
    by_its_name = key(folder)
    (folder / "README.md").write_text("---\ndatasets: squad\n---\n")
    assert key(folder) != by_its_name == key(folder, abstains=True)
