"""Fitting torch to the machine."""

import os


def bound_kernel_caches() -> None:
    """oneDNN keeps a kernel for each length of input it has seen, which adds up to a gigabyte.

    The limit is process-wide, so only our entry points set it, before torch is imported.
    """
    for name in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(name, "64")


def usable_cores() -> int:
    """The cores allowed by the cgroup or a Space's CPU_CORES, rather than all of the host's."""
    from joblib import cpu_count

    cores: int = cpu_count()
    stated = os.environ.get("CPU_CORES", "")
    return min(cores, max(1, int(stated))) if stated.isdecimal() else cores
