"""No command replaces its input, shares its output with another run, or finds out too late."""

import errno
import shutil
from argparse import Namespace
from pathlib import Path

import pytest

from tests.conftest import CONTEXT, QUESTION
from visbert import InputError
from visbert.cli import outputs

COMMANDS = {
    "ask": (["ask", QUESTION, CONTEXT, "--out"], "a.json"),
    "show": (["show", CONTEXT, "--out"], "a.json"),
    "evaluate": (["evaluate", "races.json", "--out"], "a.csv"),
    "stress": (["stress", "races.json", "--out"], "a.csv"),
    "study": (["study", "races.json", "--out"], "a.json"),
    "drift": (["drift", "races.json", "--against", "squad", "--out"], "a.json"),
    "finetune": (["finetune", "races.json", "--out"], "adapter"),
    "publish": (["publish", "ada/demo", "--static", "--dry-run"], "site"),
}


@pytest.fixture(autouse=True)
def without_any_work(squad_file, monkeypatch):
    monkeypatch.chdir(squad_file.parent)
    monkeypatch.setattr("visbert.model.hub.settle", lambda _: pytest.fail("The work began."))


@pytest.mark.parametrize("command", COMMANDS)
def test_a_place_that_cannot_be_written_is_refused_before_any_work(run, command):
    arguments, out = COMMANDS[command]
    # File modes do not stop root, but a file in the way stops everyone.
    status, _, said = run(*arguments, f"races.json/{out}")
    assert status == 2 and "Cannot write" in said


@pytest.mark.parametrize("command", COMMANDS)
def test_a_full_disk_is_refused_and_nothing_is_left_behind(run, command, monkeypatch):
    def full(**_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("tempfile.TemporaryFile", full)
    arguments, out = COMMANDS[command]
    status, _, said = run(*arguments, f"new/{out}")
    assert status == 2 and "No space" in said and not Path("new").exists()


@pytest.mark.parametrize("command", COMMANDS)
def test_a_second_run_on_one_output_is_refused(run, command):
    arguments, out = COMMANDS[command]
    guard = outputs.guard_file if "." in out else outputs.guard_folder
    with guard(Namespace(), Path(out)):
        assert run(*arguments, out)[0] == 2
    assert [path.name for path in Path().iterdir()] == ["races.json"]


@pytest.mark.parametrize("command", ["study", "drift"])
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_the_questions_are_never_replaced_under_any_name(run, squad_file, command, link):
    link(Path("alias.json"), squad_file)
    for name in ("races.json", "alias.json"):
        status, _, said = run(*COMMANDS[command][0], name)
        assert status == 2 and "would replace races.json" in said


def test_a_models_own_files_are_inputs_but_its_folder_takes_others(tiny):
    shutil.copytree(tiny, "mine")
    args = Namespace(model="mine")
    with pytest.raises(InputError, match="replace"):
        outputs.guard_file(args, Path("mine/config.json")).__enter__()
    with outputs.guard_file(args, Path("mine/drift.json")):
        Path("mine/drift.json").touch()
