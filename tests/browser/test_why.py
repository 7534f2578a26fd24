"""The explanations, muting and the ribbon. Most run on a starter whose measures are set by hand."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import SAMPLE, at_layer, at_rest, click, copied, download
from visbert import gallery

PENICILLIN = json.loads((gallery.STARTERS / "squad-penicillin.json").read_bytes())
HOWARD = PENICILLIN["context"].index("Howard")
WHY = {
    "answer": PENICILLIN["answer"],
    "words": [
        {"side": "question", "start": 0, "end": 3, "weight": 0.5},
        {"side": "context", "start": HOWARD, "end": HOWARD + 6, "weight": 1},
    ],
    "effects": [
        {"side": "context", "start": HOWARD, "end": HOWARD + 6, "probability": 0.4},
        {"side": "question", "start": 0, "end": 3, "probability": 0.08},
    ],
    "left": 0.08,
    "matching": {"start": 7, "end": 10},
    "kept": 0.6,
}


@pytest.fixture
def changed(visit, site):
    def changed(**fields):
        def prepare(page):
            sample = PENICILLIN | fields
            page.route("**/squad-penicillin.json", lambda route: route.fulfill(json=sample))

        return visit(f"{site}{SAMPLE}&layer=5", prepare=prepare)

    return changed


def word(page, text):
    return page.locator(".vb-context .vb-word", has_text=text).first


def test_an_open_explanation_stays_on_a_tap_and_goes_into_links_and_figures(changed, tmp_path):
    page = changed(why=WHY)
    click(page, "Why this answer?")
    steps = ["Howard → 40%", "+ Who → 8%"]
    expect(page.locator(".vb-effects li")).to_have_text(steps)
    expect(page.locator("[data-why]")).to_have_text(["Who", "Howard"])
    expect(page.locator(".vb-needed")).to_be_visible()
    word(page, "Howard").dblclick()
    expect(page.locator(".vb-effects")).to_be_visible()
    figure = download(page, "This layer", "SVG", tmp_path).read_text()
    assert "“Howard” 40%" in figure and "Explains the answer" in figure
    page.goto(copied(page))
    expect(page.locator(".vb-effects li")).to_have_text(steps)
    click(page, "Why this answer?")
    expect(page.locator("[data-why], .vb-explaining")).to_have_count(0)


def test_each_band_opens_its_own_phase_and_a_weak_one_says_so_and_play_goes_on(changed):
    page = changed(phases=PENICILLIN["phases"] | {"weak": [3]}, why=None)
    expect(page.get_by_role("button", name="Why this answer?")).to_have_count(0)
    expect(page.locator(".vb-weak b")).to_have_text(["3"])
    for number, band in enumerate(page.locator(".vb-segment").all(), 1):
        band.click()
        caption = page.locator(".vb-phase p").first
        expect(caption).to_contain_text(f"Phase {number}: ")
        assert ("weaker" in caption.inner_text()) == (number == 3)
    assert number == 4
    click(page, "Phases")
    expect(page.locator(".vb-curves")).to_contain_text("The paper: layers 6")
    expect(page.locator(".vb-curves :is(.vb-band, .vb-dashed)")).to_have_count(8)

    # All in one turn of the page, so that no step of the timer falls between them.
    resumed = page.evaluate("""() => {
        const [play, slider] = ['.vb-play', '.vb-slider'].map((s) => document.querySelector(s));
        const move = (to) => { slider.value = to; slider.dispatchEvent(new Event('input')); };
        play.click(); play.click(); move(10); play.click(); play.click();
        return slider.value;
    }""")
    assert resumed == "10"


def test_a_step_mutes_its_words_with_the_same_figure_and_an_embed_shows_that(visit, app):
    page = visit(f"{app}{SAMPLE}&layer=10&why=answer", height=800)
    step = page.locator(".vb-effects button").first
    name = step.locator("bdi").inner_text()
    figure = step.locator("b").inner_text().strip(" →")
    step.click()
    expect(page.locator(".vb-muted")).to_contain_text(f"→ {figure};")
    expect(page.locator("[data-muted]")).to_have_text([name])
    for part in (".vb-why", ".vb-context", ".vb-muted", ".vb-plot"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.locator(".vb-context").bounding_box()["height"] > 150
    at_rest(page)
    expect(visit(f"{copied(page)}&embed=1").locator(".vb-muted")).to_contain_text(f"→ {figure};")
    click(page, "Undo all")
    expect(page.locator("[data-muted]")).to_have_count(0)
    click(page, "Why this answer?")
    word(page, "Howard").click()
    click(page, "Mute")
    expect(page.locator("[data-muted]")).to_have_text(["Howard"])


def test_on_a_phone_an_explanation_and_a_mutes_result_come_into_view(visit, app):
    page = visit(f"{app}{SAMPLE}&layer=10&why=answer", width=360, height=740)
    page.locator(".vb-context .vb-word", has_text="Fleming").first.select_text()
    click(page, "Explain “Fleming”")
    expect(page.locator(".vb-explained")).to_have_text(["Fleming"])
    expect(page.locator(".vb-why h3")).to_contain_text("Why “Fleming”?")
    expect(page.locator(".vb-why h3")).to_be_in_viewport()
    click(page, "Predicted")
    page.locator(".vb-effects button").first.click()
    result = page.get_by_text(re.compile(r"% → .*%; ")).last
    expect(result).to_be_in_viewport(ratio=1)
    at_layer(page, 10)


def test_a_starters_patching_follows_the_slider_and_moves_it(visit, site):
    page = visit(f"{site}?sample=lab-curie-meitner&layer=3")
    stored = json.loads((gallery.STARTERS / "lab-curie-meitner.json").read_bytes())["patching"]
    expect(page.locator(".vb-patching")).to_contain_text(stored["text"])
    row = page.locator(".vb-patching .vb-whole").last
    row.locator("td").nth(11).click()
    at_layer(page, 11)
    expect(row.locator("th").last).to_have_text(f"{stored['groups']['answer'][11]:.0%}")
