"""The form, the buttons and the history agree on what is current. viewer/tests has the logic."""

import json

from playwright.sync_api import expect

from tests.browser.conftest import SAMPLE, at_layer, box, click, with_form
from visbert import gallery


def sent(page, name):
    """The input that a button sends."""
    with page.expect_request("**/call/work") as request:
        click(page, name)
    return request.value.post_data_json["data"][0]["input"]


def test_your_model_and_the_form_send_the_same_text_and_model(visit, app):
    page = with_form(visit(f"{app}?sample=tasks-capital"))
    page.route("**/call/work", lambda route: route.fulfill(status=502))
    page.get_by_role("tab", name="Your model").click()
    expect(box(page, "question")).to_be_hidden()
    page.get_by_label("Hub id").fill("https://huggingface.co/ada/large")
    page.get_by_label("Whether it can abstain").select_option("Can say “no answer”")
    box(page, "question").fill("Which city?")
    inputs = [sent(page, name) for name in ("Run it", "Analyze", "Add typos")]
    assert [(i["question"], i["model"], i["abstains"]) for i in inputs] == 3 * [
        ("Which city?", "https://huggingface.co/ada/large", True)
    ]
    expect(page.locator(".vb-yours .vb-failed")).to_contain_text("HTTP 502")


def test_back_returns_to_the_last_sample_and_a_reload_keeps_typed_text(visit, app):
    page = with_form(visit(f"{app}{SAMPLE}&layer=3"))
    first = page.locator(".vb-question").text_content()
    page.get_by_role("tab", name="bAbI").click()
    expect(page.locator(".vb-current")).to_contain_text("Task 1:")
    page.get_by_label("Layer", exact=True).fill("7")
    page.go_back()
    expect(page.locator(".vb-question")).to_have_text(first)
    at_layer(page, 3)
    box(page, "question").fill("Who else?")
    page.reload()
    expect(box(with_form(page), "question")).to_have_value("Who else?")
    page.go_forward()
    expect(page.locator(".vb-current")).to_contain_text("Task 1:")


def test_another_question_is_compared_with_the_sample_and_the_reader_is_asked(visit, app):
    page = with_form(visit(app + SAMPLE))
    first = page.locator(".vb-question").text_content()
    box(page, "question").fill("Who discovered penicillin?")
    click(page, "Analyze")
    expect(page.locator(".vb-question")).to_have_text("Who discovered penicillin?")
    click(page, "Compare with the original")
    expect(page.locator(".vb-question")).to_have_text([first, "Who discovered penicillin?"])
    expect(page.locator(".vb-reply")).to_contain_text("still the true answer?")
    expect(page.locator(".vb-outcome .vb-verdict")).to_have_text("Answer changed")


def test_an_unanswerable_row_says_that_abstaining_was_right(visit, site, tmp_path):
    row = {"known_answer": None, "known_span": None, "unanswerable": True}
    row |= {"no_answer": 0.9, "abstained": True}
    data = json.loads((gallery.STARTERS / "squad-penicillin.json").read_bytes()) | row
    (tmp_path / "a.json").write_text(json.dumps(data))
    page = visit(site)
    page.locator('input[accept=".json,.html"]').set_input_files(tmp_path / "a.json")
    expect(page.locator(".vb-answer")).to_have_text("No answer")
    expect(page.locator(".vb-prediction .vb-verdict")).to_have_attribute("data-verdict", "right")
