"""Fitting torch to the machine."""

import os

# ZeroGPU's hosts are large and shared, and its documentation promises no number of cores.
_MOST_CORES_ON_ZERO_GPU = 4


def is_zero_gpu() -> bool:
    """Whether this is a ZeroGPU Space, by the rule of the `spaces` package."""
    return os.environ.get("SPACES_ZERO_GPU", "").lower() in ("1", "t", "true")


def device() -> str:
    """Where models run: "cuda" or "cpu". On ZeroGPU, torch claims a GPU that is not there."""
    import torch

    return "cuda" if torch.cuda.is_available() and not is_zero_gpu() else "cpu"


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
    if is_zero_gpu():
        cores = min(cores, _MOST_CORES_ON_ZERO_GPU)
    stated = os.environ.get("CPU_CORES", "")
    return min(cores, max(1, int(stated))) if stated.isdecimal() else cores
