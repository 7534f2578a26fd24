"""The entry of a Space, and of `gradio app.py`."""

from visbert.hosting import startup
from visbert.ui import App

startup.fit_to_hardware()
demo = App().blocks

if __name__ == "__main__":
    demo.launch()
