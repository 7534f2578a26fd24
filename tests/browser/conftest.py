from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.servers import chromium, hosting_folder
from visbert.hosting import publish, space

expect.set_options(timeout=60_000)
READY = '.vb-plot:not([aria-busy="true"]) .scatterlayer'
SAMPLE = "?sample=squad-penicillin"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Every test in this folder starts a browser."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """The static site: the same viewer as the app's, and quicker to load."""
    folder = tmp_path_factory.mktemp("site")
    publish.write(space.static_files(None), folder)
    with hosting_folder(folder) as url:
        yield url


@pytest.fixture
def visit(browser):
    """Open a page. The test fails if a script throws, or if another host is asked for anything."""
    contexts, faults = [], []

    def visit(url, ready=READY, width=1280, height=900, prepare=None, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.on("pageerror", lambda e: "/static/notebook/" in (e.stack or "") or faults.append(e))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        local = ("http://127.0.0.1", "file:", "blob:", "data:", url)
        page.on("request", lambda r: r.url.startswith(local) or faults.append(r.url))
        if prepare:
            prepare(page)
        page.goto(url, wait_until="commit" if ready else "load")
        if ready:
            page.wait_for_selector(ready, state="attached")
            page.wait_for_selector(".vb-early", state="detached")  # a move could swallow a click
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def host(tmp_path):
    """Serve a page from a second origin."""
    with hosting_folder(tmp_path) as url:

        def host(html):
            (tmp_path / "host.html").write_text(f"<!doctype html><meta charset=utf-8>{html}")
            return url + "host.html"

        yield host


def with_form(page):
    """The form comes after the first picture, and this link with it."""
    page.get_by_role("button", name="Edit", exact=True).wait_for()
    return page


def submit(page, question, context, answer=""):
    with_form(page)
    for name, text in (("question", question), ("context", context), ("answer", answer)):
        box(page, name).fill(text)
    page.get_by_role("button", name="Analyze").click()


def box(page, name):
    return page.locator(f".visbert-{name} :is(textarea, input)")


def at_layer(page, layer):
    expect(page.locator(".vb-plot").first).to_have_attribute("data-layer", str(layer))


def at_rest(page):
    """Wait until every change has been drawn, and nothing glides."""
    expect(page.locator('.vb-plot[aria-busy="true"]')).to_have_count(0)


def copied(page, button="Copy link"):
    page.get_by_role("button", name=button).click()
    text = page.locator(".vb-code:visible").input_value()
    page.locator(".vb-code:visible").press("Escape")
    return text


def download(page, group, kind, folder):
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as started:
        page.get_by_role("group", name=group).get_by_role("button", name=kind).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def click(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()
