import json
import re

from playwright.sync_api import expect

from tests.browser.conftest import SAMPLE, at_layer, box, click, copied, with_form
from visbert import gallery

PENICILLIN = json.loads((gallery.STARTERS / "squad-penicillin.json").read_bytes())


def word(page, text):
    return page.locator(".vb-context .vb-word", has_text=text).first


def test_the_diagnosis_jumps_to_its_layer_and_the_panels_follow_the_slider(visit, site):
    page = visit(f"{site}{SAMPLE}&layer=2")
    page.locator(".vb-diagnosis button").click()
    at_layer(page, PENICILLIN["diagnosis"][0]["layer"])
    click(page, "Candidates")
    for number in (5, 9):
        page.get_by_label("Layer", exact=True).fill(str(number))
        layer = PENICILLIN["layers"][number]
        leader = "No answer" if layer["no_answer"] > 0.5 else layer["candidates"][0]["text"][:40]
        expect(page.locator(".vb-bars bdi").first).to_contain_text(leader)
    click(page, "Sentences")
    ranks = page.locator("[data-rank]").evaluate_all("all => all.map((e) => e.dataset.rank)")
    assert ranks == [str(sorted(layer["closeness"])[::-1].index(c) + 1) for c in layer["closeness"]]


def test_a_phase_that_failed_its_test_is_drawn_and_captioned_as_not_seen(visit, site):
    page = visit(f"{site}?sample=babi-task1&layer=5")
    band = page.locator(".vb-segment.vb-not-seen")
    expect(band).to_have_text("2 not seen")
    expect(band).to_have_css("border-top-style", "dashed")
    assert band.bounding_box()["width"] > 200
    expect(page.locator(".vb-room")).to_contain_text("Phase 2: not seen")
    expect(page.locator(".vb-room mark")).to_have_count(0)
    click(page, "Phases")
    expect(page.locator(".vb-curves h3", has_text="not seen")).to_contain_text("Entities")


def test_a_token_s_true_neighbours_come_with_its_trail(visit, site):
    page = visit(f"{site}{SAMPLE}&layer=10")
    word(page, "Howard").hover()
    ring = page.locator(".vb-ring").bounding_box()
    page.mouse.click(ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2)
    click(page, "Neighbours")
    texts = [token["text"] for token in PENICILLIN["tokens"]]
    nearest = PENICILLIN["layers"][10]["neighbours"][texts.index("Howard")]
    expect(page.locator(".vb-tie bdi")).to_have_text([texts[i] for i in nearest])
    expect(page.locator(".vb-stop")).to_have_count(13)
    page.keyboard.press("Escape")
    expect(page.locator(".vb-stop")).to_have_count(0)


def test_clusters_colour_the_tokens_in_every_layer(visit, site):
    page = visit(f"{site}{SAMPLE}&layer=3&hide=special,evidence")
    click(page, "Picture")
    page.get_by_label("Colour by clusters").check()
    expect(page.locator(".vb-legend")).to_contain_text("Cluster 6")
    page.keyboard.press("ArrowRight")
    clusters = [c for c in PENICILLIN["layers"][4]["clusters"] if c >= 0]
    sizes = """(expected) => Object.values(Object.groupBy(document.querySelectorAll('.point'),
        (point) => point.style.fill)).map((all) => all.length).sort((a, b) => a - b) == expected"""
    expected = ",".join(map(str, sorted(map(clusters.count, set(clusters)))))
    assert page.wait_for_function(sizes, arg=expected)


def test_findings_answer_on_the_first_screen_and_give_each_claim_on_a_click(visit, site):
    page = visit(f"{site}?tab=findings", ready=".vb-findings .vb-chart")
    for part in (".vb-lede", ".vb-layers", ".vb-opening .vb-chart"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator(".vb-findings .vb-chart:visible")).to_have_count(1)
    assert 300 < len(page.locator(".vb-findings").inner_text().split()) < 1200
    page.get_by_text("Phase 3: the question draws near").click()
    expect(page.locator(".vb-claim[open] .vb-chart:visible")).to_have_count(3)
    expect(page.locator(".vb-claim[open]")).to_contain_text("against shuffled words")
    assert copied(page) == f"{site}?tab=findings"


def test_another_projection_comes_on_request(visit, app):
    page = visit(f"{app}{SAMPLE}&layer=10")
    place = page.locator(".vb-current").text_content()
    click(page, "Picture")
    page.get_by_label("Projection").select_option("ica")
    expect(page.locator(".vb-axes")).to_contain_text("ICA")
    at_layer(page, 10)
    other = visit(copied(page))
    expect(other.locator(".vb-axes")).to_contain_text("ICA")
    for kept in (page, other):
        expect(kept.locator(".vb-current")).to_have_text(place)


def test_more_tasks_have_a_readout_and_a_form_but_no_phases(visit, app):
    page = visit(f"{app}?sample=tasks-capital&layer=12")
    expect(page.locator(".vb-bars bdi").first).to_have_text("paris")
    expect(page.locator(".vb-segment")).to_have_count(0)
    with_form(page)
    expect(box(page, "question")).to_be_hidden()
    box(page, "context").fill("The capital of Italy is [MASK].")
    click(page, "Analyze")
    expect(page.locator(".vb-bars bdi").first).to_have_text("rome")
    expect(page).to_have_url(re.compile("tab=tasks.*#q="))
