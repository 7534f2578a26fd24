import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import at_layer, at_rest, click, copied
from visbert.gallery import STARTERS, Gallery

STEPS = [step for step in Gallery().lesson if step.course == "phases"]
HOW = [step for step in Gallery().lesson if step.course == "how"]
CURIE = json.loads((STARTERS / "squad-curie.json").read_bytes())


def unquoted(text):
    return text.replace("“", "").replace("”", "")


def at_step(page, step):
    paragraphs = page.locator(".vb-lesson [aria-live] .vb-prose > p")
    expect(paragraphs).to_have_text([unquoted(paragraph) for paragraph in step.text])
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


def do_task(page, goal):
    """As a student would, with the page's own controls."""
    if goal.layer is not None:
        page.get_by_label("Layer", exact=True).fill(str(goal.layer))
    if goal.token is not None:
        page.locator("[data-wanted]").click()
    if goal.head is not None:
        page.get_by_role("button", name=re.compile(f"^Head {goal.head}, ")).click()
    if goal.view == "scores":
        click(page, "Start and end")


def test_a_student_does_each_task_of_the_second_lesson_on_the_static_site(visit, site):
    page = visit(f"{site}?lesson={STEPS[-1].id}", reduced_motion="reduce")
    page.get_by_role("button", name="How BERT works").click()
    task = page.locator(".vb-lesson [aria-live] .vb-task")
    assert len(HOW) >= 8
    for step in HOW:
        at_step(page, step)
        expect(task).to_contain_text(unquoted(step.task.text))
        do_task(page, step.task.goal)
        expect(task).to_have_text(unquoted(step.task.result))
        page.locator(".vb-turn .vb-primary").click()
    expect(page.get_by_role("button", name="How BERT works")).to_be_focused()


def test_show_me_does_a_task_and_keeps_the_keyboard_in_the_lesson(visit, site):
    page = visit(f"{site}?embed=1&lesson={HOW[0].id}", width=360, height=720)
    page.get_by_role("button", name="Show me").press("Enter")
    expect(page.locator('.vb-arrow[data-name="position"]').first).to_be_attached()
    expect(page.locator(".vb-lesson [aria-live]")).to_contain_text(unquoted(HOW[0].task.result))
    expect(page.get_by_role("button", name="Next", exact=True)).to_be_focused()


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
    listed = [s for s in Gallery().catalogue()["samples"] if s["tab"] == "squad" and s["listed"]]
    wrong = [sample["blurb"] for sample in listed if sample["verdict"] == "wrong"]
    expect(page.get_by_role("option").locator("small")).to_contain_text(wrong)
    expect(page.get_by_role("option")).to_have_count(len(wrong))


def test_on_a_phone_the_attacks_step_shows_its_slider(visit, site):
    step = STEPS[6]
    page = visit(f"{site}?lesson={step.id}", width=360, height=640, reduced_motion="reduce")
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.locator(".vb-both .vb-picture").first).to_be_visible()
    expect(page.get_by_label("Layer", exact=True)).to_be_in_viewport(ratio=1)


def test_a_steps_words_are_never_shown_beside_a_muted_picture(visit, app):
    page = visit(f"{app}?embed=1&lesson={STEPS[3].id}&mute=q0", reduced_motion="reduce")
    unmute = page.get_by_role("button", name="Unmute, and read on")
    expect(unmute).to_be_visible()
    expect(page.locator(".vb-lesson [aria-live]")).not_to_contain_text(unquoted(STEPS[3].text[0]))
    unmute.click()
    at_step(page, STEPS[3])
    expect(page.locator("[data-muted]")).to_have_count(0)
    page.locator(".vb-context .vb-word").first.click()
    click(page, "Mute")
    expect(unmute).to_be_visible()
    click(page, "Next")
    at_step(page, STEPS[4])
    expect(page.locator("[data-muted]")).to_have_count(0)
