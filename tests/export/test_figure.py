import html
from collections import Counter
from xml.etree import ElementTree

import pytest
from PIL import Image

import visbert
from visbert import gallery
from visbert.core.palette import STYLES
from visbert.export import images


@pytest.mark.parametrize("layer", [0, 6, 10, 12])
def test_every_word_of_the_answer_is_labelled_and_no_word_twice(layer):
    figure = visbert.load(gallery.STARTERS / "squad-penicillin.json").figure(layer)
    counts = Counter(note.text for note in figure.layout.annotations)
    assert counts.keys() >= {"Howard", "Florey", "and", "Ernst", "Chain"}
    assert len(counts) > 12 and set(counts.values()) == {1}


def test_a_comparison_has_both_sides_on_one_scale_and_each_key_once():
    comparison = visbert.load(gallery.STARTERS / "lab-curie-meitner.json")
    figure = comparison.figure(8)
    for axis, points in zip(("x", "x2"), comparison.steps[8].points, strict=True):
        traces = [trace for trace in figure.data if trace.xaxis == axis]
        drawn = {point for trace in traces for point in zip(trace.x, trace.y, strict=True)}
        assert drawn == set(map(tuple, points.tolist()))
    assert figure.layout.xaxis.range == figure.layout.xaxis2.range
    keys = Counter(trace.name for trace in figure.data if trace.showlegend)
    assert {"Added", "True answer"} <= keys.keys() and set(keys.values()) == {1}


def test_an_svg_has_the_figures_labels_and_keeps_the_users_text_as_text(tiny, tmp_path):
    question = "Is $a_$ <b>&\x01 東京?"
    analysis = visbert.analyze(question, "Mira won $5 & <i>lost</i> \\frac.", model=tiny)
    analysis.save(tmp_path / "a.SVG", layer=1)
    texts = [text.text for text in ElementTree.parse(tmp_path / "a.SVG").iterfind(".//{*}text")]
    assert texts.count(question.replace("\x01", " ")) == 1
    labels = {html.unescape(note.text) for note in analysis.figure(1).layout.annotations}
    assert len(labels) > 3 and labels <= set(texts)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["hotpot-danube", "tasks-tower", "lab-longitude-large"])
def test_a_png_is_large_enough_to_print_and_has_each_groups_colour(name, tmp_path):
    document = visbert.load(gallery.STARTERS / f"{name}.json")
    document.save(tmp_path / "a.png")
    image = Image.open(tmp_path / "a.png").convert("RGB")
    colours = {"#{:02x}{:02x}{:02x}".format(*colour) for _, colour in image.getcolors(1 << 24)}
    drawn = {trace.marker.color for trace in document.figure().data if trace.visible is True}
    assert image.width > 2000 and drawn <= colours


def test_every_style_has_a_marker_for_images():
    assert {style.symbol for style in STYLES.values()} <= images._MARKERS.keys()


def test_a_layer_that_is_not_there_is_refused_and_no_file_is_written(analysis, tmp_path):
    with pytest.raises(visbert.InputError, match="from 0 to 4"):
        analysis.save(tmp_path / "a.png", layer=5)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_figure_names_its_model_its_variance_and_its_evidence(tmp_path):
    analysis = visbert.load(gallery.STARTERS / "squad-curie.json")
    analysis.save(tmp_path / "a.svg", layer=10)
    analysis.save(tmp_path / "a.pdf", layer=10)
    text = " ".join("".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext()).split())
    layer = analysis.layers[10]
    assert f"Model: squad. Projection: PCA. It keeps {layer.variance_kept:.0%}" in text
    assert layer.evidence[0].text in text and "Evidence" in text
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_ask_saves_and_describes_the_layer_that_is_named(run, tiny, tmp_path):
    command = ["ask", "Who won?", "Mira won.", "--model", tiny, "--out", tmp_path / "a.svg"]
    assert "Layer 2. Phase" in run(*command, "--layer", 2)[1]
    assert "Layer 2. Phase" in (tmp_path / "a.svg").read_text()
    assert "Choose one from 0 to 4" in run(*command, "--layer", 5)[2]


def test_a_phase_that_is_not_seen_is_named_so_in_a_figure_and_in_the_rows():
    analysis = visbert.load(gallery.STARTERS / "babi-task1.json")
    (phase,) = analysis.phases.unseen
    layers = analysis.phases.runs[phase - 1].layers
    assert f"Phase {phase}: not seen" in analysis.figure(layers[-1]).to_json()
    assert "not seen" not in analysis.figure(layers[-1] + 1).to_json()
    assert set(analysis.to_pandas().query("phase_unseen == 1").layer) == set(layers)
    comparison = visbert.load(gallery.STARTERS / "lab-task2-shuffled.json")
    assert comparison.figure(layers[-1]).to_json().count(f"Phase {phase}: not seen") == 2


@pytest.mark.slow
def test_a_muted_analysis_says_so_in_its_figure_and_in_its_rows(tiny, tmp_path):
    muted = visbert.analyze("Who won?", "Mira won the race.", model=tiny, mute=["c5", "race"])
    rows = muted.to_pandas().query("muted == 1 and layer == 0")
    assert list(zip(rows.word, rows.start, strict=True)) == [("won", 5), ("race", 13)]
    (marks,) = (trace for trace in muted.figure().data if trace.name == "Muted")
    assert marks.hovertext == ("won", "race")
    muted.save(tmp_path / "a.svg")
    assert "Muted: won … race" in (tmp_path / "a.svg").read_text()
