"""What the app does on a Space before it launches, for the hardware that it finds there."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import metadata

from visbert.hosting import hardware
from visbert.model import machine


def fit_to_hardware() -> None:
    """Declare the app to ZeroGPU, or stop if a paid GPU would go unused. Elsewhere, do nothing."""
    machine.bound_kernel_caches()
    if machine.is_zero_gpu():
        _declare_idle_gpu_function()
    elif accelerator := _paid_accelerator():
        _require_cuda(accelerator)


def _declare_idle_gpu_function() -> None:
    """ZeroGPU starts only an app with a GPU function.

    Ours is never called: an analysis on the CPU is quicker than the GPU's queue, and has no quota.
    """
    # torch's C++ looks for devices by itself, as before a first backward pass.
    os.environ["CUDA_VISIBLE_DEVICES"] = ""
    # A Space that was published for CPU hardware may be moved or duplicated to ZeroGPU.
    with _torch_hidden() if _has_cpu_build() else nullcontext():
        import spaces

    spaces.disable_gradio_auto_wrap()
    spaces.GPU(_idle, duration=1)


def _idle() -> None:
    pass


@contextmanager
def _torch_hidden() -> Iterator[None]:
    """`spaces` patches CUDA functions that torch's CPU build lacks, but works without torch."""
    imported = sys.modules.get("torch")
    sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        if imported:
            sys.modules["torch"] = imported
        else:
            del sys.modules["torch"]


def _has_cpu_build() -> bool:
    return metadata.version("torch").endswith("+cpu")


def _paid_accelerator() -> str | None:
    accelerator = os.environ.get("ACCELERATOR", "")
    if "SPACE_ID" not in os.environ or accelerator in ("", "none", "cpu"):
        return None
    return None if hardware.is_cpu(accelerator) else accelerator


def _require_cuda(accelerator: str) -> None:
    if machine.device() == "cuda":
        return
    advice = "Choose other hardware in the Space's settings."
    if _has_cpu_build():
        advice = (
            "It was published for CPU hardware. Run `visbert publish` again, "
            "or delete the line with --extra-index-url from its requirements.txt."
        )
    sys.exit(f"This Space is billed for {accelerator}, which its torch cannot use. {advice}")
