import base64
import json
import re
import zlib

import pytest
from playwright.sync_api import expect

from benchmarks.servers import hosting_folder, python, running
from tests.browser.conftest import SAMPLE, at_layer, box, copied, submit
from visbert import cli


def fragment(**fields):
    fields = {
        "question": "Who won?",
        "context": "Mira won.",
        "answer": "",
        "model": "squad",
    } | fields
    return "#q=" + base64.urlsafe_b64encode(
        zlib.compress(json.dumps(fields).encode())
    ).decode().rstrip("=")


def test_the_address_holds_the_view(visit, app):
    page = visit(f"{app}?sample=hotpot-kahlo&layer=3")
    page.get_by_role("button", name="Context", exact=True).click()
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(
        re.compile(r"(?=.*tab=hotpot)(?=.*layer=4)(?=.*hide=special%2Ccontext)")
    )
    page.reload()
    at_layer(page, 4)
    expect(page.get_by_role("button", name="Context", exact=True)).to_have_attribute(
        "aria-pressed", "false"
    )


def test_a_link_carries_typed_input_to_a_space_that_starts_from_its_folder(visit, app, tmp_path):
    page = visit(f"{app}?layer=5")
    submit(page, "Who won?", "🎉 Zoë won & left #1.", "Zoë")
    expect(page.locator(".vb-context")).to_have_text("🎉 Zoë won & left #1.")
    cli.main(["publish", "ada/demo", "--dry-run", str(tmp_path)])
    assert str(tmp_path) in python("-c", "import visbert; print(visbert)", cwd=tmp_path).stdout
    with running("app.py", cwd=tmp_path) as restarted:
        other = visit(copied(page).replace(app, restarted))
        expect(other.locator(".vb-context")).to_have_text("🎉 Zoë won & left #1.")
        expect(box(other, "answer")).to_have_value("Zoë")
        at_layer(other, 5)
        expect(other).to_have_url(re.compile("#q="))
        other = visit(f"{restarted}?tab=babi")  # its adapter is in the folder too
        submit(other, "Where is Mary?", "Mary went to the cinema. John went to the office.")
        expect(other.locator(".vb-answer")).to_have_text("cinema")


@pytest.mark.parametrize(
    "link",
    [
        "?sample=gone",
        "?layer=-1",
        "?sample=typed",
        fragment()[:-9],
        fragment(context="a" * 20_001),
        fragment(context="a" * 50_000_000),
        fragment(projection="x"),
        fragment(question=7),
    ],
    ids=["sample", "layer", "no fragment", "cut", "long", "expanding", "projection", "type"],
)
def test_a_broken_link_opens_the_default_view_with_a_notice(visit, site, link):
    page = visit(site + link)
    expect(page.get_by_role("alert").first).to_contain_text("This link cannot be opened")
    expect(page.locator(".vb-place")).to_contain_text("1/")


def test_a_link_downloads_no_model_until_the_reader_agrees(visit, app):
    asked = []
    link = app + fragment(model="ada/large")
    page = visit(
        link, ready=".vb-linked p", prepare=lambda p: p.on("request", lambda r: asked.append(r.url))
    )
    expect(page.get_by_role("status").get_by_role("button", name="Run it")).to_be_visible()
    assert not [url for url in asked if "/call/" in url]


def test_inside_the_hubs_frame_the_parent_is_told_the_view(visit, app):
    parent = f"""<script>onmessage = (e) => e.data.queryString && (window.told = e.data)
        </script><iframe src="{app}{SAMPLE}&layer=2" width=1200 height=900></iframe>"""
    mock = "https://huggingface.co/spaces/ada/demo"

    def serve(page):
        page.route(
            "https://huggingface.co/**", lambda r: r.fulfill(body=parent, content_type="text/html")
        )

    page = visit(mock, ready=None, prepare=serve, permissions=["local-network-access"])
    frame = page.frame_locator("iframe")
    frame.get_by_label("Layer", exact=True).fill("7")
    page.wait_for_function("window.told?.queryString.includes('sample=squad-penicillin&layer=7')")
    assert copied(frame) == f"{app}?tab=squad&sample=squad-penicillin&layer=7"


def test_two_embeds_on_another_origin_fit_follow_its_theme_and_stay_apart(visit, app, host):
    snippet = copied(visit(f"{app}{SAMPLE}&layer=3"), "Embed")
    style = "<style>:root { color-scheme: dark } body { margin: 0 }</style>"
    page = visit(host(style + snippet * 2), ready=None, width=360, height=1500)
    first, second = (page.frame_locator("iframe").nth(n) for n in (0, 1))
    at_layer(second, 3)
    first.get_by_label("Layer", exact=True).fill("9")
    at_layer(first, 9)
    at_layer(second, 3)
    expect(first.get_by_role("tab")).to_have_count(0)
    assert first.locator("html").evaluate("root => root.scrollWidth") <= 360


def test_an_embed_takes_the_theme_it_is_given(visit, app):
    expect(visit(f"{app}?embed=1&__theme=dark").locator(".vb-embed")).to_have_class(
        re.compile("vb-dark")
    )


def test_gradio_app_works_and_leaves_the_hosts_address_alone(visit, app, host):
    index = visit(app).content()
    script = re.search(r'src="\.?/?(assets/index-[^"]+\.js)"', index)[1]
    tags = (
        f'<script type="module" src="{app}{script}"></script><gradio-app src="{app}"></gradio-app>'
    )
    address = host(tags) + "?mine=1&layer=2#top"
    page = visit(address)
    page.get_by_label("Layer", exact=True).fill("7")
    submit(page, "Who won the race?", "Mira won the race.")
    expect(page.locator(".vb-answer")).to_have_text("Mira")
    page.wait_for_timeout(400)
    assert page.url == address and copied(page).startswith(app)


def test_the_static_site_works_from_a_subfolder_and_loads_samples_on_demand(visit, tmp_path):
    python("-m", "visbert", "publish", "ada/demo", "--static", "--dry-run", tmp_path / "demo")
    asked = []
    with hosting_folder(tmp_path) as url:
        page = visit(
            f"{url}demo/{SAMPLE}&layer=2",
            prepare=lambda p: p.on("request", lambda r: asked.append(r.url)),
        )
        at_layer(page, 2)
        assert len([address for address in asked if "/samples/" in address]) == 1
        assert visit(f"{url}demo/?embed=1").locator(".vb-embed").locator(".vb-plot").is_visible()
        typed = visit(f"{url}demo/{fragment(context='<b>Mira</b> won.')}", ready=".vb-linked p")
        expect(typed.locator(".vb-linked")).to_contain_text(
            re.compile("needs the live app.*<b>Mira</b> won.")
        )
