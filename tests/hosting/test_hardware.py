"""Which hardware a Gradio Space gets, and whether its files fit it."""

import pytest

from benchmarks.servers import ROOT
from visbert.hosting import space

SPACE = "spaces/ada/demo"
CPU_INDEX = b"download.pytorch.org/whl/cpu"


@pytest.fixture
def publish(hub, run, monkeypatch):
    """The app's files are cut down to those that the Hub looks at, to be quick."""
    files = {
        "README.md": b"---\nsdk: gradio\n---\n",
        "app.py": b"new",
        "requirements.txt": (ROOT / "requirements.txt").read_bytes(),
    }
    monkeypatch.setattr(space, "app_files", lambda own: files)
    monkeypatch.setattr("visbert.hosting.publish._WAITS", (0, 0))
    return lambda *flags: run("publish", "ada/demo", *flags)


def existing(hub, hardware):
    hub.files = {f"{SPACE}/README.md": b"---\nsdk: gradio\n---\n", f"{SPACE}/app.py": b"old"}
    hub.hardware[SPACE] = hardware
    return dict(hub.files)


def has_cpu_build(hub):
    return CPU_INDEX in hub.held(SPACE)["requirements.txt"]


@pytest.mark.parametrize("refusal", [402, 403])
def test_a_free_account_gets_zero_gpu_and_is_told_of_its_places(hub, publish, refusal):
    hub.unpaid = refusal
    status, _, said = publish()
    assert (status, hub.hardware) == (0, {SPACE: "zero-a10g"})
    assert "zero-a10g" in said and "one of the two free places" in said
    assert not has_cpu_build(hub)


def test_a_paid_plan_gets_the_free_cpu(hub, publish):
    status, _, said = publish()
    assert (status, hub.hardware) == (0, {SPACE: "cpu-basic"})
    assert "cpu-basic" in said and has_cpu_build(hub)


@pytest.mark.parametrize("refusal", [400, 402, 403])
def test_a_refusal_gives_the_hubs_cause_and_the_way_out(hub, publish, refusal):
    hub.unpaid = refusal
    hub.free_places = 0
    status, _, said = publish()
    assert (status, hub.files) == (2, {})
    assert "No ZeroGPU place is left" in said and "--static --live" in said


@pytest.mark.parametrize(
    ("hardware", "is_cpu", "is_billed"),
    [("zero-a10g", False, False), ("cpu-upgrade", True, True), ("t4-small", False, True)],
)
def test_named_hardware_is_asked_for_and_fitted(
    hub, publish, tmp_path, hardware, is_cpu, is_billed
):
    status, _, said = publish("--hardware", hardware)
    assert (status, hub.hardware) == (0, {SPACE: hardware})
    assert has_cpu_build(hub) == is_cpu
    assert ("is billed by the hour" in said) == is_billed

    hub.refuse = (500, "")  # a dry run asks the Hub nothing
    assert publish("--hardware", hardware, "--dry-run", tmp_path / "out")[0] == 0
    assert (tmp_path / "out/requirements.txt").read_bytes() == hub.held(SPACE)["requirements.txt"]


def test_a_plain_dry_run_is_for_a_free_account(publish, tmp_path):
    assert "zero-a10g" in publish("--dry-run", tmp_path / "out")[2]
    assert CPU_INDEX not in (tmp_path / "out/requirements.txt").read_bytes()


def test_named_hardware_that_is_refused_is_not_replaced_by_other(hub, publish):
    hub.unpaid = 402
    status, _, said = publish("--hardware", "cpu-basic")
    assert (status, hub.files) == (2, {}) and "--hardware zero-a10g" in said


@pytest.mark.parametrize("hardware", ["cpu-basic", "zero-a10g", "a10g-small", "newer-gpu", None])
def test_a_space_keeps_its_hardware_and_gets_files_for_it(hub, publish, hardware):
    existing(hub, hardware)
    assert publish()[0] == 0
    assert (hub.hardware, hub.created) == ({SPACE: hardware}, [])
    assert has_cpu_build(hub) == (hardware == "cpu-basic")


def test_a_space_moves_to_named_hardware(hub, publish):
    existing(hub, "cpu-basic")
    assert publish("--hardware", "t4-small")[0] == 0
    assert hub.hardware == {SPACE: "t4-small"} and not has_cpu_build(hub)


@pytest.mark.parametrize("setting", [{"unpaid": 402}, {"fails": "/commit/"}])
def test_a_move_that_fails_leaves_the_space_as_it_was(hub, publish, setting):
    before = existing(hub, "zero-a10g")
    vars(hub).update(setting)
    assert publish("--hardware", "t4-small")[0] == 2
    assert (hub.files, hub.hardware) == (before, {SPACE: "zero-a10g"})


def test_a_new_space_whose_upload_fails_is_removed_or_else_named(hub, publish):
    hub.fails = "/commit/"
    assert publish()[0] == 2
    assert (len(hub.created), hub.files, hub.hardware) == (1, {}, {})

    hub.fails = "/commit/|DELETE"
    status, _, said = publish()
    assert status == 2 and "ada/demo is left empty" in said

    hub.fails = "/commit/"  # a Space that was there before is never removed
    assert publish()[0] == 2 and hub.held(SPACE)


@pytest.mark.parametrize(
    ("flags", "advice"),
    [(["--hardware", "gpu"], "t4-small"), (["--static", "--hardware", "cpu-basic"], "Leave out")],
)
def test_hardware_that_cannot_be_is_refused(hub, publish, flags, advice):
    status, _, said = publish(*flags)
    assert (status, hub.files) == (2, {}) and advice in said
