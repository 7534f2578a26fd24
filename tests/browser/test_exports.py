import base64
import csv
import json
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import visbert
from benchmarks.servers import free_port, running
from tests.browser.conftest import SAMPLE, at_layer, click, download, submit
from visbert import gallery

CACHED = gallery.STARTERS / "squad-penicillin.json"


def open_file(page, path):
    page.locator('input[accept=".json,.html"]').set_input_files(path)


def test_the_html_file_is_the_whole_viewer_offline_as_it_was_left(visit, app, tmp_path):
    page = visit(f"{app}{SAMPLE}&layer=4&hide=fact&pin=c18")
    path = download(page, "Offline viewer", "HTML", tmp_path)
    assert path.stat().st_size < 2e6 and visbert.load(path) == visbert.load(CACHED)
    page = visit(path.as_uri(), offline=True)
    at_layer(page, 4)
    expect(page.locator('[data-group="fact"]')).to_have_attribute("aria-pressed", "false")
    expect(page.locator("[data-pinned]")).to_have_text("Alexander")
    page.get_by_label("Layer", exact=True).fill("2")
    at_layer(page, 2)
    expect(page.locator(".vb-answer")).to_have_text("Howard Florey and Ernst Chain")


def test_a_muted_picture_and_its_explanation_are_whole_in_each_download(visit, app, tmp_path):
    page = visit(f"{app}?sample=squad-ship&why=0-4")
    expect(page.locator(".vb-why")).to_contain_text("Selected")
    click(page, "Download")
    layers = page.get_by_role("group", name="The strip's layers")
    layers.get_by_role("button", name="1", exact=True).click()
    chosen = layers.get_by_role("button", pressed=True).all_text_contents()
    page.keyboard.press("Escape")
    page.locator(".vb-context .vb-word").last.click()
    click(page, "Mute")
    expect(page.locator(".vb-muted")).to_be_visible()

    strip = download(page, "A strip of layers", "SVG", tmp_path)
    texts = [text.text for text in texts_of(strip)]
    assert [text.split()[1] for text in texts if text.startswith("Layer ")] == chosen
    assert "muted" in strip.name and any(text.startswith("Muted: ") for text in texts)

    saved = download(page, "Offline viewer", "HTML", tmp_path)
    analysis = visbert.load(saved)
    analysis.save(tmp_path / "python.csv")
    rows = download(page, "Data", "CSV", tmp_path).read_bytes()
    assert analysis.to_pandas().muted.any() and rows == (tmp_path / "python.csv").read_bytes()
    offline = visit(saved.as_uri(), offline=True)
    expect(offline.locator(".vb-why")).to_contain_text(analysis.why_other.answer.text)
    expect(offline.locator(".vb-muted")).to_be_visible()


def test_the_json_opens_again_in_python_and_in_the_app(visit, app, tmp_path):
    path = download(visit(app + SAMPLE), "Data", "JSON", tmp_path)
    assert visbert.load(path) == visbert.load(CACHED)
    page = visit(f"{app}?tab=babi")
    open_file(page, path)
    expect(page.locator(".vb-answer")).to_have_text("Howard Florey and Ernst Chain")


def test_the_csv_has_every_point_and_no_formula(visit, app, tmp_path):
    page = visit(app)
    submit(page, "Who?", '=SUM(1), "Zoë" @home +2')
    expect(page.locator(".vb-context")).to_contain_text("SUM")
    path = download(page, "Data", "CSV", tmp_path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["layer"] for row in rows} == {str(layer) for layer in range(13)}
    assert {"'=", "'@", "'+", '"', ",", "Zoë"} <= {row["word"] for row in rows}
    visbert.load(download(page, "Data", "JSON", tmp_path)).save(tmp_path / "python.csv")
    assert (tmp_path / "python.csv").read_bytes() == path.read_bytes()


@pytest.mark.parametrize("name", ["lab-curie-meitner", "lab-longitude-large", "tasks-planets"])
def test_python_saves_the_same_csv_as_the_viewer(visit, tmp_path, name):
    document = visbert.load(gallery.STARTERS / f"{name}.json")
    for kind in ("html", "csv"):
        document.save(tmp_path / f"python.{kind}")
    path = download(visit((tmp_path / "python.html").as_uri()), "Data", "CSV", tmp_path)
    assert (tmp_path / "python.csv").read_bytes().split(b"\n") == path.read_bytes().split(b"\n")


def texts_of(path):
    return list(ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text"))


def test_a_strip_has_the_chosen_layers_and_the_pins_and_prints_in_grey(visit, site, tmp_path):
    page = visit(f"{site}{SAMPLE}&layer=10&pin=c18", color_scheme="dark")
    image = Image.open(download(page, "This layer", "PNG", tmp_path)).convert("RGB")
    assert image.width > 2000 and image.getpixel((1, 1)) == (255, 255, 255)

    click(page, "Download")
    layers = page.get_by_role("group", name="The strip's layers")
    first = layers.get_by_role("button", pressed=True).all_text_contents()
    for layer in sorted({"0", "1"} ^ set(first), key=int):
        layers.get_by_role("button", name=layer, exact=True).click()
    page.get_by_label("For print").check()
    page.keyboard.press("Escape")
    path = download(page, "A strip of layers", "SVG", tmp_path)
    texts = texts_of(path)
    titles = [text.text.split(" · ")[0] for text in texts if text.text.startswith("Layer ")]
    assert titles == ["Layer 0", "Layer 1"]
    assert [text.get("paint-order") for text in texts if text.text == "Alexander"] == ["stroke"] * 2
    assert ElementTree.parse(path).getroot().get("width") == "85mm"
    image = Image.open(download(page, "This layer", "PNG", tmp_path)).convert("RGB")
    assert np.ptp(np.asarray(image), axis=2).max() < 20


@pytest.mark.parametrize("name", ["squad-curie", "hotpot-kahlo", "lab-curie-meitner"])
def test_the_print_strip_fits_a_page_and_its_png_knows_its_size(visit, site, tmp_path, name):
    page = visit(f"{site}?sample={name}")
    click(page, "Download")
    page.get_by_label("For print").check()
    page.keyboard.press("Escape")
    root = ElementTree.parse(download(page, "A strip of layers", "SVG", tmp_path)).getroot()
    height = float(root.get("height").removesuffix("mm"))
    image = Image.open(download(page, "A strip of layers", "PNG", tmp_path))
    assert 150 < height <= 230
    assert 25.4 * image.height / image.info["dpi"][1] == pytest.approx(height, abs=0.5)


def test_a_zoomed_figure_from_a_phone_keeps_its_title_and_its_clusters_legend(
    visit, site, tmp_path
):
    page = visit(f"{site}?sample=hotpot-kahlo", width=360)
    click(page, "Picture")
    page.get_by_label("Colour by clusters").check()
    click(page, "Zoom in")
    question = page.locator(".vb-question").text_content()
    page = visit(download(page, "This layer", "SVG", tmp_path).as_uri(), ready=None)
    text = " ".join(page.locator("text").all_text_contents())
    assert question in text and "Cluster 2" in text
    outside = """(root) => [...root.querySelectorAll('text')].filter((text) => {
        const [inner, outer] = [text, root].map((node) => node.getBoundingClientRect());
        return inner.right > outer.right || inner.bottom > outer.bottom }).length"""
    assert page.locator(":root").evaluate(outside) == 0


def test_the_static_site_offers_no_link_that_it_cannot_draw(visit, site):
    text = json.dumps({"question": "Who?", "context": "Mira.", "answer": "", "model": "squad"})
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")
    page = visit(site)
    for act, shown in (
        (lambda: page.evaluate("(q) => location.hash = q", f"q={packed}"), "Mira."),
        (lambda: open_file(page, CACHED), "Opened from"),
    ):
        act()
        expect(page.locator(".vb-page")).to_contain_text(shown)
        click(page, "Copy link")
        expect(page.get_by_text("a link cannot draw").first).to_be_visible()
        expect(page.locator(".vb-code:visible")).to_have_count(0)
        page.keyboard.press("Escape")


def test_a_crafted_file_runs_no_script(visit, site, tmp_path):
    attack = "<img src=x onerror=alert(1)>"
    data = json.loads(CACHED.read_bytes()) | {"model": attack, "notices": [attack]}
    data["groups"][0]["label"] = data["tokens"][0]["text"] = data["answer"]["text"] = attack
    (tmp_path / "a.json").write_text(json.dumps(data))
    page = visit(site)
    open_file(page, tmp_path / "a.json")
    expect(page.locator(".vb-answer")).to_have_text(attack)
    expect(page.locator(".vb-root img")).to_have_count(0)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"context": "a" * 200_001}, "longer than 200,000"),
        ({"padding": " " * 9_000_000}, "larger than 8 MB"),
        ({"layers": [{}] * 13}, "has no “points” field"),
        ({"format": 99}, "newer VisBERT"),
    ],
    ids=range(4),
)
def test_a_file_past_the_limits_is_refused(visit, site, tmp_path, change, cause):
    (tmp_path / "a.json").write_text(json.dumps(json.loads(CACHED.read_bytes()) | change))
    page = visit(site)
    open_file(page, tmp_path / "a.json")
    expect(page.locator(".vb-notice")).to_contain_text(cause)


def test_two_analyses_in_a_real_notebook_do_not_collide(visit, tmp_path):
    paths = [str(gallery.STARTERS / f"{id}.json") for id in ("squad-penicillin", "hotpot-kahlo")]
    source = f"import visbert\ndisplay(*map(visbert.load, {paths}))"
    empty = {"metadata": {}, "outputs": [], "execution_count": None}
    cells = [{"cell_type": "code", "source": source} | empty]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": kernel, "cells": cells}
    (tmp_path / "two.ipynb").write_text(json.dumps(notebook))
    port = free_port()
    flags = ["--no-browser", "--allow-root", f"--port={port}", "--IdentityProvider.token=test"]
    homes = dict.fromkeys(("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"), tmp_path / "jupyter")
    with running(
        "-m", "notebook", *flags, "--ip=127.0.0.1", cwd=tmp_path, ready="api", port=port, **homes
    ) as url:
        page = visit(f"{url}notebooks/two.ipynb?token=test", ready=".jp-Cell", height=2200)
        page.wait_for_selector('.jp-Notebook-ExecutionIndicator[data-status="idle"]')
        # Jupyter drops a key that comes while it is still starting, and may say so in a dialog.
        dismiss = page.locator(".jp-Dialog .jp-mod-accept")
        page.add_locator_handler(dismiss, lambda button: button.click())
        for _ in range(30):
            if page.locator(".jp-InputPrompt").text_content() != "[ ]:":
                break
            page.locator(".jp-CodeCell .cm-content").click()
            page.keyboard.press("Control+Enter")
            page.wait_for_timeout(2000)
        first, second = (page.frame_locator('iframe[title="VisBERT"]').nth(n) for n in (0, 1))
        at_layer(second, 20)
        first.get_by_label("Layer", exact=True).fill("1")
        at_layer(first, 1)
        at_layer(second, 20)
