"""The manual's links resolve, a command makes its pictures, and it names what is public."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import visbert
from docs.make_pictures import FOLDER, PICTURES

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]
FOR_LOOKING_UP = {"architecture.md", "engine.md", "figures.md", "gallery.md", "reference.md"}
TASK_PAGES = [page for page in sorted(DOCS.glob("*.md")) if page.name not in FOR_LOOKING_UP]
MOST_BYTES = 150_000


def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def inline(page, kind):
    found = []
    for block in blocks(page):
        found += [token for token in block.children or [] if token.type == kind]
    return found


def anchors(page):
    """The anchors that GitHub gives a page's headings."""
    tokens = blocks(page)
    titles = [
        tokens[n + 1].content for n, token in enumerate(tokens) if token.type == "heading_open"
    ]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def name_of(page):
    return page.name


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = []
    for link in inline(page, "link_open"):
        address = link.attrs["href"]
        if address.startswith("https://"):
            continue
        path, _, anchor = address.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(address)
    assert not broken


@pytest.mark.parametrize("page", TASK_PAGES, ids=name_of)
def test_a_tasks_page_opens_with_a_picture(page):
    _title, first_paragraph, *_ = [block for block in blocks(page) if block.type == "inline"]
    assert [token.type for token in first_paragraph.children] == ["image"]


def test_the_pictures_shown_are_those_that_the_command_makes():
    shown = set()
    for page in PAGES:
        for image in inline(page, "image"):
            assert image.content, f"A picture in {page.name} has no alt text."
            shown.add(page.parent / image.attrs["src"])
    assert shown == {FOLDER / f"{name}.png" for name in PICTURES}
    assert shown == set(FOLDER.glob("*.png"))
    assert not [path.name for path in shown if path.stat().st_size > MOST_BYTES]


def test_the_reference_names_every_public_function():
    reference = (DOCS / "reference.md").read_text("utf-8")
    functions = [name for name in visbert.__all__ if name.islower()]
    assert not [name for name in functions if not re.search(rf"\b{name}\(", reference)]
