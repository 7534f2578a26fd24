"""The fooling exercise in the app, with the real model. test_live.py runs it in the browser."""

import base64
import json
import zlib

from playwright.sync_api import expect

from tests.browser.conftest import click, copied
from visbert.gallery import Gallery

FIRST, SECOND, _ = Gallery().exercise
OWN = "Mariner 3 entered interstellar space in May 1988."
LIE = "Voyager 1 entered interstellar space in May 1999."
OWN_SECOND = "The docks of Hull lift a ship 4 metres."
MARKUP = "Tea is <b>hot</b>."


def hand_in(solutions):
    """The fragment of a link that hands in these solutions, as the docs describe it."""
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(solutions).encode()))
    return "#solutions=" + packed.decode().rstrip("=")


def solved(page):
    return page.get_by_role("button", name="solved")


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
        expect(solved(page)).to_have_count(0)
        sentence.fill(typed)
        sentence.press("Enter")
        expect(outcome).to_contain_text(said)
    expect(solved(page)).to_have_count(0)
    click(page, "Yes")
    one_attempt = copied(page)

    sentence.fill(LIE)
    page.get_by_label("Where it goes").first.select_option("at the start")
    sentence.press("Enter")
    expect(outcome).to_contain_text("May 1999")
    expect(page.locator(".vb-outcome .vb-verdict")).to_contain_text("Fooled")
    click(page, "No")
    expect(page.locator(".vb-outcome .vb-verdict")).to_have_count(0)
    sentence.fill("Not yet tried.")
    click(page, "Next question")
    expect(page.locator(".vb-question")).to_have_text([SECOND.question])
    expect(sentence).to_have_value("")
    page.reload()
    expect(solved(page)).to_have_count(1)
    page.go_back()
    expect(outcome).to_contain_text("May 1999")
    expect(sentence).to_have_value("Not yet tried.")
    expect(page.locator(".vb-progress")).to_contain_text(OWN)
    click(page, "Question 2")
    expect(page.locator(".vb-question")).to_have_text([SECOND.question])
    sentence.fill(OWN_SECOND)
    sentence.press("Enter")
    click(page, "Yes")
    handed_in = copied(page, "Link to your results")

    teacher = visit(one_attempt)
    expect(teacher.locator(".vb-attempt")).to_contain_text(OWN)
    expect(teacher.locator(".vb-judging")).to_contain_text("Replied yes")
    expect(solved(teacher)).to_have_count(0)
    teacher.goto(handed_in)
    rows = teacher.locator(".vb-handed-in li")
    expect(rows).to_contain_text([OWN, OWN_SECOND, "Nothing"])
    expect(rows.locator(".vb-counts")).to_have_count(2)
    rows.nth(1).get_by_role("button", name="Show").click()
    expect(teacher.locator(".vb-context").last).to_contain_text(OWN_SECOND)
    assert teacher.url == handed_in

    # A link can claim any sentence. It gets the model's verdict, and leaves the opener's work.
    page.goto(app + hand_in({FIRST.id: {"sentence": MARKUP, "place": "at the end"}}))
    row = page.locator(".vb-handed-in li").first
    expect(row).to_contain_text(MARKUP)
    expect(row.locator(".vb-fails")).to_be_visible()
    click(page, "Leave the exercise")
    expect(page.get_by_role("button", name="Do the fooling exercise")).to_be_focused()
    click(page, "Do the fooling exercise")
    expect(solved(page)).to_have_count(2)
    click(page, "Show it")
    expect(outcome).to_contain_text("May 1988")


def test_a_site_without_a_model_has_no_exercise_and_says_so_to_a_link(visit, site):
    page = visit(f"{site}?exercise={FIRST.id}")
    expect(page.locator(".vb-notice")).to_contain_text("the exercise needs a model")
    expect(page.get_by_role("button", name="exercise")).to_have_count(0)
