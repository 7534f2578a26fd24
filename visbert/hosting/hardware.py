"""The hardware of a Gradio Space, by the Hub's names for it."""

from huggingface_hub import SpaceHardware

from visbert.core.errors import InputError

CPU_BASIC = "cpu-basic"
ZERO_GPU = "zero-a10g"
UNBILLED = (CPU_BASIC, ZERO_GPU)
"""What is never billed by the hour, best first. CPU Basic builds faster, but needs a paid plan."""


def check(name: str) -> None:
    """Refuse a name that the Hub does not know."""
    known = [hardware.value for hardware in SpaceHardware]
    if name not in known:
        raise InputError(f"There is no hardware {name!r}. Use one of {', '.join(known)}.")


def is_cpu(name: str) -> bool:
    """Whether it has no GPU of any kind."""
    return name.startswith("cpu-")


def describe(name: str) -> str:
    """For the publisher: the hardware, and what it costs."""
    if name == ZERO_GPU:
        return (
            f"ZeroGPU ({name}), which is not billed. On a free account it takes one of the two "
            "free places. VisBERT computes on its CPU, so visitors use none of their GPU quota."
        )
    if name == CPU_BASIC:
        return f"{name}, which needs a paid plan and is not billed by the hour."
    return f"{name}, which is billed by the hour."
