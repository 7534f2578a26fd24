"""A live analysis and the page, each beside a baseline from the same run. Times are medians.

python -m benchmarks.speed [cpu] [model] [page]

`cpu` takes the CPU time of one thread, which other work on the machine hardly changes.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from unittest.mock import patch

from playwright.sync_api import Browser, Page
from threadpoolctl import threadpool_limits

import visbert
from benchmarks.load import fetch
from benchmarks.servers import APP, chromium, hosting_folder, running
from precompute import starters
from visbert import gallery, pipeline
from visbert.core.sample import Sample
from visbert.hosting import publish, space
from visbert.model import checkpoints, hub

SQUAD = checkpoints.BUILT_IN["squad"]
BASELINES = ("-m", "benchmarks.baselines")
PICTURE = ".js-plotly-plot .point"

# From the slider's input to the first frame that is painted with moved points: Plotly's own, or
# their copies on the canvas, which are drawn in the task that sets the class.
_STEP = """async ([slider, layer]) => {
  const place = () => document.querySelector('.js-plotly-plot .point')?.getAttribute('transform');
  const moved = () => document.querySelector('.vb-gliding') || (place() && place() !== before);
  while (document.querySelector('.vb-gliding')) await new Promise(requestAnimationFrame);
  const before = place();
  const input = document.querySelector(slider);
  const start = performance.now();
  input.value = layer;
  input.dispatchEvent(new Event('input', {bubbles: true}));
  do await new Promise(requestAnimationFrame); while (!moved());
  await new Promise((painted) => setTimeout(painted));
  return (performance.now() - start) / 1000;
}"""


def sample_of(tokens: int) -> Sample:
    """A question on the starters' text, cut to this many tokens."""
    from visbert.model import models

    jobs = [job for job in starters.jobs() if job.collection == "squad"]
    words = " ".join(job.sample.context for job in jobs).split()[:tokens]
    question = jobs[0].sample.question
    count = models.get(SQUAD).encoder.count
    while count(f"{question} {' '.join(words)}") + 3 > tokens:
        words.pop()
    return Sample(question, " ".join(words))


def timed(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    """The seconds that the work takes."""
    start = clock()
    work()
    return clock() - start


def in_turn(measures: dict[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """The ways take turns, so that a slow spell of the machine hits all. Round one warms up."""
    for measure in measures.values():
        measure()
    times: dict[str, list[float]] = {name: [] for name in measures}
    for _ in range(rounds):
        for name, measure in measures.items():
            times[name].append(measure())
    return {name: median(own) for name, own in times.items()}


def report(what: str, ours: float, baseline: str, theirs: float) -> None:
    """Print two times, given in seconds, and their ratio."""
    times = f"{what}: {1000 * ours:,.2f} ms; {baseline}: {1000 * theirs:,.0f} ms"
    print(f"{times}; ratio {ours / theirs:.3g}", flush=True)


def cpu_time() -> None:
    """A live analysis beside plain transformers, and what it costs besides our own pass."""
    import torch
    from transformers import AutoModelForQuestionAnswering

    from visbert.model import models

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    sample = sample_of(170)
    model = models.get(SQUAD)
    [window] = model.encoder.windows(sample)
    network = AutoModelForQuestionAnswering.from_pretrained(hub.weights(SQUAD))
    inputs = model.inputs(window)
    forward = model.run(window)

    def without_the_pass() -> None:
        with patch.object(model, "run", return_value=forward):
            pipeline.compute(sample, SQUAD)

    works: dict[str, Callable[[], object]] = {
        "plain": lambda: network(**inputs, output_hidden_states=True),
        "packed": lambda: model.run(window),
        "rest": without_the_pass,
        "live": lambda: pipeline.compute(sample, SQUAD),
    }
    measures: dict[str, Callable[[], float]] = {
        name: partial(timed, work, time.thread_time) for name, work in works.items()
    }
    with torch.inference_mode(), threadpool_limits(1):
        times = in_turn(measures, 15)
    torch.set_num_threads(threads)
    report("A live analysis, in CPU time", times["live"], "the plain pass", times["plain"])
    report("All but the model, in CPU time", times["rest"], "our own pass", times["packed"])


def model_speed() -> None:
    """A live analysis and a cached one, on all cores."""
    import torch
    from sklearn.decomposition import PCA
    from transformers import AutoModelForQuestionAnswering, AutoTokenizer

    from visbert.model import models

    sample = sample_of(170)
    model = models.get(SQUAD)
    [window] = model.encoder.windows(sample)
    folder = hub.weights(SQUAD)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    network = AutoModelForQuestionAnswering.from_pretrained(folder)
    inputs = tokenizer(sample.question, sample.context, return_tensors="pt")

    def in_2020() -> None:
        padded = tokenizer(
            sample.question,
            sample.context,
            padding="max_length",
            max_length=384,
            return_tensors="pt",
        )
        for states in network(**padded, output_hidden_states=True).hidden_states:
            PCA(2).fit_transform(states[0, : inputs["input_ids"].shape[1]].numpy())

    def rested(work: Callable[[], object]) -> Callable[[], float]:
        def measure() -> float:
            time.sleep(0.3)  # BLAS threads spin for a while, and would slow whatever comes next
            with torch.inference_mode():
                return timed(work)

        return measure

    works: dict[str, Callable[[], object]] = {
        "2020": in_2020,
        "plain": lambda: network(**inputs, output_hidden_states=True),
        "packed": lambda: model.run(window),
        "live": lambda: pipeline.compute(sample, SQUAD),
        "again": lambda: visbert.analyze(sample.question, sample.context),
    }
    times = in_turn({name: rested(work) for name, work in works.items()}, 15)
    report("A live analysis", times["live"], "the plain forward pass", times["plain"])
    report("A live analysis", times["live"], "our own packed pass", times["packed"])
    report("A live analysis", times["live"], "the 2020 way", times["2020"])
    report("Asking again", times["again"], "the 2020 way", times["2020"])
    with running(*APP) as url:
        ids = [entry.id for entry in gallery.Gallery().entries if entry.collection == "squad"]
        for when in ("first", "later"):
            served = [timed(partial(fetch, f"{url}site/samples/{id}.json")) for id in ids]
            report(
                f"A cached sample, {when} request", median(served), "the 2020 way", times["2020"]
            )


def _opened(browser: Browser, url: str, selector: str) -> tuple[Page, float]:
    """A first visit, and the time from its start to the frame that shows the selector."""
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.route(lambda address: not address.startswith("http://127.0.0.1"), lambda r: r.abort())
    page.add_init_script(
        f"(function look() {{ if (document.querySelector('{selector}')) "
        "setTimeout(() => window.shown = performance.now()); else requestAnimationFrame(look); })()"
    )
    page.goto(url, wait_until="commit")
    return page, page.wait_for_function("window.shown", polling=100).json_value() / 1000


def _steps(pages: dict[str, tuple[Page, str]]) -> dict[str, float]:
    """Each page's time for a change of layer, given its slider."""

    def stepper(page: Page, slider: str) -> Callable[[], float]:
        layers = cycle(range(1, 10))

        def step() -> float:
            seconds = float(page.evaluate(_STEP, [slider, next(layers)]))
            page.wait_for_timeout(1200)
            return seconds

        return step

    return in_turn({name: stepper(*page) for name, page in pages.items()}, 17)


def page_speed(folder: Path) -> None:
    """Start-up, the first picture, and a change of layer."""

    def start_up(arguments: tuple[str, ...]) -> float:
        start = time.perf_counter()
        with running(*arguments, ready=""):
            return time.perf_counter() - start

    times = in_turn({"ours": lambda: start_up(APP), "empty": lambda: start_up(BASELINES)}, 5)
    report("Start-up", times["ours"], "an empty Gradio app", times["empty"])

    publish.write(space.static_files(None), folder / "static")
    long = sample_of(512)
    visbert.analyze(long.question, long.context, model="babi").save(folder / "long.json")
    with (
        chromium() as browser,
        running(*APP) as app,
        running(*BASELINES, ready="") as empty,
        running(*BASELINES, folder / "long.json", ready="") as sliding,
        hosting_folder(folder) as files,
    ):

        def load(url: str, selector: str) -> float:
            page, seconds = _opened(browser, url, selector)
            page.close()
            return seconds

        times = in_turn(
            {
                "app": lambda: load(app, PICTURE),
                "static": lambda: load(f"{files}static/", PICTURE),
                "empty": lambda: load(empty, ".ready"),
            },
            5,
        )
        dragged = "A picture that can be dragged"
        report(dragged, times["app"], "an empty Gradio page", times["empty"])
        report(f"{dragged}, static", times["static"], "an empty Gradio page", times["empty"])

        ours = _opened(browser, f"{files}static/", PICTURE)[0]
        ours.locator('input[accept=".json,.html"]').set_input_files(folder / "long.json")
        ours.wait_for_function(f"document.querySelectorAll('{PICTURE}').length > 490")
        plot = _opened(browser, sliding, PICTURE)[0], "input[type=range]"
        times = _steps({"ours": (ours, ".vb-slider"), "gradio": plot})
        report("A change of layer", times["ours"], "gr.Slider to gr.Plot", times["gradio"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["cpu", "model", "page"], help="what to time")
    arguments = parser.parse_args()
    if "cpu" in arguments.parts:
        cpu_time()
    if "model" in arguments.parts:
        model_speed()
    if "page" in arguments.parts:
        with tempfile.TemporaryDirectory() as folder:
            page_speed(Path(folder))


if __name__ == "__main__":
    main()
