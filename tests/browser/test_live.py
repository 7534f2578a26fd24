"""A static site that runs its models in the browser. A tiny model stands in for squad."""

import json
import threading
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

import pytest
from marionette_driver import By
from playwright.sync_api import expect

import visbert
from benchmarks.servers import Quiet, hosting
from tests import tiny as tiny_models
from tests.browser import test_firefox
from tests.browser.conftest import READY, SAMPLE, at_layer, box, click, copied, download, submit
from tests.browser.test_embeds import HOST, disturbances, framed
from tests.browser.test_exercise import hand_in
from tests.browser.test_firefox import find
from tests.browser.webkit import webkit
from tests.conftest import CONTEXT, QUESTION
from tests.mock_hub import front_matter
from visbert.gallery import Gallery
from visbert.hosting import live, publish, space
from visbert.model import checkpoints

TASK = Gallery().exercise[0]
firefox = test_firefox.firefox


@pytest.fixture(scope="module")
def folder(tiny, tmp_path_factory):
    other = tiny_models.save(tmp_path_factory.mktemp("other"), layers=2)
    squad = checkpoints.resolve(tiny, abstains=True)
    models = {"squad": squad, "mine": checkpoints.resolve(other)}
    folder = tmp_path_factory.mktemp("live")
    publish.write(space.static_files(None, live.export(models)), folder)
    return folder


@pytest.fixture
def site(folder):
    """It sends the README's headers. The runtime stops halfway while `flows` is clear, and is
    cut off there `drops` times. `large` lists the requests for it and for the models."""
    site = SimpleNamespace(large=[], drops=0, flows=threading.Event())
    site.flows.set()
    headers = front_matter((folder / "README.md").read_bytes())["custom_headers"]

    class Handler(Quiet):
        def end_headers(self):
            for header in headers.items():
                self.send_header(*header)
            super().end_headers()

        def copyfile(self, source, output):
            content = source.read()
            if "/engine/" in self.path and "worker.js" not in self.path:
                site.large.append(self.path)
            with suppress(ConnectionError):
                output.write(content[: len(content) // 2])
                if "/engine/ort-" in self.path:
                    site.flows.wait()
                    if site.drops:
                        site.drops -= 1
                        return
                output.write(content[len(content) // 2 :])

    with hosting(partial(Handler, directory=str(folder))) as site.url:
        yield site
        site.flows.set()


def agree(page):
    page.get_by_role("button", name="MB and run").click()


def shows(page, *contexts):
    expect(page.locator(".vb-context")).to_have_text(list(contexts))


def threads(page):
    """Wraps the page's messages to its worker, to see what it is told."""
    page.add_init_script(
        """const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (order) {
          window.threads = order.threads;
          post.call(this, order);
        };
        Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });"""
    )


def test_typed_input_waits_for_leave_then_runs_and_the_next_visit_downloads_nothing(
    visit, site, folder, tiny, tmp_path
):
    page = visit(site.url + SAMPLE, prepare=threads)
    page.get_by_label("Question", exact=True).fill(QUESTION)
    page.get_by_label("Context", exact=True).fill(CONTEXT)
    click(page, "Analyze")
    offer = json.loads((folder / "site/gallery.json").read_bytes())["browser"]
    size = -(-(offer["runtime"]["bytes"] + offer["models"][0]["bytes"]) // 10**6)
    expect(page.locator(".vb-form .vb-message")).to_contain_text(f"a download of {size} MB")
    assert site.large == []
    agree(page)
    shows(page, CONTEXT)
    assert page.evaluate("[crossOriginIsolated, threads]") == [True, 2]
    expect(page.locator(".vb-provenance")).to_contain_text("8 bits")
    page.get_by_label("Layer", exact=True).fill("2")
    at_layer(page, 2)
    saved = visbert.load(download(page, "Data", "JSON", tmp_path))
    expected = visbert.analyze(QUESTION, CONTEXT, model=tiny)
    assert (saved.weight_bits, len(saved.tokens)) == (8, len(expected.tokens))
    # A random model has spans that nearly tie, so rounding may pick another of them.
    assert saved.answer.probability == pytest.approx(expected.answer.probability, rel=0.1)

    link = copied(page)
    site.large.clear()
    page.goto("about:blank")
    page.goto(link)
    shows(page, CONTEXT)
    assert site.large == ["/site/engine/ort.js"] * len(site.large)

    page.goto(site.url + SAMPLE)
    expect(page.locator(".vb-form")).to_contain_text("The model is stored in this browser")
    expect(page.locator(".vb-form")).not_to_contain_text("The first run downloads")


def test_an_edit_and_a_distractor_are_compared_and_what_needs_a_server_is_absent(visit, site):
    page = visit(site.url + SAMPLE)
    original = box(page, "context").input_value()
    page.get_by_label("Distracting sentence").fill("Ivo sold bread")
    click(page, "Add it and compare")
    agree(page)
    shows(page, original, f"{original} Ivo sold bread.")
    expect(page.locator(".vb-outcome .vb-verdict")).to_be_visible()
    box(page, "context").fill(edited := original.replace("Fleming", "Mira"))
    click(page, "Compare with the original")
    shows(page, original, edited)
    page.locator(".vb-model select").select_option("mine")
    click(page, "Analyze")
    agree(page)
    expect(page.locator(".vb-provenance")).to_contain_text("mine, 2 layers")
    expect(page.locator(".vb-lab")).to_contain_text("need the full app")
    for name in ("Add typos", "Ask all models", "Open a file of"):
        expect(page.get_by_role("button", name=name)).to_have_count(0)
    expect(page.get_by_role("tab", name="Your model")).to_have_count(0)
    page.get_by_role("tab", name="HotpotQA").click()
    expect(page.locator(".vb-form")).to_contain_text(
        "HotpotQA model of this picture needs the full"
    )
    page.get_by_role("tab", name="More tasks").click()
    expect(page.locator(".vb-form")).to_be_hidden()


def test_typed_text_can_be_explained_muted_and_attacked(visit, site):
    page = visit(site.url)
    submit(page, QUESTION, CONTEXT)
    agree(page)
    shows(page, CONTEXT)
    click(page, "Why this answer?")
    # A random model's span is too unlikely for any word to be listed, so one is chosen by hand.
    expect(page.locator(".vb-why .vb-measured p").first).to_be_visible()
    page.locator(".vb-context .vb-word", has_text="race").click()
    click(page, "Mute")
    expect(page.locator(".vb-muted")).to_contain_text("→")
    click(page, "Undo all")
    click(page, "Try to fool it")
    # No false answer is of the same kind as a random span, so the attack declines.
    expect(page.locator(".vb-lab .vb-results")).to_contain_text("write your own")
    expect(page.get_by_label("Distracting sentence")).to_be_focused()


def test_on_a_phone_the_question_the_focus_and_the_result_stay_in_view(visit, site):
    page = visit(site.url, width=390, height=700, reduced_motion="reduce")
    expect(page.locator(".vb-form")).to_contain_text("The first run downloads")
    box(page, "context").fill("Ivo verkaufte Brot. Mira gewann das Rennen.")
    box(page, "question").fill(QUESTION)
    site.flows.clear()
    box(page, "question").press("Enter")
    leave = page.get_by_role("button", name="MB and run")
    expect(leave).to_be_in_viewport(ratio=1)
    expect(leave).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Cancel")).to_be_focused()
    site.flows.set()
    expect(page.locator(".vb-question")).to_have_text(QUESTION)
    expect(page.locator(".vb-question")).to_be_in_viewport()
    assert page.evaluate("document.activeElement !== document.body")
    expect(page.locator(".vb-form")).not_to_contain_text("The first run downloads")
    expect(page.locator(".vb-form")).to_contain_text("with no stated licence")


def test_after_a_run_that_never_ended_it_asks_first_and_takes_one_thread(visit, site):
    page = visit(site.url, prepare=threads)
    submit(page, QUESTION, CONTEXT)
    agree(page)
    shows(page, CONTEXT)
    assert page.evaluate("localStorage.length") == 0
    page.evaluate("localStorage.setItem('visbert-model-running', '1')")  # what a crash leaves
    page.wait_for_url("**#q=*")
    page.reload()
    expect(page.get_by_text("last run here did not finish")).to_be_visible()
    assert page.evaluate("window.threads") is None
    click(page, "Try again")
    shows(page, CONTEXT)
    assert page.evaluate("[threads, localStorage.length]") == [1, 0]


@pytest.mark.parametrize("cors", [True, False])
def test_large_files_may_come_from_another_origin(visit, folder, cors):
    class Storage(Quiet):
        def end_headers(self):
            if cors:
                self.send_header("Access-Control-Allow-Origin", "*")
            super().end_headers()

    class Space(Quiet):
        def do_GET(self):
            if not self.path.endswith(".bin"):
                return super().do_GET()
            self.send_response(302)
            self.send_header("Location", storage + self.path[1:])
            return self.end_headers()

    with (
        hosting(partial(Storage, directory=str(folder))) as storage,
        hosting(partial(Space, directory=str(folder))) as url,
    ):
        page = visit(url)
        submit(page, QUESTION, CONTEXT)
        agree(page)
        if cors:
            shows(page, CONTEXT)
        else:
            expect(page.locator(".vb-failed")).to_contain_text("this network may block")


def test_the_gallery_and_the_model_run_in_webkit(site):
    with webkit() as page:
        page.open(site.url + SAMPLE)
        page.until(f"document.querySelectorAll('{READY} .point').length > 100")
        page.click("Analyze")
        page.click("MB and run")
        page.until("document.querySelector('.vb-provenance').textContent.includes('8 bits')")


def test_a_download_shows_progress_can_be_cancelled_and_survives_a_drop(visit, site):
    page = visit(site.url + SAMPLE)
    submit(page, " ", CONTEXT)
    expect(page.locator(".vb-failed")).to_contain_text("question is blank")
    site.flows.clear()
    submit(page, QUESTION, CONTEXT)
    agree(page)
    expect(page.locator(".vb-form .vb-message")).to_contain_text("Downloading the model")
    expect(page.locator(".vb-form progress[value]")).to_be_visible()
    page.get_by_label("Layer", exact=True).fill("2")
    at_layer(page, 2)
    click(page, "Cancel")
    expect(page.locator(".vb-form .vb-message")).to_have_text("Cancelled.")
    site.drops = 3  # one is for the request that was cancelled
    site.flows.set()
    click(page, "Analyze")
    agree(page)
    shows(page, CONTEXT)
    assert site.drops == 0


def test_a_link_in_an_embed_waits_for_leave_takes_one_thread_and_has_the_form(visit, site, host):
    page = visit(site.url)
    submit(page, QUESTION, CONTEXT)
    agree(page)
    shows(page, CONTEXT)
    snippet = copied(page, "Embed")
    site.large.clear()
    page = visit(host(snippet), ready=None, prepare=threads)
    frame = page.frame_locator("iframe")
    expect(frame.locator(".vb-linked")).to_contain_text(CONTEXT)
    expect(frame.get_by_role("button", name="MB and run")).to_be_in_viewport()
    assert site.large == []
    agree(frame)
    frame.locator(READY).wait_for(state="attached")
    submit(frame, "Who sold the bread?", CONTEXT)
    expect(frame.locator(".vb-question")).to_have_text("Who sold the bread?")
    assert page.frames[1].evaluate("threads") == 1


def test_a_browser_without_webassembly_is_told_so_and_has_the_gallery(visit, site):
    page = visit(site.url, prepare=lambda page: page.add_init_script("delete window.WebAssembly"))
    expect(page.locator(".vb-bench")).to_contain_text("This browser cannot run the model")
    expect(page.get_by_role("button", name="exercise")).to_have_count(0)
    page.get_by_role("tab", name="bAbI").click()
    expect(page.locator(".vb-current")).to_contain_text("Task ")


def test_a_runtime_that_does_not_start_is_named_and_can_be_tried_again(visit, site, folder):
    script = folder / "site/engine/ort.js"
    working = script.read_bytes()
    page = visit(site.url)
    script.write_text("throw new RangeError('Out of memory')")
    try:
        submit(page, QUESTION, CONTEXT)
        agree(page)
        expect(page.locator(".vb-failed")).to_contain_text(
            "could not run the model (Out of memory)"
        )
    finally:
        script.write_bytes(working)
    click(page, "Try again")
    shows(page, CONTEXT)


def test_the_exercise_runs_in_firefox(firefox, site):
    firefox.navigate(f"{site.url}?exercise={TASK.id}")
    find(firefox, ".vb-exercise input").send_keys("Mira won the race.")
    find(firefox, '//button[text()="Try it"]', By.XPATH).click()
    find(firefox, '//button[contains(text(), "MB and run")]', By.XPATH).click()
    assert "says" in find(firefox, ".vb-attempt:not([hidden]) > p").text
    contexts = firefox.find_elements(By.CSS_SELECTOR, ".vb-context")
    assert contexts[1].get_property("textContent") == f"{TASK.context} Mira won the race."


def test_an_embedded_hand_in_asks_before_the_download_and_leaves_its_host_alone(visit, site, host):
    solutions = {TASK.id: {"sentence": "Mira won the race.", "place": "at the end"}}
    frame = framed(f"{site.url}?embed=1{hand_in(solutions)}")
    asks = framed(f"{site.url}?embed=1&sample={TASK.sample}&mute=q0")
    page = visit(host(HOST.format(frame + asks)), ready=None)
    embed = page.frame_locator("iframe").first
    for each in (embed, page.frame_locator("iframe").last):
        expect(each.get_by_role("button", name="MB and run")).to_be_attached()
    expect(embed.locator(".vb-handed-in")).to_contain_text("Mira won the race.")
    assert disturbances(page) == [] and not site.large

    # While one run is held halfway, another page must not take it for a crash.
    site.flows.clear()
    agree(embed)
    expect(embed.locator(".vb-exercise progress")).to_be_visible()
    other = page.context.new_page()
    other.goto(host(asks))
    expect(other.frame_locator("iframe").get_by_role("button", name="MB and run")).to_be_attached()
    other.close()
    site.flows.set()
    expect(embed.locator(".vb-handed-in :is(.vb-counts, .vb-fails)")).to_have_count(1)
    expect(embed.locator(".vb-context").last).to_have_text(f"{TASK.context} Mira won the race.")
