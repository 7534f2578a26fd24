import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import peft
import pytest
import torch
from safetensors.torch import load_file

import visbert
from tests import tiny as tiny_models
from tests.conftest import CONTEXT, QUESTION
from visbert import datasets
from visbert.model import cards, checkpoints, models
from visbert.training import curriculum
from visbert.training.finetune import Training


@pytest.fixture
def train(run, tiny, squad_file, tmp_path):
    def train(name, *flags, file=squad_file, model=tiny):
        flags = ["--steps", 40, "--batch-size", 2, "--learning-rate", 0.01, *flags]
        return run("finetune", file, "--model", model, "--out", tmp_path / name, *flags)[
            0
        ], tmp_path / name

    return train


def exact(file, model):
    return visbert.evaluate(file, str(model), diagnose=False).to_dict()["exact_match"]


def test_an_adapter_learns_its_file(train, tiny, squad_file):
    assert exact(squad_file, tiny) < exact(squad_file, train("adapter")[1]) == 100


def test_training_and_serving_give_the_same_logits(tiny, squad_file, tmp_path):
    recipe = curriculum.Recipe(steps=8, batch_size=2, learning_rate=0.01)
    training = Training(checkpoints.resolve(tiny), datasets.read(squad_file).samples, recipe)
    training.run(tmp_path / "adapter")
    example = training.curriculum.round(0)[0][0]
    trained = models.logits_of(training.forward([example]))[0]
    served = models.get(checkpoints.resolve(str(tmp_path / "adapter")))
    assert served.encoder.uses_segments
    assert torch.allclose(served.run(example.window).logits, trained, atol=1e-4)


def test_anyone_elses_adapter_gives_the_states_of_its_own_peft_model(tiny, tmp_path):
    network, tokenizer = tiny_models.build()
    network.name_or_path = tiny
    config = peft.LoraConfig(task_type="QUESTION_ANS", init_lora_weights=False)
    theirs = peft.get_peft_model(network, config).eval()
    theirs.save_pretrained(tmp_path)
    output = theirs(**tokenizer(QUESTION, CONTEXT, return_tensors="pt"), output_hidden_states=True)
    expected = pytest.approx(output.hidden_states[-1][0].detach().numpy(), abs=1e-4)
    assert visbert.hidden_states(QUESTION, CONTEXT, model=str(tmp_path))[-1] == expected
    assert (
        visbert.hidden_states(QUESTION, CONTEXT, model=theirs, tokenizer=tokenizer)[-1] == expected
    )


def test_the_card_names_the_base_its_licence_and_that_it_abstains(train, tmp_path):
    base = Path(tiny_models.save(tmp_path / "base"))
    (base / "README.md").write_text("---\nlicense: mit\ndatasets: [squad_v2]\n---\n")
    adapter = train("adapter", "--steps", 1, model=base)[1]
    assert cards.read(adapter) == (True, (), "mit")
    assert "A LoRA adapter for `base`" in (adapter / "README.md").read_text()
    assert visbert.analyze(QUESTION, CONTEXT, model=str(adapter)).no_answer is not None


def test_unanswerable_questions_teach_it_to_abstain(train, tmp_path):
    rows = [
        {"question": QUESTION, "context": CONTEXT, "answers": ["Mira"]},
        {"question": "Where is the garden?", "context": CONTEXT, "answers": []},
    ]
    (tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, rows)))
    adapter = train("adapter", file=tmp_path / "q.jsonl")[1]
    found = visbert.evaluate(rows, str(adapter), diagnose=False)
    assert [row.prediction for row in found.rows] == ["Mira", ""]


def test_a_folder_with_other_work_is_left_alone(train, tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/README.md").write_text("Mine")
    assert train("notes")[0] == 2
    assert (tmp_path / "notes/README.md").read_text() == "Mine"


def test_a_killed_run_resumes_to_the_same_weights(train, monkeypatch):
    whole = train("whole")[1]
    draw, asked = curriculum.Curriculum.round, []

    def killed_once(self, step):
        asked.append(step)
        if len(asked) == 3:
            raise KeyboardInterrupt
        return draw(self, step)

    monkeypatch.setattr(curriculum.Curriculum, "round", killed_once)
    assert train("resumed")[0] == 130
    assert train("resumed", "--seed", 1)[0] == 2
    resumed = train("resumed")[1]
    assert asked == [0, 8, 16, 16, 24, 32]
    name = "adapter_model.safetensors"
    assert (resumed / name).read_bytes() == (whole / name).read_bytes()


def test_training_can_be_kept_to_a_range_of_layers(train):
    names = load_file(
        train("top", "--layers", "3-4", "--steps", 1)[1] / "adapter_model.safetensors"
    )
    assert {name.split(".layer.")[1][0] for name in names if ".layer." in name} == {"2", "3"}


def test_an_adapter_is_merged_and_never_leaks_into_its_base(train, tiny):
    adapter = str(train("adapter")[1])
    network = models.get(checkpoints.resolve(adapter)).load()
    assert not [name for name, _ in network.named_modules() if "lora" in name]

    def ask(job):
        number, model = job  # trailing spaces change nothing but get past the memo
        return visbert.analyze(QUESTION + " " * number, CONTEXT, model=model).answer

    alone = [ask((0, tiny)), ask((0, adapter))]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(ask, enumerate([tiny, adapter] * 10, 1)))
    assert alone[0] != alone[1] and together == alone * 10


def test_training_goes_on_from_an_adapter_of_the_same_shape(train):
    first, name = train("first", "--steps", 4)[1], "adapter_model.safetensors"
    still = train("still", "--start", first, "--steps", 1, "--learning-rate", 0, "--seed", 1)[1]
    assert (still / name).read_bytes() == (first / name).read_bytes()
    assert train("wider", "--start", first, "--rank", 4)[0] == 2
