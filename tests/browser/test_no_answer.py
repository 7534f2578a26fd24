"""The live page when the model says "no answer". viewer/tests/answer.test.ts has the property."""

import re

from playwright.sync_api import expect

import visbert
from tests.browser.conftest import at_rest, box, click, copied, download, submit
from visbert.pipeline.wording import percent

QUESTION = "When did Anna open her shop?"
CONTEXT = "Tom opened a bakery in 1998. Anna sells flowers."
MARKED_AS_ANSWER = '[data-style="answer"], [data-group="answer"]'


def abstaining(visit, app):
    page = visit(f"{app}?layer=12")
    submit(page, QUESTION, CONTEXT)
    expect(page.locator(".vb-answer")).to_have_text("No answer")
    return page


def test_every_part_of_the_page_says_what_python_says(visit, app, tmp_path):
    page = abstaining(visit, app)
    analysis = visbert.load(download(page, "Data", "JSON", tmp_path))
    assert analysis.abstained
    probability = percent(analysis.no_answer)
    expect(page.locator(".vb-probability")).to_contain_text(probability)
    fallback = page.locator(".vb-fallback").inner_text()
    assert analysis.answer.text in fallback and "%" not in fallback
    expect(page.locator(MARKED_AS_ANSWER)).to_have_count(0)

    click(page, "Candidates")
    expect(page.locator(".vb-bars li").first).to_have_text(f"No answer{probability}")
    expect(page.locator(".vb-bars li", has_text="%")).to_have_count(1)

    at_rest(page)
    figure = download(page, "This layer", "SVG", tmp_path).read_text()
    assert "No answer" in figure and "Predicted answer" not in figure
    analysis.save(tmp_path / "python.csv")
    saved = download(page, "Data", "CSV", tmp_path)
    assert saved.read_bytes() == (tmp_path / "python.csv").read_bytes()


def test_the_form_says_that_the_text_has_no_answer_and_a_link_keeps_that(visit, app):
    page = abstaining(visit, app)
    box(page, "answer").fill("1998")
    click(page, "Analyze")
    expect(page.locator(".vb-result .vb-verdict")).to_have_attribute("data-verdict", "wrong")
    has_none = page.get_by_label("The text has no answer")
    has_none.check()
    has_none.uncheck()
    expect(box(page, "answer")).to_have_value("1998")
    has_none.check()
    click(page, "Analyze")
    expect(page.locator(".vb-result .vb-verdict")).to_have_attribute("data-verdict", "right")

    other = visit(copied(page))
    expect(other.locator(".vb-result .vb-verdict")).to_have_attribute("data-verdict", "right")
    expect(other.get_by_label("The text has no answer")).to_be_checked()


def test_a_mute_reports_what_was_explained_with_the_figure_of_its_step(visit, app):
    page = abstaining(visit, app)
    click(page, "Why no answer?")
    for choice, subject in (("No answer", "No answer"), ("Best span", "1998")):
        page.get_by_role("group", name="Span to explain").get_by_text(choice).click()
        expect(page.locator(".vb-why h3")).to_contain_text(re.compile(subject, re.IGNORECASE))
        step = page.locator(".vb-effects button").last
        figure = step.locator("b").inner_text().strip()
        step.click()
        expect(page.locator(".vb-muted p")).to_contain_text(re.compile(f"{subject}.*{figure};"))
        click(page, "Undo all")
