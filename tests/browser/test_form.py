import urllib.request

from playwright.sync_api import expect

from benchmarks.servers import running
from tests.browser.conftest import SAMPLE, box, click, copied, submit, with_form
from tests.mock_hub import mock_hub

MARKUP = "If a<b then <b>Lee</b> wins $5$. ${alert(1)} <img src=x onerror=alert(1)>"
SLOW_APP = """
import pathlib, sys, time
from visbert import pipeline
from visbert.ui import App, app
def held(*arguments, analyze=pipeline.analyze_sample, **options):
    while not pathlib.Path(sys.argv[1]).exists():
        time.sleep(0.05)
    return analyze(*arguments, **options)
pipeline.analyze_sample, app.QUEUE_SIZE = held, 1
App().launch()
"""


def test_the_highlight_is_exact_after_emoji(visit, app):
    page = visit(app)
    submit(page, "Who won the race?", "🎉🎉 Mira won the race.", "Mira")
    expect(page.locator('.vb-context [data-style="answer"]')).to_have_text("Mira")
    expect(page.locator(".vb-result .vb-verdict")).to_contain_text("Right")


def test_own_text_is_not_graded_by_the_samples_answer_and_its_broken_words_are_joined(visit, app):
    page = with_form(visit(f"{app}?sample=squad-curie"))
    box(page, "question").fill("What do leaves take in?")
    box(page, "context").fill("Leaves take in carbon di-\noxide from well-\nknown ﬁelds.")
    click(page, "Analyze")
    expect(page.locator(".vb-result")).to_contain_text("text from a PDF")
    expect(page.locator(".vb-result :is(.vb-verdict, .vb-truth)")).to_have_count(0)
    click(page, "Join the words")
    joined = "Leaves take in carbon dioxide from well-known fields."
    expect(box(page, "context")).to_have_value(joined)
    click(page, "It is still true")
    click(page, "Analyze")
    expect(page.locator(".vb-truth")).to_contain_text("polonium")


def test_a_second_text_is_drawn_apart_from_the_first_and_a_link_keeps_both(visit, app):
    page = with_form(visit(f"{app}?sample=tasks-capital"))
    texts = ["It rained all day.", "We stayed inside."]
    box(page, "context").fill(texts[0])
    page.get_by_label("Second text").fill(texts[1])
    click(page, "Analyze")
    expect(page.locator(".vb-asked .vb-text")).to_have_text(texts)
    styles = page.locator(".vb-asked .vb-run").evaluate_all("all => all.map(r => r.dataset.style)")
    assert len(set(styles)) == 2
    expect(page.locator(".vb-guesses .vb-bars li")).to_have_count(2)
    other = with_form(visit(copied(page)))
    expect(other.locator(".vb-asked .vb-text")).to_have_text(texts)
    expect(box(other, "pair")).to_have_value(texts[1])


def test_markup_is_shown_as_typed(visit, app):
    page = visit(app)
    submit(page, "Who <i>wins</i>?", MARKUP, "<b>Lee</b>")
    expect(page.locator(".vb-context")).to_have_text(MARKUP)
    expect(page.locator(".vb-question")).to_have_text("Who <i>wins</i>?")
    page.locator(".vb-context .vb-word", has_text="5").hover()
    expect(page.locator(".vb-tip")).to_contain_text("wins $5$.")
    assert not [text for text in page.locator(".textpoint").all_text_contents() if "&" in text]


def test_a_refusal_names_the_cause_and_keeps_the_text(visit, app):
    page = visit(app)
    submit(page, "who " * 300, "My own passage.")
    expect(page.locator(".vb-failed")).to_contain_text("the limit is 200")
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)
    expect(box(page, "context")).to_have_value("My own passage.")
    page.get_by_role("button", name="Next sample").click()
    page.get_by_role("button", name="Bring back what you typed").click()
    expect(box(page, "context")).to_have_value("My own passage.")


def test_without_the_hub_the_gallery_works_and_a_download_can_be_tried_again(visit, tmp_path):
    with (
        mock_hub(refuse=(400, "Broken")) as hub,
        running("-m", "visbert", "serve", HF_HOME=tmp_path, **hub.env) as url,
    ):
        page = visit(url + SAMPLE)
        submit(page, "Who?", "Bo.")
        expect(page.locator(".vb-failed")).to_contain_text("Could not download")
        hub.refuse = (404, "RepoNotFound")
        page.get_by_role("button", name="Try again").click()
        expect(page.locator(".vb-failed")).to_contain_text("The Hub has no model")
        page.get_by_role("tab", name="bAbI").click()
        expect(page.locator(".vb-current")).to_contain_text("Task 1:")


def test_a_waiting_visitor_sees_their_place_and_a_full_queue_keeps_the_text(visit, tmp_path):
    with running("-c", SLOW_APP, tmp_path / "go") as url:
        pages = [visit(url) for _ in range(3)]
        for page, news in zip(
            pages, ("Starting", "number 1 in line", "busy, try again"), strict=True
        ):
            submit(page, "Who won?", f"Mira won, {news}.")
            expect(page.locator(".vb-form .vb-status")).to_contain_text(news)
        expect(box(pages[2], "context")).to_have_value("Mira won, busy, try again.")
        assert urllib.request.urlopen(f"{url}site/samples/squad-penicillin.json").status == 200
        (tmp_path / "go").touch()
        expect(pages[1].locator(".vb-context")).to_have_text("Mira won, number 1 in line.")
