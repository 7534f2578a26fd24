import csv

from playwright.sync_api import expect

import visbert
from benchmarks.servers import ROOT
from tests.browser.conftest import SAMPLE, at_layer, box, click, copied, download, with_form
from visbert import gallery

FOOLED = "?sample=lab-curie-meitner"


def test_a_comparison_shares_one_slider_and_marks_twins_and_changes(visit, site):
    page = visit(site + FOOLED)
    expect(page.locator(".vb-outcome")).to_contain_text("FooledBefore: “polonium”")
    expect(page.locator('[data-changed="added"]').first).to_have_text("Meitner")
    expect(page.get_by_role("button", name="Added")).to_be_visible()
    expect(page.locator(".vb-chart")).to_have_count(2)
    expect(page.locator(".vb-viewer")).to_contain_text("Where the harm enters")
    page.get_by_label("Layer", exact=True).fill("4")
    expect(page.locator('.vb-plot[data-layer="4"]')).to_have_count(2)
    for side in (0, 1):
        page.locator(".vb-context .vb-word", has_text="Warsaw").nth(side).hover()
        expect(page.locator(".vb-tip b")).to_have_text(["Warsaw", "Warsaw"])
    page.get_by_role("tab", name="SQuAD").click()
    expect(page.locator(".vb-plot[data-layer]")).to_have_count(1)


def test_a_comparison_embeds_and_exports_like_any_analysis(visit, site, tmp_path):
    embed = visit(f"{site}{FOOLED}&embed=1", width=360)
    assert embed.evaluate("document.documentElement.scrollWidth") <= 360
    page = visit(site + FOOLED)
    with download(page, "Data", "CSV", tmp_path).open(encoding="utf-8-sig", newline="") as file:
        added = {
            (row["side"], row["twin"]) for row in csv.DictReader(file) if row["group"] == "added"
        }
    assert added == {("after", "")}
    assert download(page, "This layer", "SVG", tmp_path).read_text().count("Layer 10") == 2
    path = download(page, "Offline viewer", "HTML", tmp_path)
    assert visbert.load(path) == visbert.load(gallery.STARTERS / "lab-curie-meitner.json")
    expect(visit(path.as_uri(), offline=True).locator(".vb-plot[data-layer]")).to_have_count(2)


def test_an_attack_ends_in_a_comparison_with_a_trace_and_a_link(visit, app):
    page = visit(f"{app}?sample=squad-voyager")
    click(page, "Try to fool it")
    expect(page.locator(".vb-outcome")).to_contain_text("Fooled")
    expect(page.locator(".vb-tries li").last).to_contain_text("Fooled")
    click(page, "Trace it")
    expect(page.locator(".vb-viewer")).to_contain_text("The edit takes “August 2012” from")
    expect(page.locator(".vb-patching tr")).to_have_count(1 + 3 + 3)
    first_layer = page.locator(".vb-patching td:first-of-type")
    assert all(cell.get_attribute("title").endswith(": 0%") for cell in first_layer.all())
    other = visit(copied(page), ready=".vb-outcome")
    expect(other.locator(".vb-outcome")).to_have_text(page.locator(".vb-outcome").text_content())

    click(page, "Change the true answer")
    click(page, "No")
    expect(page.locator(".vb-tries li").last).not_to_contain_text("Fooled")

    click(page, "Edit it")
    page.get_by_label("Distracting sentence").fill("Tea is hot.")
    click(page, "Add it and compare")
    expect(page.locator(".vb-outcome")).to_contain_text("Heldif “August 2012” is still the true")
    expect(page.locator('[data-changed="added"]')).to_have_text(["Tea", "is", "hot", "."])


def test_an_added_sentence_can_change_the_truth_and_a_reply_can_be_changed(visit, app):
    page = with_form(visit(app + SAMPLE))
    typed = {"question": "Where does Anna live?", "context": "Anna lives in Rome.", "answer": ""}
    for name, text in typed.items():
        box(page, name).fill(text)
    page.get_by_label("Distracting sentence").fill("Today Anna lives in Oslo")
    click(page, "Add it and compare")
    badge = page.locator(".vb-outcome .vb-verdict")
    expect(page.locator(".vb-outcome")).to_contain_text("if “Rome” is the true answer")
    click(page, "No")
    expect(badge).to_have_count(0)
    page.get_by_label("The true answer now").fill("Oslo")
    click(page, "Use this answer")
    expect(page.locator(".vb-reply")).to_contain_text("Change the true answer")
    after_no = badge.text_content()
    click(page, "Change the true answer")
    click(page, "Yes")
    expect(page.locator(".vb-reply")).to_contain_text("Change the true answer")
    assert {after_no.split()[-1], badge.text_content().split()[-1]} == {"Held", "Fooled"}

    click(page, "Go on from the edited text")
    click(page, "Compare with the original")
    expect(page.locator(".vb-outcome")).to_contain_text("Before: “Rome”")


def test_where_no_sentence_fits_the_cursor_goes_to_your_own(visit, app):
    page = with_form(visit(app + SAMPLE))
    box(page, "question").fill("Why is the sky blue?")
    box(page, "context").fill("It is blue because air scatters light.")
    click(page, "Try to fool it")
    expect(page.locator(".vb-lab .vb-results")).to_contain_text("write your own")
    expect(page.get_by_label("Distracting sentence")).to_be_focused()


def test_an_attack_can_be_cancelled(visit, app):
    page, held = visit(app + SAMPLE), []
    page.route("**/call/work", lambda route: held.append(route))
    click(page, "Try to fool it")
    while not held:
        page.wait_for_timeout(50)
    click(page, "Cancel")
    expect(page.locator(".vb-lab .vb-message")).to_contain_text("Cancelled after 0 tries")
    with page.expect_response("**/call/work"):
        held[0].continue_()
    expect(page.locator(".vb-tries li")).to_have_count(0)


def test_probes_and_edits_open_as_comparisons(visit, app):
    page = with_form(visit(app + SAMPLE))
    click(page, "Remove the supporting fact")
    expect(page.locator(".vb-outcome")).to_contain_text("Answer changed")
    original = page.locator(".vb-context").first.text_content()
    box(page, "context").fill(original.replace("Oxford", "Leeds"))
    click(page, "Compare with the original")
    expect(page.locator("[data-changed]")).to_have_text(["Oxford", "Leeds"])
    expect(page.locator(".vb-outcome")).to_contain_text("Same answer")
    click(page, "Yes")
    expect(page.locator(".vb-outcome")).to_contain_text("Held")

    box(page, "context").fill(original.replace("Howard Florey and Ernst Chain", "Ada Lind"))
    click(page, "Compare with the original")
    expect(page.locator(".vb-outcome")).to_contain_text("Answer changed")
    click(page, "No")
    expect(page.get_by_label("The true answer now")).to_have_value("Ada Lind")
    click(page, "Use this answer")
    expect(page.locator(".vb-outcome")).to_contain_text("Held")
    expect(box(page, "answer")).to_have_value("Ada Lind")


def test_two_models_stand_side_by_side_with_12_layers_beside_24(visit, site):
    page = visit(f"{site}?sample=lab-longitude-large&layer=24")
    expect(page.locator(".vb-half h3")).to_contain_text(["SQuAD layer 12", "HotpotQA layer 24"])
    at_layer(page, 24)


def test_your_model_runs_a_hub_id_and_says_when_it_has_no_head(visit, app):
    page = visit(f"{app}?tab=model")
    page.get_by_label("Hub id").fill("/tmp")
    click(page, "Run it")
    expect(page.locator(".vb-failed")).to_contain_text("no such model")
    page.get_by_label("Hub id").fill("bert-base-uncased")
    page.get_by_label("Model to set beside it").fill("squad")
    click(page, "Run it")
    expect(page.locator(".vb-side").first).to_contain_text("no trained question-answering head")
    expect(page.locator(".vb-side .vb-answer")).to_have_count(1)
    page.get_by_role("tab", name="bAbI").click()
    page.get_by_label("File of questions").set_input_files(ROOT / "examples/questions.csv")
    expect(page.get_by_label("Against for the file")).to_contain_text("bert-base-uncased")
