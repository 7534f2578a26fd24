import json
import re
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import SAMPLE, at_layer, at_rest, box, copied
from visbert import gallery, load
from visbert.gallery.cache import Cache

ENTRIES = [entry.id for entry in Cache(gallery.STARTERS).entries()]

# Going back and forth in the history opens a sample without loading the page again.
OUT_OF_FRAME = """async (ids) => {
  const faults = [], frame = () => new Promise(requestAnimationFrame);
  for (const id of ids) {
    history.pushState(null, '', `?embed=1&sample=${id}`);
    dispatchEvent(new PopStateEvent('popstate'));
    do await frame(); while (!location.search.includes('layer='));
    const parts = '.vb-plot, .vb-slider, .vb-play, .vb-chip, .vb-zoom, .vb-edit:not(:empty),'
      + '.vb-pair-question';
    for (const part of document.querySelectorAll(parts)) {
      const { right, bottom, height } = part.getBoundingClientRect();
      const least = part.matches('.vb-plot') ? 140 : 15;
      if (bottom > innerHeight || right > innerWidth || height < least)
        faults.push(`${id} ${part.className}`);
    }
  }
  return faults;
}"""


@pytest.mark.parametrize("width", [360, 640, 720])
def test_every_samples_picture_and_controls_fit_the_frame(visit, site, width):
    page = visit(f"{site}{SAMPLE}&embed=1", width=width, height=720, reduced_motion="reduce")
    assert len(ENTRIES) > 40 and page.evaluate(OUT_OF_FRAME, ENTRIES) == []


@pytest.mark.parametrize("sample", ["squad-curie&layer=11", "hotpot-kurosawa&layer=9"])
def test_a_narrow_embed_cuts_no_sentence(visit, site, sample):
    page = visit(f"{site}?embed=1&sample={sample}", width=360, height=720)
    expect(page.locator(".vb-room > p")).to_be_in_viewport(ratio=1)
    assert page.locator(".vb-asked").evaluate("part => part.scrollHeight <= part.clientHeight + 1")


def test_a_lab_embed_shows_the_question_and_the_added_sentence(visit, site):
    stored = json.loads((gallery.STARTERS / "lab-curie-meitner.json").read_bytes())
    (added,) = stored["added"]
    page = visit(f"{site}?sample=lab-curie-meitner&embed=1", width=720, height=720)
    sentence = stored["after"]["context"][added["start"] : added["end"]]
    expect(page.locator(".vb-edit").get_by_text(sentence)).to_be_in_viewport(ratio=1)
    question = page.locator(".vb-pair-question").get_by_text(stored["after"]["question"])
    expect(question).to_be_in_viewport(ratio=1)


def test_an_embed_is_dark_in_a_dark_page_and_can_be_the_picture_alone(visit, site, host):
    page = visit(f"{site}{SAMPLE}&layer=3&pin=q0")
    whole = copied(page, "Embed")
    page.get_by_role("button", name="Embed").click()
    page.get_by_label("Picture only").check()
    page.get_by_label("colours").select_option("Light")
    bare = page.locator(".vb-code:visible").input_value()
    page = visit(host(f"<body style='background:#111;color:#eee'>{whole}{bare}"), ready=None)
    first, second = (page.frame_locator("iframe").nth(n) for n in (0, 1))
    expect(first.locator(".vb-dark .vb-context")).to_be_visible()
    expect(first.get_by_role("button", name="Unpin Who")).to_be_visible()
    at_layer(second, 3)
    at_rest(second)
    expect(second.locator(".vb-dark, .vb-text:visible")).to_have_count(0)
    expect(second.get_by_label("Layer", exact=True)).to_be_visible()


# Each of these opens something that asks for the reader's attention, and names it.
EAGER_VIEWS = {
    f"{SAMPLE}&why=answer&embed=1": ".vb-effects",
    f"{SAMPLE}&token=5&embed=1&only=picture": ".vb-arrow",
    "?lesson=how-heads&embed=1": ".vb-inspector",
    f"{SAMPLE}&why=answer": ".vb-effects",
}
# The top of each embed is in the window, because a browser pauses a frame that is out of sight.
HOST = """<input autofocus><div style="margin: 600px 0 1500px; display: flex">{}</div>
<script>
  const disturbances = [];
  addEventListener("scroll", () => disturbances.push("scroll"));
  addEventListener("focusout", () => disturbances.push("focus"));
</script>"""


def framed(url):
    return f'<iframe src="{url}" width="400" height="720" style="flex: none"></iframe>'


def disturbances(page):
    """What has scrolled the host or taken its focus, once anything that waits a frame has run."""
    page.wait_for_timeout(300)
    expect(page.locator("input[autofocus]")).to_be_focused()
    return page.evaluate("disturbances")


def test_no_frame_scrolls_its_host_or_takes_its_focus(visit, site, host):
    notebook_cell = load(gallery.STARTERS / "squad-penicillin.json")._repr_html_()
    frames = "".join(framed(site + view) for view in EAGER_VIEWS) + notebook_cell
    page = visit(host(HOST.format(frames)), ready=None, width=2100, reduced_motion="reduce")
    for n, part in enumerate([*EAGER_VIEWS.values(), ".vb-answer"]):
        expect(page.frame_locator("iframe").nth(n).locator(f"{part} >> nth=0")).to_be_attached()
    assert disturbances(page) == []

    # A click may scroll an embed's own frame, and nothing around it.
    embed = page.frame_locator("iframe").first
    why = embed.get_by_role("button", name="Why this answer?")
    why.click()
    why.click()
    page.wait_for_timeout(300)
    assert embed.locator("html").evaluate("() => scrollY") > 0
    assert page.evaluate("scrollY") == 0


def test_a_gradio_app_scrolls_its_host_only_at_the_readers_click(visit, app, host):
    with urlopen(app) as response:
        index = response.read().decode()
    script = re.search(r'src="\.?/?(assets/index-[^"]+\.js)"', index)[1]
    tags = f"""<script type="module" src="{app}{script}"></script>
        <gradio-app style="flex: 1" src="{app}{SAMPLE}&why=answer" eager="true"></gradio-app>"""
    page = visit(host(HOST.format(tags)), ready=".vb-effects", reduced_motion="reduce")
    edit = page.get_by_role("button", name="Edit", exact=True)
    edit.wait_for()
    assert disturbances(page) == []
    edit.click()
    expect(box(page, "question")).to_be_focused()
    expect(box(page, "context")).to_be_in_viewport()
