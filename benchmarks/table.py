"""How quick the page's table is at 10,000 rows.

python -m benchmarks.table

The static site is given a made-up table. Each figure is the median processor time of the page's
main thread, from an action to the frame after it.
"""

import json
import random
import statistics
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.servers import chromium, hosting_folder
from visbert.core import results
from visbert.core.analysis import Answer
from visbert.core.listing import Listing
from visbert.core.sample import Sample
from visbert.core.schema import adapter
from visbert.datasets import Dataset
from visbert.hosting import publish, space
from visbert.studies import listing

ROWS = 10_000
_REPEATS = 6
"""Each filter is set and lifted three times, and the sort goes round twice."""
_ASKING = ("Who", "What", "When", "Where", "Which", "How many", "Why")
_WORDS = "river mill harbour bridge garden tower market valley school island".split()
_DRAWN = "() => new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))"


def made_up(count: int) -> Listing:
    """A collection's table in which every row opens the same picture."""
    seeded = random.Random(0)
    samples = []
    rows = []
    for n in range(count):
        words = seeded.sample(_WORDS, 6)
        question = f"{seeded.choice(_ASKING)} left the {' '.join(words[2:])} in {n}?"
        sample = Sample(question, " ".join(_WORDS * 12), (" ".join(words[:2]),), id=f"q{n}")
        sure = seeded.betavariate(2, 1)
        said = words[:2] if seeded.random() < sure else words[seeded.randrange(3) :][:3]
        answer = Answer(" ".join(said), 0, 1, round(sure, 4))
        samples.append(sample)
        rows.append(results.of_answer(sample, answer, None))
    table = listing.of(Dataset(samples, [], extras=[{"part": n % 5} for n in range(count)]), "big")
    pairs = zip(table.samples, rows, strict=True)
    questions = (replace(q, sample="squad-penicillin", result=row) for q, row in pairs)
    return replace(table, samples=tuple(questions), model="squad")


def give(page: Page, table: Listing) -> None:
    """Make it the SQuAD tab's table."""
    body = adapter(Listing).dump_json(table)
    page.route("**/tables/squad.json", lambda route: route.fulfill(body=body))
    page.route(
        "**/gallery.json",
        lambda route: route.fulfill(json=route.fetch().json() | {"tables": ["squad"]}),
    )


def measure(page: Page) -> dict[str, int]:
    meter = page.context.new_cdp_session(page)
    meter.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        page.evaluate(_DRAWN)
        metrics = meter.send("Performance.getMetrics")["metrics"]
        return float(next(item["value"] for item in metrics if item["name"] == "TaskDuration"))

    def median(act: Callable[[int], object]) -> int:
        times = []
        for n in range(_REPEATS):
            before = spent()
            act(n)
            times.append(spent() - before)
        return round(1000 * statistics.median(times))

    def clicking(selector: str) -> Callable[[int], object]:
        return lambda _: page.evaluate("s => document.querySelector(s).click()", selector)

    search = page.get_by_label("Search the table")
    scroll = "top => { document.querySelector('.vb-grid').scrollTop = top }"
    return {
        "scroll to another place": median(lambda n: page.evaluate(scroll, 50_000 * (n + 1))),
        "sort by question": median(clicking('.vb-titles [data-look="question"] button')),
        "filter by outcome": median(clicking(".vb-outcomes button")),
        "filter by question word": median(clicking("button.vb-slice")),
        "search": median(lambda n: search.fill(_WORDS[n])),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        publish.write(space.static_files(None), Path(folder))
        with hosting_folder(Path(folder)) as url:
            page = browser.new_page(viewport={"width": 1280, "height": 900})
            give(page, made_up(ROWS))
            page.goto(url)
            page.get_by_role("button", name="Table").click()
            print(json.dumps(measure(page), indent=1))


if __name__ == "__main__":
    main()
