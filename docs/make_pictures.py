"""Make the manual's pictures: `python -m docs.make_pictures [NAME…]` writes docs/pictures/NAME.png.

Each is a screenshot of the running app, or a figure that a `visbert` command saved. All text in
them is the project's own: the starters, and examples/articles.csv.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from huggingface_hub.constants import HF_HOME
from PIL import Image
from playwright.sync_api import Browser, Page

from benchmarks.servers import APP, ROOT, chromium, hosting_folder, running

FOLDER = ROOT / "docs" / "pictures"

_QUESTIONS = ROOT / "examples" / "articles.csv"
_CHECKPOINT = "deepset/bert-base-cased-squad2"
_DRAWN = '.vb-plot:not([aria-busy="true"]) .scatterlayer'
_PATIENCE_MS = 120_000
_MAX_WIDTH = 1400
_COURSE_PAGE = """<!doctype html><meta charset="utf-8">
<body style="margin: 24px 40px; font: 17px/1.5 serif">
<h2 style="margin: 0">Week 6: reading comprehension</h2>
<p>Move the slider, and watch the answer leave the other words.</p>
{tag}"""
_THREE_PHONES = """<!doctype html>
<style>iframe { width: 390px; height: 844px; border: 2px solid #444; border-radius: 18px }</style>
<body style="display: flex; justify-content: space-between">
<iframe src="./?sample=squad-ship&layer=10"></iframe>
<iframe src="./?lesson=topics"></iframe>
<iframe src="./?tab=findings"></iframe>"""


class Workshop:
    """What the pictures are made with. The app and the browser start when they are first needed."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self.scratch = Path(stack.enter_context(TemporaryDirectory()))
        # The user's own collections and studies must neither show nor be replaced. Their
        # downloaded models, which lie under the same cache folder, are still used.
        self._environment = {"XDG_CACHE_HOME": str(self.scratch), "HF_HOME": HF_HOME}

    @cached_property
    def app(self) -> str:
        """The address of the running app."""
        return self._stack.enter_context(running(*APP, **self._environment))

    @cached_property
    def _browser(self) -> Browser:
        return self._stack.enter_context(chromium())

    @contextmanager
    def page(self, address: str, *, width: int = 1280, height: int = 800) -> Iterator[Page]:
        """A new visitor's page at this address."""
        context = self._browser.new_context(
            viewport={"width": width, "height": height}, reduced_motion="reduce"
        )
        with context:
            context.set_default_timeout(_PATIENCE_MS)
            page = context.new_page()
            page.goto(address)
            yield page

    @contextmanager
    def view(self, query: str, *, height: int = 800) -> Iterator[Page]:
        """The app at a link, once its picture is drawn."""
        with self.page(f"{self.app}?{query}", height=height) as page:
            page.wait_for_selector(_DRAWN, state="attached")
            page.wait_for_selector(".vb-early", state="detached")
            yield page

    def visbert(self, *arguments: str | Path) -> None:
        """Run the `visbert` command."""
        command = [sys.executable, "-m", "visbert", *arguments]
        subprocess.run(command, cwd=ROOT, env=os.environ | self._environment, check=True)

    def figure(self, *arguments: str | Path) -> bytes:
        """The PNG that `visbert ARGUMENTS --out FILE` saves."""
        out = self.scratch / "figure.png"
        self.visbert(*arguments, "--out", out)
        return out.read_bytes()


def _cropped(page: Page, top: str, bottom: str) -> bytes:
    """A screenshot from the top of one element to the bottom of another, and as wide as that."""
    page.locator('.vb-plot[aria-busy="true"]:visible').first.wait_for(state="detached")
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    first = page.locator(top).first.bounding_box()
    last = page.locator(bottom).first.bounding_box()
    if first is None or last is None:
        raise RuntimeError(f"The page does not show {top} and {bottom}.")
    margin = 6
    return page.screenshot(
        full_page=True,
        clip={
            "x": last["x"] - margin,
            "y": first["y"] - margin,
            "width": last["width"] + 2 * margin,
            "height": last["y"] + last["height"] - first["y"] + 2 * margin,
        },
    )


def _overview(workshop: Workshop) -> bytes:
    with workshop.view("sample=squad-ship&layer=10") as page:
        return _cropped(page, ".vb-masthead", ".vb-viewer")


def _lesson(workshop: Workshop) -> bytes:
    with workshop.view("lesson=entities") as page:
        return _cropped(page, ".vb-lesson", ".vb-viewer")


def _move(workshop: Workshop) -> bytes:
    with workshop.view("sample=squad-ship&layer=11&token=35") as page:
        page.get_by_text("Feed-forward").first.wait_for()
        return _cropped(page, ".vb-viewer", ".vb-viewer")


def _attack(workshop: Workshop) -> bytes:
    with workshop.view("sample=lab-ship-sofia&layer=11") as page:
        return _cropped(page, ".vb-viewer", ".vb-texts")


def _patching(workshop: Workshop) -> bytes:
    with workshop.view("sample=lab-ship-sofia&layer=11") as page:
        return _cropped(page, ".vb-patching", ".vb-patching")


def _table(workshop: Workshop) -> bytes:
    with workshop.view("sample=squad-ship") as page:
        page.get_by_role("button", name="Edit", exact=True).wait_for()
        page.get_by_label("File of questions").set_input_files(_QUESTIONS)
        page.get_by_role("button", name="Run all").click()
        page.locator(".vb-totals").get_by_text("resample").wait_for()
        page.get_by_role("columnheader", name="F1").get_by_role("button").click()
        return _cropped(page, ".vb-table", ".vb-table")


def _embed(workshop: Workshop) -> bytes:
    with workshop.view("sample=squad-ship&layer=12") as page:
        page.get_by_role("button", name="Embed").click()
        page.get_by_label("Picture only").check()
        tag = page.get_by_label("Paste this into your page").input_value()
    course = workshop.scratch / "course"
    course.mkdir()
    (course / "index.html").write_text(_COURSE_PAGE.format(tag=tag), encoding="utf-8")
    with hosting_folder(course) as address, workshop.page(address, width=960, height=660) as page:
        page.frame_locator("iframe").locator(_DRAWN).wait_for(state="attached")
        return page.screenshot()


def _site(workshop: Workshop) -> bytes:
    site = workshop.scratch / "site"
    workshop.visbert("publish", "example/visbert", "--static", "--dry-run", site)
    (site / "phones.html").write_text(_THREE_PHONES, encoding="utf-8")
    with (
        hosting_folder(site) as address,
        workshop.page(f"{address}phones.html", width=1250, height=864) as page,
    ):
        for phone in page.main_frame.child_frames:
            phone.locator(f"{_DRAWN}, .vb-findings h2").first.wait_for(state="attached")
        page.wait_for_load_state("networkidle")
        return page.screenshot()


def _phases(workshop: Workshop) -> bytes:
    with workshop.view("sample=squad-ship") as page:
        page.get_by_role("button", name="Download").click()
        strip = page.get_by_role("group", name="A strip of layers")
        with page.expect_download() as started:
            strip.get_by_role("button", name="PNG").click()
        return started.value.path().read_bytes()


def _study(workshop: Workshop) -> bytes:
    return workshop.figure("study", _QUESTIONS, "--model", _CHECKPOINT)


def _drift(workshop: Workshop) -> bytes:
    return workshop.figure("drift", _QUESTIONS, "--model", "squad", "--against", _CHECKPOINT)


PICTURES: dict[str, Callable[[Workshop], bytes]] = {
    "overview": _overview,
    "lesson": _lesson,
    "move": _move,
    "attack": _attack,
    "patching": _patching,
    "table": _table,
    "embed": _embed,
    "site": _site,
    "phases": _phases,
    "study": _study,
    "drift": _drift,
}


def _save_small(png: bytes, path: Path) -> None:
    """Save a picture with a palette of 256 colours, which takes about a third of the bytes."""
    image = Image.open(BytesIO(png)).convert("RGB")
    image.thumbnail((_MAX_WIDTH, image.height), Image.Resampling.LANCZOS)
    small = image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
    small.save(path, optimize=True)


def main() -> None:
    """Write the pictures that the command line names, or all."""
    parser = argparse.ArgumentParser(prog="python -m docs.make_pictures", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(PICTURES))
    names = parser.parse_args().names or list(PICTURES)
    if unknown := [name for name in names if name not in PICTURES]:
        parser.error(f"There is no picture {unknown[0]!r}. Choose from {', '.join(PICTURES)}.")
    FOLDER.mkdir(exist_ok=True)
    with ExitStack() as stack:
        workshop = Workshop(stack)
        for name in names:
            path = FOLDER / f"{name}.png"
            _save_small(PICTURES[name](workshop), path)
            print(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1000} KB", flush=True)


if __name__ == "__main__":
    main()
