import json
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import SAMPLE, at_layer, at_rest
from visbert import gallery

PENICILLIN = json.loads((gallery.STARTERS / "squad-penicillin.json").read_bytes())
RANGE = "document.querySelector('.vb-canvas').layout.xaxis.range"
BOXES = "items => items.map((item) => item.getBoundingClientRect().toJSON())"


def labels(page):
    return page.locator(".vb-canvas .textpoint text")


def test_the_page_opens_on_a_finished_picture(visit, app):
    page = visit(app)
    expect(page.locator(".vb-answer")).not_to_be_empty()
    expect(page.get_by_role("tab").first).to_have_text("SQuAD")
    assert page.locator(".vb-canvas .point").count() > 30


def test_the_text_does_not_wait_for_plotly_and_the_picture_can_be_dragged(visit, site):
    held = []
    page = visit(
        site + SAMPLE,
        ready=".vb-answer",
        prepare=lambda p: p.route("**/plotly.js", lambda route: held.append(route)),
    )
    page.get_by_label("Layer", exact=True).fill("3")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    at_layer(page, 3)
    at_rest(page)
    left = page.evaluate(RANGE)[0]
    box = page.locator(".vb-plot").bounding_box()
    page.mouse.move(box["x"] + 200, box["y"] + 200)
    page.mouse.down()
    page.mouse.move(box["x"] + 300, box["y"] + 200, steps=4)
    page.mouse.up()
    expect(page.get_by_role("button", name="Show everything")).to_be_enabled()
    at_rest(page)
    assert page.evaluate(RANGE)[0] == pytest.approx(left - 100, abs=1)


def test_every_token_but_the_special_ones_has_a_point(visit, site):
    words = [token for token in PENICILLIN["tokens"] if token["role"] != "special"]
    page = visit(f"{site}{SAMPLE}&hide=special,evidence")  # its halos are points too
    expect(page.locator(".vb-canvas .point")).to_have_count(len(words))


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_change_of_layer_asks_nothing_and_keeps_zoom_and_hidden_groups(visit, site, motion):
    page = visit(f"{site}{SAMPLE}&layer=4", reduced_motion=motion)
    whole = page.evaluate(RANGE)
    page.get_by_role("button", name="Context", exact=True).click()
    page.get_by_role("button", name="Zoom in").click()
    at_rest(page)
    zoomed, points, asked = page.evaluate(RANGE), page.locator(".point").count(), []
    assert zoomed[1] - zoomed[0] == pytest.approx((whole[1] - whole[0]) / 1.7)
    page.on("request", lambda request: asked.append(request.url))
    before = page.locator(".point").first.get_attribute("transform")
    page.keyboard.press("ArrowRight")
    at_layer(page, 5)
    at_rest(page)
    assert page.locator(".point").first.get_attribute("transform") != before
    assert (page.evaluate(RANGE), page.locator(".point").count(), asked) == (zoomed, points, [])


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_tokens_glide_unless_motion_is_reduced(visit, site, motion, glides):
    page = visit(f"{site}{SAMPLE}&layer=11", reduced_motion=motion)
    # In the task of the input: where the answer's star is, and what the canvas shows near it.
    inked = page.evaluate("""async () => {
        const [canvas, slider] = document.querySelectorAll('.vb-glide, .vb-slider');
        const star = [...document.querySelectorAll('.point')].at(-1);
        const { e, f } = star.transform.baseVal[0].matrix;
        slider.value = 12;
        await slider.dispatchEvent(new Event('input'));
        return canvas.getContext('2d').getImageData(e - 40, f - 40, 80, 80).data.some(Boolean);
    }""")
    at_layer(page, 12)
    at_rest(page)
    assert inked == glides
    expect(page.locator(".vb-gliding")).to_have_count(0)


def test_play_runs_to_the_last_layer(visit, site):
    page = visit(f"{site}{SAMPLE}&layer=9")
    page.get_by_role("button", name="Play").click()
    at_layer(page, 12)
    expect(page.get_by_role("button", name="Play")).to_be_visible()


@pytest.mark.parametrize(("width", "layer"), [(1280, 0), (1280, 12), (360, 7)])
def test_labels_never_pile_up(visit, site, width, layer):
    boxes = labels(visit(f"{site}?sample=hotpot-kahlo&layer={layer}", width=width)).evaluate_all(
        BOXES
    )
    assert len(boxes) > 5
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert across <= 1 or down <= 2


def test_zooming_brings_more_labels(visit, site):
    page = visit(f"{site}{SAMPLE}&layer=12")
    before = set(labels(page).all_text_contents())
    for _ in range(3):
        page.get_by_role("button", name="Zoom in").click()
    at_rest(page)
    assert set(labels(page).all_text_contents()) - before


def test_the_passage_and_the_plot_point_at_each_other(visit, site):
    page = visit(f"{site}{SAMPLE}&layer=10")
    page.locator(".vb-context .vb-word", has_text="Howard").hover()
    expect(page.locator(".vb-tip")).to_contain_text("Oxford, Howard Florey")
    ring = page.locator(".vb-ring").bounding_box()
    page.mouse.move(5, 5)
    expect(page.locator(".vb-pointed")).to_have_count(0)
    page.mouse.move(ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2)
    expect(page.locator(".vb-context .vb-pointed")).to_have_text("Howard")


def test_the_picker_searches_and_finds_wrong_answers_by_keyboard(visit, site):
    page = visit(site + SAMPLE)
    page.locator(".vb-chooser").press("Enter")
    page.get_by_label("Only wrong answers").check()
    page.get_by_label("Search samples").fill("hottest")
    expect(page.get_by_role("option")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator(".vb-result .vb-verdict")).to_contain_text("Wrong")
    expect(page.get_by_role("button", name="True answer")).to_be_visible()
    assert page.locator(".vb-context .vb-known").count() > 0


def test_next_goes_on_in_a_tab_whose_first_sample_has_not_arrived(visit, site):
    page = visit(site)
    page.route("**/samples/babi-task1.json", lambda route: None)
    page.get_by_role("tab", name="bAbI").click()
    page.get_by_role("button", name="Next sample").click()
    expect(page.locator(".vb-current")).to_contain_text("Task 2:")


def test_tabs_and_next_walk_the_gallery_and_hops_are_told_apart(visit, app):
    page = visit(app)
    page.get_by_role("tab", name="HotpotQA").click()
    expect(page.get_by_label("Layer", exact=True)).to_have_attribute("max", "24")
    page.get_by_role("tab", name="bAbI").click()
    for task in (2, 3):
        page.get_by_role("button", name="Next sample").click()
        expect(page.locator(".vb-current")).to_contain_text(f"Task {task}:")
    expect(page.locator(".vb-context [data-hop]")).to_have_count(3)


@pytest.mark.parametrize(
    ("scheme", "colour"), [("dark", "212, 155, 255"), ("light", "122, 31, 196")]
)
def test_a_phone_needs_no_sideways_scrolling_and_the_plot_follows_the_theme(
    visit, app, scheme, colour
):
    page = visit(app + SAMPLE, width=360, color_scheme=scheme, has_touch=True)
    expect(page.locator(".vb-canvas .point").last).to_have_css("fill", f"rgb({colour})")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_after_a_click_on_a_tab_or_a_word_the_arrows_step_through_layers(visit, site):
    page = visit(f"{site}{SAMPLE}&layer=3")
    for layer, clicked in enumerate(('[data-tab="squad"]', ".vb-context .vb-word"), 4):
        page.locator(clicked).first.click()
        at_rest(page)
        page.keyboard.press("ArrowRight")
        at_layer(page, layer)


def test_with_an_explanation_open_the_credit_stays_inside_its_panel(visit, site):
    page = visit(f"{site}?sample=babi-task2&why=answer")
    expect(page.locator(".vb-effects")).to_be_visible()
    expect(page.locator(".vb-provenance")).to_be_in_viewport(ratio=1)
