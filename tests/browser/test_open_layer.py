"""Opening a layer on the page: from the static site's files, and from the app's model."""

import json
import re
from itertools import pairwise
from math import dist
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import at_layer, at_rest, click, copied, download, submit
from visbert.gallery import STARTERS
from visbert.gallery.how_lesson import DIRECTIONS
from visbert.gallery.lesson import SUCCESS

CURIE = json.loads((STARTERS / "squad-curie.json").read_bytes())
TEXTS = [token["text"] for token in CURIE["tokens"]]
BIRTH = TEXTS.index("birth")
AT_BIRTH = f"?sample=squad-curie&layer=9&token={BIRTH}"
PARTS = ["axes", "attention", "feed_forward", "rescaling"]
ARROWS = ".vb-annotations > g > .vb-arrow"


def word(page, text):
    return page.locator(".vb-context .vb-word", has_text=re.compile(f"^{text}$")).first


def arrows(page, names):
    """Each arrow's two ends, once those are the arrows in the picture."""
    expect(page.locator(ARROWS)).to_have_count(len(names))
    at_rest(page)
    found = page.locator(ARROWS).evaluate_all("all => all.map((arrow) => ({...arrow.dataset}))")
    assert [arrow["name"] for arrow in found] == names
    return [[json.loads(f"[{arrow[end]}]") for end in ("from", "to")] for arrow in found]


def markers(page):
    """Where Plotly drew the points."""
    moves = page.locator(".point").evaluate_all(
        "all => all.map((p) => p.getAttribute('transform'))"
    )
    return [[float(number) for number in re.findall(r"[-\d.]+", move)] for move in moves]


def assert_move_ends_at_a_point(page, names=PARTS):
    move = arrows(page, names)
    for (_, head), (tail, _) in pairwise(move):
        assert dist(head, tail) < 1e-6
    assert min(dist(move[-1][1], marker) for marker in markers(page)) < 0.1


def stored(page, site, path):
    return page.request.get(f"{site}site/{path}.json").json()


def test_one_file_on_the_first_click_opens_every_token_and_layer(visit, site):
    fetched = []

    def record(page):
        page.on("request", lambda r: re.search("workings|heads", r.url) and fetched.append(r.url))

    page = visit(f"{site}?sample=squad-curie&layer=12", prepare=record)
    arrows(page, ["start", "end"])
    assert not fetched
    word(page, "birth").click()
    assert_move_ends_at_a_point(page)
    word(page, "Warsaw").click()
    page.get_by_label("Layer", exact=True).fill("0")
    assert_move_ends_at_a_point(page, ["word", "position", "segment"])
    assert fetched == [f"{site}site/workings/squad-curie.json"]


def test_the_sentence_names_the_longest_arrow(visit, site):
    page = visit(f"{site}{AT_BIRTH}", reduced_motion="reduce")
    names = ["new axes", "attention", "feed-forward", "rescaling"]
    for layer in (2, 9, 12):
        page.get_by_label("Layer", exact=True).fill(str(layer))
        at_layer(page, layer)
        lengths = [dist(*ends) for ends in arrows(page, PARTS)]
        sentence = page.locator(".vb-inspector .vb-story").inner_text()
        assert re.search("|".join(names), sentence)[0] == names[lengths.index(max(lengths))]


def test_attention_is_listed_drawn_and_tinted_by_what_arrives(visit, site):
    page = visit(f"{site}{AT_BIRTH}&view=attention")
    layer = stored(page, site, "workings/squad-curie")["layers"][9]
    listed = page.locator(".vb-sources tbody bdi")
    sources = layer["arriving"]["tokens"][BIRTH][:6]
    expect(listed).to_have_text([TEXTS[source] for source in sources])
    expect(page.locator(".vb-attends").first).to_be_attached()
    strongest = next(source for source in sources if source != BIRTH)
    expect(page.locator("[data-source]", has_text=TEXTS[strongest]).first).to_be_visible()
    click(page, "Weight")
    expect(listed).to_have_text([TEXTS[i] for i in layer["weights"]["tokens"][BIRTH][:6]])


def test_start_and_end_follow_the_slider_along_the_passage(visit, site):
    page = visit(f"{site}?sample=squad-curie&layer=12")
    click(page, "Start and end")
    workings = stored(page, site, "workings/squad-curie")
    for layer in (12, 6):
        page.get_by_label("Layer", exact=True).fill(str(layer))
        for boundary in ("start", "end"):
            probabilities = workings["layers"][layer][boundary]["probabilities"]
            leader = probabilities.index(max(probabilities[1:]), 1)
            for token in (0, leader):
                bar = page.locator(f'[data-boundary="{boundary}"] [data-token="{token}"]')
                size = re.compile(rf"--vb-size:{probabilities[token]:g}$")
                expect(bar).to_have_attribute("style", size)
    expect(page.locator(".vb-context")).to_have_attribute("data-no-answer", re.compile(r"\[CLS]"))


def test_the_keyboard_reaches_a_head_and_its_link_embed_and_figure_keep_it(visit, site, tmp_path):
    page = visit(f"{site}?sample={SUCCESS}&layer=9&clusters=1")
    texts = [token["text"] for token in stored(page, site, f"samples/{SUCCESS}")["tokens"]]
    first = texts.index("[SEP]") + 1
    page.locator(".vb-context").press("ArrowRight")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Heads").press("Enter")
    head = page.get_by_role("button", name=re.compile("^Head 3, "))
    head.press("Enter")
    page.keyboard.press("ArrowLeft")
    at_layer(page, 8)
    expect(head).to_be_focused()
    expect(page.locator(".vb-sources thead th")).to_have_text(
        ["From", "Score", "Weight", "Arrives"]
    )
    table = page.locator(".vb-sources").inner_text()

    link = copied(page)
    assert link.endswith(f"clusters=1&token={first}&view=heads&head=3")
    embed = visit(f"{link}&embed=1")
    expect(embed.locator(".vb-sources")).to_have_text(table, use_inner_text=True)
    expect(embed.locator(".vb-matrix:visible canvas")).to_have_attribute("width", str(len(texts)))
    expect(embed.locator(".vb-legend")).to_contain_text("Cluster 1")
    figure = ElementTree.parse(download(page, "This layer", "SVG", tmp_path)).getroot()
    assert re.search(f"“{texts[first]}”.*head 3", " ".join(figure.itertext()))
    head.press("Escape")
    expect(page.locator(".vb-context")).to_be_focused()


def test_a_figure_and_a_saved_page_keep_the_move(visit, site, tmp_path):
    page = visit(f"{site}{AT_BIRTH}")
    arrows(page, PARTS)
    figure = ElementTree.parse(download(page, "This layer", "SVG", tmp_path)).getroot()
    assert {shape.get("data-name") for shape in figure.iter()} >= set(PARTS)
    saved = visit(download(page, "Offline viewer", "HTML", tmp_path).as_uri())
    assert_move_ends_at_a_point(saved)


@pytest.mark.parametrize("side", [0, 1])
def test_a_click_on_either_side_shows_what_bert_and_gpt_2_may_draw_on(visit, site, side):
    page = visit(f"{site}?sample={DIRECTIONS}&layer=4")
    texts = page.locator(".vb-context")
    texts.nth(side).locator(".vb-word", has_text="bank").click()
    words = [text.strip() for text in texts.nth(1).locator(".vb-word").all_inner_texts()]
    expect(texts.nth(1).locator("[data-unseen]")).to_have_text(words[words.index("bank") + 1 :])
    expect(texts.nth(0).locator("[data-source]").first).to_be_visible()
    expect(texts.nth(0).locator("[data-unseen]")).to_have_count(0)
    expect(page.locator(".vb-chosen")).to_have_count(2)


def test_the_app_opens_typed_text_muted_and_in_another_projection(visit, app):
    page = visit(f"{app}?layer=9")
    submit(page, "Who feeds the goats?", "Every morning Ines feeds the goats. Her brother sleeps.")
    word(page, "Ines").click()
    assert_move_ends_at_a_point(page)
    before = arrows(page, PARTS)

    page.get_by_role("button", name=re.compile("^mute “")).click()
    expect(page.locator("[data-muted]")).to_have_count(1)
    assert_move_ends_at_a_point(page)
    assert arrows(page, PARTS) != before

    click(page, "Undo all")
    click(page, "Heads")
    page.get_by_role("button", name=re.compile("^Head 12, ")).click()
    expect(page.locator(".vb-matrix:visible")).to_be_visible()

    click(page, "Picture")
    page.get_by_label("Projection").select_option("ica")
    expect(page.locator(".vb-axes")).to_contain_text("ICA")
    word(page, "Ines").click()
    click(page, "Attention")
    expect(page.locator(".vb-attends").first).to_be_attached()
    expect(page.locator(".vb-remark")).to_contain_text("PCA")
    expect(page.get_by_role("button", name="Move", exact=True)).to_have_count(0)
