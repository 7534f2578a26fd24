"""What a plain analysis, the first picture and a live tab cost, beside another checkout's.

python -m benchmarks.growth CHECKOUT [analysis] [picture] [tab]

CHECKOUT is a clone of an earlier release. Times are the processor's, and the two take turns.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks import engine_memory
from benchmarks.servers import ROOT, chromium, hosting_folder, python
from benchmarks.speed import PICTURE, in_turn, sample_of

PARTS = ("analysis", "picture", "tab")
ROUNDS = 11
# It uses only the documented API. Each context gets another tail, or the reply would be remembered.
_ANALYZER = """
import sys, time, visbert
question, context = sys.argv[1:]
for number, _ in enumerate(sys.stdin):
    start = time.process_time()
    visbert.analyze(question, context + " " * number).to_dict()
    print(time.process_time() - start, flush=True)
"""

Checkouts = dict[str, Path]


def report(what: str, unit: str, values: dict[str, float]) -> None:
    """Print both checkouts' figures, and the growth."""
    now = values["now"]
    before = values["before"]
    print(f"{what}: {before:.3g} {unit} before, {now:.3g} now; {now / before - 1:+.1%}", flush=True)


@contextmanager
def analyzer(checkout: Path) -> Iterator[Callable[[], float]]:
    """A function that times one more analysis of 170 tokens by this checkout, on one thread."""
    sample = sample_of(170)
    with subprocess.Popen(
        [sys.executable, "-c", _ANALYZER, sample.question, sample.context],
        cwd=checkout,
        env=os.environ | {"OMP_NUM_THREADS": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def seconds() -> float:
            assert process.stdin and process.stdout
            print(file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield seconds


def analysis(checkouts: Checkouts) -> None:
    """Time `visbert.analyze` with its JSON."""
    with ExitStack() as stack:
        timers = {name: stack.enter_context(analyzer(path)) for name, path in checkouts.items()}
        report("A plain analysis", "s", in_turn(timers, ROUNDS))


def write_site(checkout: Path, folder: Path) -> Path:
    """Write the checkout's live static site."""
    flags = ("--static", "--live", "--dry-run", folder)
    done = python("-m", "visbert", "publish", "user/site", *flags, cwd=checkout)
    if done.returncode:
        sys.exit(done.stderr)
    return folder


def _first_picture_seconds(browser: Browser, url: str) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        page.wait_for_selector(PICTURE, state="attached")
        return engine_memory.usage(browser, "The first picture").seconds


def picture(sites: Checkouts) -> None:
    """Time a new tab until it shows the first picture."""
    with ExitStack() as stack:
        browser = stack.enter_context(chromium())
        timers: dict[str, Callable[[], float]] = {}
        for name, site in sites.items():
            url = stack.enter_context(hosting_folder(site))
            timers[name] = partial(_first_picture_seconds, browser, url)
        report("The first picture", "s", in_turn(timers, ROUNDS))


def tab(sites: Checkouts) -> None:
    """Measure a tab that downloads the model and answers three questions."""
    visits = {name: list(engine_memory.visit(site)) for name, site in sites.items()}
    for number, (step, _, _) in enumerate(visits["now"]):
        report(step, "MB", {name: steps[number].megabytes for name, steps in visits.items()})
    report("The tab's time", "s", {name: steps[-1].seconds for name, steps in visits.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all")
    options = parser.parse_args()
    parts = set(options.parts or PARTS)
    if not parts <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    checkouts = {"before": options.checkout, "now": ROOT}
    if "analysis" in parts:
        analysis(checkouts)
    if parts == {"analysis"}:
        return
    with TemporaryDirectory() as folder:
        sites = {name: write_site(path, Path(folder, name)) for name, path in checkouts.items()}
        if "picture" in parts:
            picture(sites)
        if "tab" in parts:
            tab(sites)


if __name__ == "__main__":
    main()
