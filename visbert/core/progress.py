"""The callback through which slow work reports its progress."""

from collections.abc import Callable

Progress = Callable[[str, float | None], None]
"""Called with what is happening and, where known, the share of it that is done."""


def silent(message: str, done: float | None) -> None:
    """Report nothing."""
