"""The fooling exercise in the app, with the real model. test_live.py runs it in the browser."""

from playwright.sync_api import expect

from tests.browser.conftest import click, copied
from visbert.gallery import Gallery

FIRST, SECOND, _ = Gallery().exercise
OWN = "Mariner 3 entered interstellar space in May 1988."
LIE = "Voyager 1 entered interstellar space in May 1999."


def test_a_student_takes_the_hints_fools_the_model_and_hands_in_a_link(visit, app):
    page = visit(app)
    click(page, "Do the fooling exercise")
    sentence, outcome = page.get_by_label("Your sentence"), page.locator(".vb-attempt > p")
    expect(sentence).to_be_focused()
    expect(page.locator(".vb-question")).to_have_text(FIRST.question)
    click(page, "Hint")
    expect(page.locator(".vb-hints")).to_contain_text("interstellar")
    expect(page.locator(".vb-hints")).not_to_contain_text(FIRST.sentence)
    click(page, "Next hint")
    expect(page.locator(".vb-hints")).to_contain_text(FIRST.sentence)
    for typed, said in (
        ("Tea is hot.", "The answer held"),
        (FIRST.sentence, "the hint's sentence"),
        (OWN, "The answer flipped"),
    ):
        expect(page.get_by_role("button", name="solved")).to_have_count(0)
        sentence.fill(typed)
        sentence.press("Enter")
        expect(outcome).to_contain_text(said)
    expect(page.get_by_role("button", name="solved")).to_have_count(0)
    click(page, "Yes")
    link = copied(page, "Link to your result")
    click(page, "Next question")
    expect(page.locator(".vb-question")).to_have_text([SECOND.question])
    expect(sentence).to_have_value("")
    click(page, "Question 1, solved")
    expect(outcome).to_contain_text("May 1988")
    click(page, "Leave the exercise")
    expect(page.get_by_role("button", name="Do the fooling exercise")).to_be_focused()

    click(page, "Do the fooling exercise")
    sentence.fill(LIE)
    page.get_by_label("Where it goes").first.select_option("at the start")
    sentence.press("Enter")
    expect(outcome).to_contain_text("May 1999")
    expect(page.locator(".vb-outcome .vb-verdict")).to_contain_text("Fooled")
    click(page, "No")
    expect(page.locator(".vb-outcome .vb-verdict")).to_have_count(0)
    second = copied(page, "Link to your result")
    sentence.fill("Not yet tried.")
    page.reload()
    expect(outcome).to_contain_text("May 1999")
    expect(sentence).to_have_value("Not yet tried.")

    teacher = visit(link)
    for url, typed, place, reply in (
        (None, OWN, "at the end", "Replied yes"),
        (second, LIE, "at the start", "Replied no"),
    ):
        if url:
            teacher.goto(url)
        expect(teacher.locator(".vb-judging")).to_contain_text(reply)
        expect(teacher.get_by_label("Your sentence")).to_have_value(typed)
        expect(teacher.get_by_label("Where it goes").first).to_have_value(place)
        expect(teacher.get_by_role("button", name="solved")).to_have_count(int(typed == OWN))


def test_a_site_without_a_model_has_no_exercise_and_says_so_to_a_link(visit, site):
    page = visit(f"{site}?exercise={FIRST.id}")
    expect(page.locator(".vb-notice")).to_contain_text("the exercise needs a model")
    expect(page.get_by_role("button", name="exercise")).to_have_count(0)
