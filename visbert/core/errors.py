"""Errors whose messages are written for the user: each names the cause and the way out."""

INPUT_ERROR_TITLE = "Check the input"
"""Gradio's queue carries only a title and a text, so the page tells an InputError by this."""


class InputError(ValueError):
    """What the user typed, named or uploaded cannot be used."""


class ModelError(InputError):
    """A model cannot be downloaded or loaded."""
