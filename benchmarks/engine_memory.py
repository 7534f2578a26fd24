"""The peak memory of a Chromium tab that downloads squad and answers a question with it.

python -m benchmarks.engine_memory

It is the high-water mark of the tab's process, which holds the page and the worker. Linux only.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from playwright.sync_api import Browser, expect

from benchmarks.servers import chromium, hosting_folder
from benchmarks.speed import PICTURE, sample_of
from visbert.hosting import live, publish, space

TOKENS = (60, 170, 380)
_PATIENCE_MS = 600_000


class Usage(NamedTuple):
    """What a tab has used so far."""

    step: str
    megabytes: float
    """At its peak."""
    seconds: float
    """Of the processor."""


def usage(browser: Browser, step: str) -> Usage:
    """Of the browser's largest tab, after `step`."""
    session = browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    tabs = [process for process in processes if process["type"] == "renderer"]
    tab = max(tabs, key=_peak_megabytes)
    return Usage(step, _peak_megabytes(tab), tab["cpuTime"])


def _peak_megabytes(process: dict[str, Any]) -> float:
    status = Path(f"/proc/{process['id']}/status").read_text()
    [kibibytes] = re.findall(r"VmHWM:\s*(\d+)", status)
    return int(kibibytes) * 1024 / 1e6


def visit(site: Path) -> Iterator[Usage]:
    """Open a live static site, and ask its model longer and longer questions."""
    with hosting_folder(site) as url, chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(_PATIENCE_MS)
        page.goto(url)
        page.wait_for_selector(PICTURE, state="attached")
        yield usage(browser, "The gallery")
        for tokens in TOKENS:
            sample = sample_of(tokens)
            page.get_by_label("Question", exact=True).fill(sample.question)
            page.get_by_label("Context", exact=True).fill(sample.context)
            page.get_by_role("button", name="Analyze").click()
            if tokens == TOKENS[0]:
                page.get_by_role("button", name="MB and run").click()
            expect(page.locator(".vb-context")).to_have_text(sample.context, timeout=_PATIENCE_MS)
            yield usage(browser, f"After a question of {tokens} tokens")


def main() -> None:
    with TemporaryDirectory() as folder:
        publish.write(space.static_files(None, live.export(live.chosen([]))), Path(folder))
        for used in visit(Path(folder)):
            print(f"{used.step}: {used.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
