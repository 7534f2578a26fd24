"""`visbert finetune` on tiny models: the adapter, the run, and the folder that it writes."""

import errno
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import peft
import pytest
import torch
import transformers
from safetensors.torch import load_file
from tokenizers.processors import TemplateProcessing

import visbert
from tests import tiny as tiny_models
from tests.conftest import CONTEXT, QUESTION
from visbert import datasets
from visbert.model import cards, checkpoints, models
from visbert.training import curriculum, folder
from visbert.training.finetune import Training

pytestmark = pytest.mark.slow


def exact(file, model):
    return visbert.evaluate(file, str(model), diagnose=False).to_dict()["exact_match"]


def test_an_adapter_learns_its_file(train, tiny, squad_file):
    assert exact(squad_file, tiny) < exact(squad_file, train("adapter").out) == 100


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
    adapter = train("adapter", "--steps", 1, model=base).out
    assert cards.read(adapter) == (True, (), "mit")
    assert "A LoRA adapter for `base`" in (adapter / "README.md").read_text()
    assert visbert.analyze(QUESTION, CONTEXT, model=str(adapter)).no_answer is not None


def test_unanswerable_questions_teach_it_to_abstain(train, tmp_path):
    rows = [
        {"question": QUESTION, "context": CONTEXT, "answers": ["Mira"]},
        {"question": "Where is the garden?", "context": CONTEXT, "answers": []},
    ]
    (tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, rows)))
    adapter = train("adapter", file=tmp_path / "q.jsonl").out
    found = visbert.evaluate(rows, str(adapter), diagnose=False)
    assert [row.prediction for row in found.rows] == ["Mira", ""]


def test_a_folder_with_other_work_is_left_alone(train, tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/README.md").write_text("Mine")
    assert train("notes").status == 2
    assert (tmp_path / "notes/README.md").read_text() == "Mine"


def kill_at(monkeypatch, round):
    """Stop the next run as it begins this round. Returns the steps at which rounds begin."""
    draw = curriculum.Curriculum.round
    asked = []

    def killed_once(self, step, rehearsal):
        asked.append(step)
        if len(asked) == round:
            raise KeyboardInterrupt
        return draw(self, step, rehearsal)

    monkeypatch.setattr(curriculum.Curriculum, "round", killed_once)
    return asked


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_killed_run_resumes_to_the_same_adapter_and_report(train, rooms, monkeypatch):
    whole = train("whole", "--abstains", file=rooms)
    asked = kill_at(monkeypatch, round=3)
    assert train("resumed", "--abstains", file=rooms).status == 130
    assert train("resumed", "--abstains", "--seed", 1, file=rooms).status == 2
    resumed = train("resumed", "--abstains", file=rooms)
    assert asked == [0, 8, 16, 16, 24, 32]
    assert contents(resumed.out) == contents(whole.out)


@pytest.mark.parametrize("changed", ["base", "start"])
def test_a_run_does_not_resume_on_changed_weights(train, tmp_path, monkeypatch, changed):
    base = tiny_models.save(tmp_path / "base")
    start = train("start", "--steps", 1, model=base).out
    kill_at(monkeypatch, round=2)
    flags = ["--start", start, "--steps", 9]
    assert train("run", *flags, model=base).status == 130
    if changed == "base":
        tiny_models.save(base, seed=1)
    else:
        train("start", "--steps", 2, "--overwrite", model=base)
    assert "--overwrite" in train("run", *flags, model=base).err
    assert train("run", *flags, "--overwrite", model=base).status == 0


def test_a_finished_adapter_is_replaced_only_when_asked_and_never_as_an_input(train, rooms):
    out = train("mine", "--steps", 1, file=rooms).out
    first = contents(out)
    assert train("mine", "--steps", 2).status == 2
    assert train("mine", "--overwrite", "--start", out).status == 2
    assert train("mine", "--overwrite", "--validate", out / "held-out.jsonl").status == 2
    assert contents(out) == first
    assert train("mine", "--steps", 2, "--overwrite").status == 0
    assert contents(out).keys() == first.keys() - {"held-out.jsonl"}
    assert contents(out)[folder.WEIGHTS] != first[folder.WEIGHTS]


def test_a_users_own_checkpoint_stays_and_a_damaged_state_starts_over(train, tmp_path):
    (tmp_path / "mine").mkdir()
    for name in ("checkpoint.pt", folder.UNFINISHED):
        (tmp_path / "mine" / name).write_text("Mine")
    assert train("mine", "--steps", 1).status == 0
    assert (tmp_path / "mine/checkpoint.pt").read_text() == "Mine"


def test_a_disk_without_room_is_refused_before_the_first_step(train, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10_000))
    asked = kill_at(monkeypatch, round=1)
    assert "Make room" in train("mine").err and not asked


def test_a_disk_that_fills_up_loses_neither_the_old_adapter_nor_the_run(train, monkeypatch):
    old = contents(train("mine", "--steps", 1).out)
    write = Path.write_bytes

    def full_at_the_card(path, content):
        if content.startswith(b"---"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", full_at_the_card)
        failed = train("mine", "--steps", 2, "--overwrite")
    assert failed.status == 2 and contents(failed.out).items() > old.items()
    asked = kill_at(monkeypatch, round=1)
    assert train("mine", "--steps", 2, "--overwrite").status == 0 and not asked


def test_a_loss_that_is_not_finite_saves_nothing(train, tmp_path):
    network, tokenizer = tiny_models.build()
    network.get_input_embeddings().weight.data[tokenizer.vocab["sold"]] = torch.nan
    network.save_pretrained(tmp_path / "base")
    tokenizer.save_pretrained(tmp_path / "base")
    failed = train("mine", model=tmp_path / "base")
    assert failed.status == 2 and "not finite" in failed.err and not failed.out.exists()


def test_a_model_that_ends_with_cls_learns_to_abstain_there(train, tmp_path):
    tokenizer = tiny_models.wordpiece()
    tokenizer.backend_tokenizer.post_processor = TemplateProcessing(
        single="$A [SEP] [CLS]",
        pair="$A [SEP] $B:1 [SEP]:1 [CLS]:1",
        special_tokens=[("[CLS]", 2), ("[SEP]", 3)],
    )
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer.backend_tokenizer, cls_token="[CLS]", padding_side="left"
    )
    base = tiny_models.save(tmp_path / "base", tokenizer=tokenizer)
    rows = [
        {"question": QUESTION, "context": CONTEXT, "answers": ["Mira"]},
        {"question": "Where is the garden?", "context": CONTEXT, "answers": []},
    ]
    (tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, rows)))
    adapter = train("adapter", "--steps", 80, file=tmp_path / "q.jsonl", model=base).out
    network = merged(base, adapter)
    output = network(**tokenizer(CONTEXT, rows[1]["question"], return_tensors="pt"))
    assert output.start_logits.argmax() == output.start_logits.shape[1] - 1


def test_training_can_be_kept_to_a_range_of_layers(train):
    names = load_file(
        train("top", "--layers", "3-4", "--steps", 1).out / "adapter_model.safetensors"
    )
    assert {name.split(".layer.")[1][0] for name in names if ".layer." in name} == {"2", "3"}


def test_an_adapter_is_merged_and_never_leaks_into_its_base(train, tiny):
    adapter = str(train("adapter").out)
    network = models.get(checkpoints.resolve(adapter)).load()
    assert not [name for name, _ in network.named_modules() if "lora" in name]

    def ask(job):
        number, model = job  # trailing spaces change nothing but get past the memo
        return visbert.analyze(QUESTION + " " * number, CONTEXT, model=model).answer

    alone = [ask((0, tiny)), ask((0, adapter))]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(ask, enumerate([tiny, adapter] * 10, 1)))
    assert alone[0] != alone[1] and together == alone * 10


def merged(base, adapter):
    """The model as plain transformers and PEFT load it."""
    network = transformers.AutoModelForQuestionAnswering.from_pretrained(base)
    return peft.PeftModel.from_pretrained(network, adapter).merge_and_unload().eval()


def assert_same_weights(first, second):
    torch.testing.assert_close(first.state_dict(), second.state_dict(), atol=1e-6, rtol=0)


def test_training_goes_on_from_an_adapter_of_the_same_shape(train):
    first = train("first", "--steps", 4).out
    still = train("still", "--start", first, "--steps", 1, "--learning-rate", 0, "--seed", 1).out
    assert contents(still)[folder.WEIGHTS] == contents(first)[folder.WEIGHTS]
    assert train("wider", "--start", first, "--rank", 4).status == 2


def test_an_adapter_trained_on_from_one_that_abstains_still_does(train):
    first = train("first", "--steps", 1, "--abstains").out
    assert cards.read(train("second", "--start", first, "--steps", 1).out).abstains


def test_an_adapter_on_an_adapter_is_one_that_needs_only_the_plain_model(train, tiny, tmp_path):
    first = train("first", "--steps", 4, "--layers", "1-3").out
    flags = ["--steps", 4, "--rank", 3, "--layers", "3-4"]
    second = train("second", *flags, model=first).out
    before = merged(tiny, first)
    shutil.rmtree(first)

    # The same run on a folder with the first adapter merged in is the reference.
    before.save_pretrained(tmp_path / "merged")
    tiny_models.wordpiece().save_pretrained(tmp_path / "merged")
    reference = train("reference", *flags, model=tmp_path / "merged").out
    after = merged(tiny, second)
    assert checkpoints.base_of(second) == tiny
    assert_same_weights(after, merged(tmp_path / "merged", reference))
    assert_same_weights(after.bert.encoder.layer[:2], before.bert.encoder.layer[:2])
    assert not after.qa_outputs.weight.equal(before.qa_outputs.weight)


@pytest.mark.parametrize("trained_on", ["plain", "adapted"])
def test_start_keeps_its_own_base_whatever_adapter_the_model_has_now(train, tiny, trained_on):
    base = tiny if trained_on == "plain" else train("base", "--steps", 4).out
    flags = ["--rank", 3, "--layers", "2-3"]
    start = train("start", *flags, "--steps", 4, "--seed", 1, model=base).out
    newer = train("newer", "--steps", 4, "--seed", 2).out
    flags += ["--start", start, "--steps", 1, "--learning-rate", 0]
    for name, model in {"named": newer, "unnamed": None}.items():
        assert_same_weights(merged(tiny, train(name, *flags, model=model).out), merged(tiny, start))


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({"use_rslora": True, "rank_pattern": {"query": 2}, "alpha_pattern": {"value": 5}}, 0),
        ({"use_dora": True}, 2),
    ],
)
def test_anyone_elses_lora_is_a_base_as_it_is_served(train, tiny, tmp_path, options, status):
    network, _ = tiny_models.build()
    network.name_or_path = tiny
    config = peft.LoraConfig(task_type="QUESTION_ANS", init_lora_weights=False, **options)
    peft.get_peft_model(network, config).save_pretrained(tmp_path / "theirs")
    ours = train("ours", "--steps", 1, "--learning-rate", 0, model=tmp_path / "theirs")
    assert ours.status == status
    if status == 0:
        expected = visbert.hidden_states(QUESTION, CONTEXT, model=tmp_path / "theirs")
        found = visbert.hidden_states(QUESTION, CONTEXT, model=ours.out)
        assert found == pytest.approx(expected, abs=1e-4)


def test_rehearsal_keeps_the_odds_of_no_answer_on_unseen_near_misses(train, tiny, rooms):
    def log_odds(model):
        asked = [("Who race?", f"In room {n}, Mira won the race.") for n in range(100, 105)]
        found = [visbert.analyze(*pair, model=model, abstains=True).no_answer for pair in asked]
        return torch.tensor(found).logit(eps=1e-6)

    flags = ["--validate", "none", "--batch-size", 4]
    rehearsed = train("rehearsed", "--abstains", *flags, file=rooms).out
    plain = train("plain", "--no-abstains", *flags, file=rooms).out
    moved = [(log_odds(model) - log_odds(tiny)).abs().mean() for model in (rehearsed, plain)]
    assert moved[0] < moved[1] / 2


def test_kept_questions_are_answered_more_as_before(train, tiny, rooms, tmp_path):
    asked = [("What is sold?", f"Bread is sold in garden {n}.") for n in range(8)]
    rows = [json.dumps({"question": question, "context": context}) for question, context in asked]
    (tmp_path / "keep.jsonl").write_text("\n".join(rows))

    def starts(model):
        found = [visbert.analyze(*pair, model=model).scores.start for pair in asked]
        return torch.tensor(found).softmax(dim=1)

    flags = ["--validate", "none", "--batch-size", 4]
    kept = train("kept", "--keep", tmp_path / "keep.jsonl", *flags, file=rooms).out
    plain = train("plain", *flags, file=rooms).out
    moved = [(starts(model) - starts(tiny)).abs().sum() for model in (kept, plain)]
    assert moved[0] < moved[1] / 2
