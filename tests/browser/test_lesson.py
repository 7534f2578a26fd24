import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import at_layer, at_rest, click, copied
from visbert.gallery import STARTERS, Gallery

STEPS = Gallery().lesson
CURIE = json.loads((STARTERS / "squad-curie.json").read_bytes())


def at_step(page, step):
    expect(page.locator(".vb-lesson [aria-live] p")).to_have_text(
        [paragraph.replace("“", "").replace("”", "") for paragraph in step.text]
    )
    at_layer(page, step.layer)


def test_the_keyboard_walks_the_lesson_and_each_step_has_a_link(visit, site):
    page = visit(site)
    page.get_by_role("button", name="Take the 3-minute lesson").press("Enter")
    for step in STEPS:
        at_step(page, step)
        page.wait_for_url(f"**lesson={step.id}")
        page.keyboard.press("Enter")
    expect(page.locator(".vb-lesson")).to_be_hidden()
    expect(page.get_by_role("button", name="Take the 3-minute lesson")).to_be_focused()
    page.go_back()
    at_step(page, STEPS[-1])
    page.go_back()
    at_step(page, STEPS[-2])
    at_step(visit(copied(page)), STEPS[-2])


@pytest.mark.parametrize("width", [360, 900])
def test_an_embedded_lesson_keeps_its_text_picture_and_slider_in_the_frame(visit, site, width):
    page = visit(f"{site}?embed=1&lesson=points", width=width, height=720)
    for step in STEPS:
        at_step(page, step)
        for part in (".vb-lesson", ".vb-picture", ".vb-slider"):
            expect(page.locator(part).last).to_be_in_viewport(ratio=0.99)
        page.locator(".vb-turn .vb-primary").click()
    at_step(page, STEPS[0])


def test_evidence_is_said_and_marked_in_the_text_until_it_is_hidden(visit, site):
    page = visit(f"{site}?sample=squad-curie&layer=1")
    found = next(item for item in CURIE["layers"][1]["evidence"] if item["phase"] == 1)
    words = found["text"].replace("”", "“").split("“")[1::2]
    expect(page.locator(".vb-phase mark")).to_have_text(words)
    assert sorted(page.locator("[data-evidence]").all_inner_texts()) == sorted(words)
    at_rest(page)
    assert set(words) <= set(page.locator(".vb-canvas text").all_text_contents())
    click(page, "Hide evidence")
    expect(page.locator(".vb-phase mark, [data-evidence]")).to_have_count(0)
    assert "hide=special%2Cevidence" in copied(page)


def test_a_click_on_the_words_only_wrong_answers_lists_the_failures(visit, site):
    page = visit(site)
    page.locator(".vb-chooser").click()
    page.get_by_text("Only wrong answers").click()
    wrong = [e for e in Gallery().entries if e.collection == "squad" and e.verdict == "wrong"]
    expect(page.get_by_role("option").locator("small")).to_contain_text([e.blurb for e in wrong])
    expect(page.get_by_role("option")).to_have_count(len(wrong))


def test_on_a_phone_the_attacks_step_shows_its_slider(visit, site):
    step = Gallery().lesson[6]
    page = visit(f"{site}?lesson={step.id}", width=360, height=640, reduced_motion="reduce")
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.locator(".vb-both").first).to_be_visible()
    expect(page.get_by_label("Layer", exact=True)).to_be_in_viewport(ratio=1)
