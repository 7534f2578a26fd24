"""The peak memory of a Chromium tab that downloads squad and answers a question with it.

python -m benchmarks.engine_memory

It is the high-water mark of the tab's process, which holds the page and the worker. Linux only.
"""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, expect

from benchmarks.servers import chromium, hosting_folder
from benchmarks.speed import sample_of
from visbert.hosting import live, publish, space

TOKENS = (60, 170, 380)


def peak_megabytes(browser: Browser) -> float:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    tabs = (Path(f"/proc/{p['id']}/status") for p in processes if p["type"] == "renderer")
    peaks = (re.findall(r"VmHWM:\s*(\d+)", status.read_text())[0] for status in tabs)
    return max(map(int, peaks)) * 1024 / 1e6


def main() -> None:
    with TemporaryDirectory() as folder:
        publish.write(space.static_files(None, live.export(live.chosen([]))), Path(folder))
        with hosting_folder(Path(folder)) as url, chromium() as browser:
            page = browser.new_page()
            page.goto(url)
            page.wait_for_selector(".scatterlayer", state="attached")
            print(f"The gallery: {peak_megabytes(browser):.0f} MB")
            for tokens in TOKENS:
                sample = sample_of(tokens)
                page.get_by_label("Question", exact=True).fill(sample.question)
                page.get_by_label("Context", exact=True).fill(sample.context)
                page.get_by_role("button", name="Analyze").click()
                if tokens == TOKENS[0]:
                    page.get_by_role("button", name="MB and run").click()
                expect(page.locator(".vb-context")).to_have_text(sample.context, timeout=120_000)
                print(f"After a question of {tokens} tokens: {peak_megabytes(browser):.0f} MB")


if __name__ == "__main__":
    main()
