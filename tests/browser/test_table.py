"""The results table, with two tiny models. What `visbert evaluate` gives is the reference."""

import csv
import json
import re
import shlex
import shutil
from contextlib import redirect_stdout
from io import StringIO

import pytest
from gradio_client import Client
from playwright.sync_api import expect

import visbert
from benchmarks.servers import ROOT, hosting_folder, running
from benchmarks.table import give, made_up
from tests import tiny as tiny_models
from tests.browser.conftest import READY, box, click, with_form
from visbert import cli

NAMES = "mira ivo bo lee zed kim ada sam".split()
PASSAGE = "{} won race {} in garden kitchen bread"


def command(*arguments):
    with redirect_stdout(StringIO()) as out:
        cli.main(list(map(str, arguments)))
    return out.getvalue()


@pytest.fixture(scope="module")
def work(tmp_path_factory, tiny):
    """A folder with two models, a file on which each is right in places, and its collection."""
    folder = tmp_path_factory.mktemp("table")
    shutil.copytree(tiny, folder / "my-qa")
    tiny_models.save(folder / "base", seed=1)
    rows = [["id", "question", "context", "answer", "level"]]
    for n, name in enumerate(NAMES):
        text = [f"{'Who' if n < 5 else 'Where'} <b>won</b> {n}?", PASSAGE.format(name, n)]
        model = folder / ("base" if n % 4 == 3 else "my-qa")
        answer = visbert.analyze(*text, model=model).answer.text
        rows.append([f"q{n}", *text, answer, "=hard" if n % 2 else "easy"])
    with (folder / "mine.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        printed = command("precompute", "mine.csv", "--model", "my-qa", "--cache", folder / "c")
        flags = ["--model", "my-qa", "--against", "base", "--out", "expected.csv", "--json"]
        (folder / "expected.json").write_text(command("evaluate", "mine.csv", *flags))
    (folder / "serve.txt").write_text(printed.partition("Browse them with: ")[2])
    return folder


@pytest.fixture(scope="module")
def served(work):
    """By the command that precompute printed, elsewhere, with a second model, as a Space."""
    printed = shlex.split((work / "serve.txt").read_text())
    with running("-m", *printed, "--model", work / "base", cwd=ROOT, SPACE_ID="ada/demo") as url:
        # torch is imported here, and not while a page waits.
        client = Client(url, verbose=False, analytics_enabled=False)
        client.predict("Who?", "Bo.", "", "my-qa", api_name="/analyze")
        yield url


def upload(page, path):
    with_form(page).get_by_label("File of questions").set_input_files(path)
    expect(page.get_by_role("tab", selected=True)).to_have_text(path.name)


def rows_of(page):
    return page.locator(".vb-body").get_by_role("row")


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_skipped_rows_stay_in_sight_and_a_file_has_one_tab_that_closes(visit, served, tmp_path):
    lines = ["Question;Passage;Answer", "Who?;Bo won.;Bo", ";x;x", "Who <b>left</b>?;Zoë left.;Zoë"]
    (path := tmp_path / "five.csv").write_text(
        "\n".join([*lines, "Why?;;x", "How?;So.;"]), "utf-16"
    )
    page = visit(served)
    upload(page, path)
    page.locator(".vb-model select").select_option("my-qa")
    expect(page.get_by_label("Model for the file")).to_have_value("my-qa")
    rows_of(page).filter(has_text="Who <b>left</b>?").click()
    expect(page.locator(".vb-context")).to_have_text("Zoë left.")
    expect(page.get_by_label("Layer", exact=True)).to_have_attribute("max", "4")
    report = page.locator(".vb-skipped")
    expect(report).to_contain_text("Skipped 2 of 5 records")
    expect(report.get_by_text("line 3: its question is blank")).to_be_visible()
    expect(report.get_by_text("line 5 (“Why?”): its context is blank")).to_be_visible()

    path.write_text("\n".join(lines[:2]))
    upload(page, path)
    expect(rows_of(page)).to_have_count(1)
    expect(page.get_by_role("tab", name="five.csv")).to_have_count(1)
    click(page, "Close five.csv")
    expect(page.get_by_role("tab", name="five.csv")).to_have_count(0)
    expect(page.get_by_role("tab", selected=True)).to_have_text("SQuAD")
    expect(page.locator(".vb-table")).to_be_hidden()


def test_a_space_keeps_the_hub_off_and_a_served_model_has_its_tab(visit, served):
    page = visit(f"{served}?tab=model")
    expect(page.locator(".vb-yours")).to_contain_text("are off here")
    page.get_by_role("tab").last.click()
    expect(page.get_by_label("Layer", exact=True)).to_have_attribute("max", "4")


def test_a_file_outlasts_a_reload_and_a_removal_and_no_embed_sees_it(visit, served, work):
    page = visit(served)
    upload(page, work / "mine.csv")
    page.get_by_label("Model for the file").select_option("my-qa")
    click(page, "Run all")
    expect(page.locator(".vb-totals")).to_contain_text("95%")
    scores = page.locator(".vb-figures").text_content()
    rows_of(page).nth(2).click()
    expect(page.locator(".vb-context")).to_have_text(PASSAGE.format("bo", 2))
    click(page, "Close mine.csv")
    click(page, "Undo")
    rows_of(page).nth(3).click()
    expect(page.locator(".vb-context")).to_have_text(PASSAGE.format("lee", 3))
    expect(page.locator(".vb-table")).to_contain_text("kept in this browser")

    page.reload()
    expect(page.get_by_role("tab", selected=True)).to_have_text("mine.csv")
    expect(page.locator(".vb-figures")).to_have_text(scores)
    expect(page.locator(".vb-context")).to_have_text(PASSAGE.format("lee", 3))

    page.add_init_script("indexedDB.open = () => { window.openedStorage = true }")
    page.goto(f"{served}?embed=1")
    page.wait_for_selector(READY, state="attached")
    assert page.evaluate("window.openedStorage") is None


def test_two_models_over_a_file_give_what_the_command_gives(visit, served, work, tmp_path):
    page, held = visit(served), []
    upload(page, work / "mine.csv")
    page.get_by_label("Model for the file").select_option("my-qa")
    page.get_by_label("Against for the file").select_option(str(work / "base"))
    page.route("**/call/work", lambda route: held.append(route))
    page.get_by_role("button", name="Run all").dblclick()
    expect(page.locator(".vb-running")).to_contain_text("0 of 8 done")
    click(page, "Cancel")
    expect(page.locator(".vb-table .vb-message")).to_contain_text("Cancelled")
    page.unroute("**/call/work")
    click(page, "Run all")

    expected = json.loads((work / "expected.json").read_text())["against"]
    totals = page.locator(".vb-totals")
    expect(totals).to_contain_text("The paired intervals resample 8 questions")
    low, high = expected["exact_match_difference_interval"]
    gap = f"{expected['exact_match_difference']:+.1f}95%: {low:+.1f} to {high:+.1f}"
    expect(totals).to_contain_text(gap.replace("-", "−"))

    with page.expect_download() as started:
        click(page, "Save as CSV")
    started.value.save_as(tmp_path / "saved.csv")
    reference = read(work / "expected.csv")
    for ours, theirs in zip(read(tmp_path / "saved.csv"), reference, strict=True):
        assert list(ours) == list(theirs)
        for name, cell in theirs.items():
            if name.endswith(("f1", "confidence")):
                assert float(ours[name]) == pytest.approx(float(cell), abs=1e-3)
            else:
                assert ours[name] == cell

    broken = [row for row in reference if row["change"] == "broken"]
    click(page, f"Broken {len(broken)}")
    expect(rows_of(page)).to_have_count(len(broken))
    rows_of(page).first.click()
    answers = [broken[0]["prediction"], broken[0]["against_prediction"]]
    expect(page.locator(".vb-side .vb-answer")).to_have_text(answers)
    expect(page.locator(".vb-outcome .vb-verdict")).to_have_attribute("data-verdict", "differ")

    # The command's table opens with the same scores, and downloads as it came.
    upload(page, work / "expected.csv")
    expect(totals).to_contain_text("Saved run minus")
    expect(totals).to_contain_text(gap.replace("-", "−"))
    with page.expect_download() as started:
        click(page, "Save as CSV")
    assert started.value.path().read_bytes() == (work / "expected.csv").read_bytes()


@pytest.mark.parametrize("may_abstain", [False, True])
def test_a_rows_picture_has_its_answer_and_its_mark(visit, app, tmp_path, may_abstain):
    shop = "Tom opened a bakery in 1998. Anna sells flowers."
    lines = [
        "question,context,answer,is_impossible",
        f"When did Anna open her shop?,{shop},1998,false",
        "Who won?,In the end Renee won.,Renée,false",
    ]
    if may_abstain:
        lines.append(f"When did Anna close her shop?,{shop},,true")
    (tmp_path / "shop.csv").write_text("\n".join(lines))
    page = visit(app)
    upload(page, tmp_path / "shop.csv")
    click(page, "Run all")
    expect(page.locator(".vb-mark")).to_have_text(["✗", "✓", "✓"] if may_abstain else ["✓", "✓"])
    notes = 0 if may_abstain else 1
    for row in rows_of(page).all():
        row.click()
        question = row.locator("[data-look=question]").inner_text()
        expect(page.locator(".vb-question")).to_have_text(question)
        said = row.locator("[data-look=answer] :is(bdi, em)").inner_text()
        expect(page.locator(".vb-answer")).to_have_text(said, ignore_case=True)
        mark = row.locator(".vb-mark").inner_text()
        expect(page.locator(".vb-result .vb-verdict")).to_contain_text(mark)
        expect(page.locator(".vb-result").get_by_text("had to answer")).to_have_count(notes)


def test_a_collection_is_served_with_the_model_that_made_it(visit, served, work):
    page = with_form(visit(served))
    page.get_by_role("tab", name="mine").click()
    expect(box(page, "context")).to_have_value(PASSAGE.format("mira", 0))
    expect(page.locator(".vb-table")).to_contain_text("answered by my-qa")
    click(page, "Picture")
    page.get_by_label("Projection").select_option("ica")
    page.wait_for_url("**#q=*")
    click(page, "Analyze")
    expect(page.locator(".vb-current")).to_contain_text("Your input")
    expect(page.locator(".vb-answer")).to_have_text(read(work / "expected.csv")[0]["prediction"])
    expect(page.get_by_label("Layer", exact=True)).to_have_attribute("max", "4")


def test_a_static_site_has_the_table_and_it_works_by_keyboard(visit, work, tmp_path):
    command("publish", "ada/demo", "--static", "--cache", work / "c", "--dry-run", tmp_path)
    with hosting_folder(tmp_path) as url:
        page = visit(url)
        page.get_by_role("tab", name="mine").click()
        expect(page.locator(".vb-totals")).to_contain_text("The intervals resample 8 questions")
        expect(page.locator(".vb-commands > :visible")).to_have_text(["Save as CSV"])
        page.get_by_label("Group the scores by").select_option("By level")
        page.get_by_role("button", name="=hard: 4 questions").press("Enter")
        expect(page.locator(".vb-totals")).to_contain_text("Score on 4 questions")
        for _ in range(2):
            page.get_by_role("button", name="Id", exact=True).press("Enter")
        expect(rows_of(page).locator("[data-look=id]")).to_have_text(["q7", "q5", "q3", "q1"])
        for key in ("ArrowDown", "Enter"):
            page.get_by_role("grid").press(key)
        expect(page.locator(".vb-context")).to_have_text(PASSAGE.format("kim", 5))
        expect(page.locator(".vb-place")).to_have_text("2/4")
        page.keyboard.press("Enter")
        expect(page.get_by_role("grid")).to_be_focused()


@pytest.mark.parametrize("width", [1280, 380])
def test_of_many_rows_only_those_in_sight_are_drawn_and_confidence_is_a_group(visit, site, width):
    table = made_up(2000)
    page = visit(site, width=width, prepare=lambda page: give(page, table), reduced_motion="reduce")
    click(page, "Table")
    page.get_by_role("grid").press("End")
    expect(rows_of(page).last).to_contain_text("in 1999?")
    assert rows_of(page).count() < 30
    assert page.evaluate("document.documentElement.scrollWidth") <= width

    page.get_by_label("Group the scores by").select_option("By confidence")
    groups = page.locator("button.vb-slice bdi")
    expect(groups).to_have_text(["0–20%", "20–40%", "40–60%", "60–80%", "80–100%"])
    groups.last.click()
    page.get_by_role("button", name=re.compile("^Wrong")).click()
    wrong = sum(q.result.verdict == "wrong" and q.result.confidence >= 0.8 for q in table.samples)
    expect(page.locator(".vb-tally")).to_have_text(f"{wrong} of 2,000 questions")
