import numpy as np
from playwright.sync_api import expect
from sklearn.metrics.pairwise import cosine_similarity

from tests.browser.conftest import SAMPLE, at_layer, at_rest, click
from visbert import pipeline
from visbert.core.progress import silent
from visbert.core.sample import Sample
from visbert.model.checkpoints import resolve


def test_two_words_pinned_by_keyboard_are_charted_offline_by_their_cosine(visit, tiny, tmp_path):
    analysis, states = pipeline.compute(Sample("who won?", "mira won."), resolve(tiny), silent)
    analysis.save(tmp_path / "a.html")
    page = visit((tmp_path / "a.html").as_uri(), offline=True)
    page.keyboard.press("Tab")
    for side in ("question", "context"):
        page.locator(f".vb-text.vb-{side}").focus()
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Shift+Enter")
    words = [[i for i, t in enumerate(analysis.tokens) if t.role != "special"]]
    for asks in (True, False):
        first = [i for i in words[0] if analysis.tokens[i].word.start == 0]
        words.append([i for i in first if (analysis.tokens[i].role == "question") == asks])
    for layer in (0, len(states) - 1):
        centre, *pair = (states[layer, tokens].mean(0).numpy() for tokens in words)
        page.get_by_label("Layer", exact=True).fill(str(layer))
        at_layer(page, layer)
        cosine = cosine_similarity(np.array(pair) - centre)[0, 1]
        expect(page.locator(".vb-pinned .vb-keys")).to_have_text(f"“who” and “mira” {cosine:.2f}")


def test_on_a_phone_a_tapped_token_opens_in_sight_and_can_be_pinned(visit, site):
    page = visit(f"{site}{SAMPLE}&layer=12", width=360, height=740, has_touch=True)
    star = page.locator(".vb-canvas .point").last
    star.scroll_into_view_if_needed()
    box = star.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator(".vb-inspector")).to_be_in_viewport(ratio=0.95)
    expect(page.locator(".vb-tip")).to_have_count(0)
    page.get_by_role("button", name="Pin", exact=True).tap()
    expect(page.locator("[data-pinned]")).to_have_text("Chain")

    click(page, "Neighbours")
    page.locator(".vb-inspector .vb-tie").first.press("Enter")
    expect(page.locator(".vb-inspector h3")).not_to_contain_text("Chain")
    expect(page.locator(".vb-inspector .vb-tie").first).to_be_focused()


def test_cluster_colours_leave_the_groups_their_switches(visit, site):
    page = visit(f"{site}{SAMPLE}&hide=special,context")
    few = page.locator(".point").count()
    click(page, "Picture")
    page.get_by_label("Colour by clusters").check()
    page.locator('[data-group="context"]').click()
    at_rest(page)
    assert page.locator(".point").count() > 2 * few
