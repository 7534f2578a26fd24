"""The links and downloads of docs/sharing.md, and stored files in the viewer."""

import csv
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

import visbert
from benchmarks.servers import hosting_folder
from tests.browser.conftest import READY, at_layer, copied, download
from tests.release.conftest import (
    CONTEXT,
    DOCUMENTS,
    FIRST,
    SECOND,
    STORED,
    THIRD,
    holds_all_of,
    read,
)
from visbert.cli import main

pytestmark = pytest.mark.slow
LINKS = read(FIRST / "links.json")
LATER_LINKS = read(SECOND / "links.json")
THIRD_LINKS = read(THIRD / "links.json")
TABS = {
    **{"squad": "SQuAD", "hotpot": "HotpotQA", "babi": "bAbI", "lab": "Lab"},
    **{"tasks": "More tasks", "findings": "Findings", "questions-738f25": "questions"},
}
COLUMNS = """layer phase index token word role group start end x y cluster neighbours sentence_rank
leader leader_probability variance_kept neighbours_kept""".split()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The static site, with the stored collection."""
    folder = tmp_path_factory.mktemp("site")
    flags = ["--static", "--cache", str(FIRST / "collection"), "--dry-run", str(folder)]
    main(["publish", "ada/demo", *flags])
    with hosting_folder(folder) as url:
        yield url


def open_file(page, path):
    page.locator('input[accept=".json,.html"]').set_input_files(path)
    expect(page.get_by_text(f"Opened from {path.name}").first).to_be_attached()


def shown(page, folder):
    """The document in view, as the page's own download gives it."""
    return read(download(page, "Data", "JSON", folder))


def expect_hidden(page, group, hidden):
    pressed = "false" if hidden else "true"
    expect(page.locator(f'[data-group="{group}"]').first).to_have_attribute("aria-pressed", pressed)


def test_every_stored_document_opens_whole_in_the_viewer(visit, site, saved_page, tmp_path):
    page = visit(site)
    files = {STORED / name: read(STORED / name) for name in DOCUMENTS}
    for path, stored in (files | {saved_page: read(FIRST / "saved/qa.json")}).items():
        open_file(page, path)
        text = stored.get("before", stored)["context"]
        expect(page.locator(".vb-context").first).to_contain_text(text)
        assert holds_all_of(shown(page, tmp_path), stored)


def test_a_stored_page_still_works_offline(visit, saved_page):
    page = visit(saved_page.as_uri(), offline=True)
    expect(page.locator(".vb-context")).to_have_text(CONTEXT)


def test_every_download_holds_the_analysis(visit, site, tmp_path):
    page, stored = visit(site), read(FIRST / "saved/qa.json")
    open_file(page, FIRST / "saved/qa.json")
    saved = visbert.load(download(page, "Offline viewer", "HTML", tmp_path))
    assert holds_all_of(saved.to_dict(), stored)
    with download(page, "Data", "CSV", tmp_path).open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert list(rows[0])[: len(COLUMNS)] == COLUMNS
    points = [point for layer in stored["layers"] for point in layer["points"]]
    assert [[float(row["x"]), float(row["y"])] for row in rows] == points
    for group in ("This layer", "A strip of layers"):
        drawing = ElementTree.parse(download(page, group, "SVG", tmp_path))
        assert "Mira" in "".join(drawing.getroot().itertext())
        assert Image.open(download(page, group, "PNG", tmp_path)).format == "PNG"


def test_a_link_opens_each_tab(visit, site):
    page = visit(site)
    for tab, title in TABS.items():
        page.goto(f"{site}?tab={tab}")
        expect(page.get_by_role("tab", selected=True)).to_have_text(title)


def test_a_stored_link_opens_its_sample_layer_and_groups(visit, site):
    page = visit(site + LINKS["sample"])
    expect(page.locator(".vb-context")).to_contain_text("Kahlo")
    at_layer(page, 17)
    for group, hidden in (("special", True), ("context", True), ("question", False)):
        expect_hidden(page, group, hidden)

    page.goto(site + LINKS["collection"])
    expect(page.locator(".vb-context")).to_have_text(CONTEXT)
    at_layer(page, 1)

    for hide, hidden in (("", True), ("&hide=", False)):
        page.goto(f"{site}?sample=squad-penicillin&layer=0{hide}")
        at_layer(page, 0)
        expect_hidden(page, "special", hidden)


def test_the_second_releases_links_and_saved_view_open_with_their_pins(visit, site):
    def expect_the_view():
        at_layer(page, 9)
        expect(page.get_by_role("button", name="Show evidence")).to_be_visible()
        expect(page.locator("[data-pinned]")).to_have_count(2)

    page = visit(site + LATER_LINKS["pins"])
    expect_the_view()
    page.goto(site + LATER_LINKS["lesson"])
    expect(page.locator(".vb-lesson")).to_contain_text("Phase 3")
    page.goto(site + "?sample=babi-task1&layer=0")
    open_file(page, SECOND / "saved/view.json")
    expect_the_view()


def test_the_third_releases_link_and_saved_view_open_their_explanation(visit, site):
    page = visit(site + THIRD_LINKS["why"])
    at_layer(page, 9)
    assert "why=answer" in copied(page)
    page.goto(site + "?sample=babi-task1&layer=0")
    open_file(page, THIRD / "saved/view.json")
    at_layer(page, 9)
    expect(page.locator("[data-pinned]")).to_have_count(1)


def test_the_second_releases_exercise_link_shows_the_students_flip(visit, app):
    page = visit(app + LATER_LINKS["exercise"])
    expect(page.locator(".vb-exercise")).to_contain_text("flipped", ignore_case=True)


def test_a_stored_embed_shows_the_viewer_alone(visit, app, host):
    page = visit(host(LINKS["embed"].replace('src="', f'src="{app}')), ready=None, width=360)
    frame = page.frame_locator("iframe")
    at_layer(frame, 17)
    expect(frame.get_by_role("tab")).to_have_count(0)


@pytest.mark.parametrize(("theme", "system"), [("dark", "light"), ("light", "dark")])
def test_a_links_theme_beats_the_systems(visit, site, theme, system):
    page = visit(f"{site}?__theme={theme}", color_scheme=system)
    assert (page.locator(".vb-dark").count() > 0) == (theme == "dark")


def test_a_broken_link_opens_the_default_view_with_a_notice(visit, site):
    page = visit(site + LINKS["typed"][:-9])
    expect(page.get_by_role("alert").first).to_contain_text("link cannot be opened")


def test_the_live_app_computes_each_stored_link_again(visit, app, tmp_path):
    page = visit(f"{app}?tab=model")
    expect(page.get_by_role("tab", selected=True)).to_have_text("Your model")

    def follow(link, context, layer, until=READY):
        page.goto("about:blank")  # links that differ only after the # would share a page
        page.goto(app + link)
        expect(page.locator(".vb-context").last).to_contain_text(context)
        at_layer(page, layer)
        page.wait_for_selector(until, state="attached")
        return shown(page, tmp_path)

    follow((STORED / "link-1.txt").read_text().strip(), "Zoë won.", 3)
    expect_hidden(page, "question", True)

    typed = follow(LINKS["typed"], "🎉 Zoë won & left #1.", 6)
    assert (typed["question"], typed["known_answer"], typed["model"]) == (
        "Who left?",
        None,
        "squad",
    )

    marked, stored = follow(LINKS["marks"], CONTEXT, 6), read(FIRST / "saved/qa.json")
    for key in ("question", "known_answer", "known_span", "facts", "verdict"):
        assert marked[key] == stored[key]

    assert follow(LINKS["projection"], "Mira won the race.", 6)["projection"] == "ica"
    assert follow(LINKS["text"], "The first hour is slow", 3)["task"] == "classification"

    pair = follow(LINKS["comparison"], "Ivo won the boat race.", 6)
    stored = read(FIRST / "saved/comparison.json")
    assert [pair[key] for key in ("twins", "added")] == [stored[key] for key in ("twins", "added")]

    muted = follow(THIRD_LINKS["muted"], CONTEXT, 6, until=".vb-muted:has-text('→')")
    assert muted["muting"]["words"] == [{"side": "context", "start": 25, "end": 28}]
    abstained = follow(THIRD_LINKS["unanswerable"], "Tom opened a bakery", 12)
    assert (abstained["abstained"], abstained["verdict"]) == (True, "right")
    assert follow(THIRD_LINKS["traced"], "Ivo won the boat race.", 6)["patching"]["groups"]
