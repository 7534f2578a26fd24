"""Putting the app together, and serving it."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import gradio as gr

from visbert import pipeline
from visbert.core.errors import InputError
from visbert.gallery import Gallery, served_tab
from visbert.hosting.site import Site
from visbert.model import checkpoints, machine, turns
from visbert.ui import api, upload, viewer
from visbert.ui.jobs import HUB_SWITCH, Jobs
from visbert.ui.routes import routes

QUEUE_SIZE = 20

_FONT = ["Inter", "system-ui", "-apple-system", "Segoe UI", "Roboto", "Arial", "sans-serif"]
_THEME = gr.themes.Base(
    primary_hue="purple",
    neutral_hue="slate",
    font=[gr.themes.Font(name) for name in _FONT],
    font_mono=[gr.themes.Font("ui-monospace"), gr.themes.Font("monospace")],
).set(body_background_fill="#f7f7fa", body_background_fill_dark="#0d111a")


class _Page(gr.Blocks):
    """Gradio takes a page's theme and routes at its launch. These come along, whoever launches."""

    def __init__(self, site: Site) -> None:
        super().__init__(title="VisBERT", analytics_enabled=False, fill_width=True)
        self._site = site

    def launch(self, *arguments: Any, **options: Any) -> Any:
        # A request takes the interpreter from a running model several times, each after this wait.
        sys.setswitchinterval(0.0005)
        machine.bound_kernel_caches()
        ours: dict[str, Any] = {
            "theme": _THEME,
            "css": (Path(__file__).parent / "page.css").read_text(encoding="utf-8"),
            "app_kwargs": routes(self._site),
            "footer_links": ["api"],
            "ssr_mode": False,
            "run_history": False,
            "enable_monitoring": False,
            "max_threads": 2 * QUEUE_SIZE + 10,  # events: in line, waiting on the Hub, refused
            "state_session_capacity": 200,
        }
        return super().launch(*arguments, **ours | options)


class App:
    """The page, the gallery's files and /analyze.

    `cache` adds the user's collections with the models that made them, and each of `models` a tab.
    `abstains` overrules the cards of `models`.
    """

    def __init__(
        self, cache: Path | None = None, *, models: Sequence[str] = (), abstains: bool | None = None
    ) -> None:
        named = (checkpoints.resolve(model, abstains=abstains) for model in models)
        served = list(dict.fromkeys(named))
        tabs = [checkpoint for checkpoint in served if checkpoint.name not in checkpoints.BUILT_IN]
        hub = os.environ.get(HUB_SWITCH, "0" if "SPACE_ID" in os.environ else "1") == "1"
        gallery = Gallery(cache)
        makers = gallery.models()
        live = {
            "served": list(map(served_tab, tabs)),
            "models": [checkpoint.name for checkpoint in makers],
            "hub": hub,
            "hub_switch": HUB_SWITCH,
            "projections": pipeline.available_projections(),
            "upload_bytes": upload.MAX_BYTES,
        }
        self.blocks = _Page(Site(gallery, live))
        with self.blocks:
            viewer.build()
            api.build(Jobs([*makers, *served], hub=hub), turns.WorkQueue(QUEUE_SIZE))
        self.blocks.queue(max_size=QUEUE_SIZE)

    def launch(self, port: int | None = None, *, block: bool = True) -> str:
        """Serve the app, and return its address."""
        try:
            _, url, _ = self.blocks.launch(
                server_port=port, prevent_thread_lock=True, quiet=True, inline=False
            )
        except OSError as error:
            port = port or int(os.environ.get("GRADIO_SERVER_PORT", "7860"))
            raise InputError(f"Port {port} is not free. Choose another with --port.") from error
        print(f"VisBERT is running at {url}", flush=True)
        if block:
            self.blocks.block_thread()
        return str(url)
