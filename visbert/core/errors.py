"""Errors whose messages are written for the user: each names the cause and the way out."""

import logging

warn = logging.getLogger("visbert").warning
"""Log a problem that does not stop the work. The commands print it on stderr."""


class InputError(ValueError):
    """What the user typed, named or uploaded cannot be used."""


class ModelError(InputError):
    """A model cannot be downloaded or loaded."""
