"""Limit the BLAS threads of NumPy and SciPy, which would compete with torch's for the cores."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

import scipy.linalg  # noqa: F401  (only a loaded pool is found)
from threadpoolctl import ThreadpoolController

_POOLS = ThreadpoolController().select(internal_api="openblas")
# The thread limit is process-wide, so only one thread at a time may change and restore it.
_LIMITING = Lock()


@contextmanager
def one_thread() -> Iterator[None]:
    """A context, or a decorator. It cannot be nested."""
    with _LIMITING, _POOLS.limit(limits=1):
        yield
