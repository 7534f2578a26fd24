"""Which weights and which method a result was measured with, and what the Findings call them."""

from visbert import pipeline
from visbert.core.errors import InputError
from visbert.model.checkpoints import BUILT_IN, Checkpoint
from visbert.studies.result_types import Origin

COMPARABLE_METHODS: dict[int, tuple[int, ...]] = {}
"""For a value of `pipeline.METHOD`, earlier ones that give the same signals for the same answer.

A result of any other method must be measured again.
"""


def origin(checkpoint: Checkpoint) -> Origin:
    """What a result that is measured now records of its model."""
    return Origin(method=pipeline.METHOD, model=checkpoint.name, revision=checkpoint.revision)


def require_current(result: Origin) -> None:
    """Raise InputError if a result is of weights or a method that the app no longer has."""
    model = BUILT_IN[result["model"]]
    methods = (pipeline.METHOD, *COMPARABLE_METHODS.get(pipeline.METHOD, ()))
    if result["method"] not in methods or result["revision"] != model.revision:
        raise InputError(
            f"A result for {model.name} is of the weights {result['revision']} and method "
            f"{result['method']}, which the app no longer has. Run its job of `python -m research`."
        )


def title(result: Origin) -> str:
    """The name of the model that gave a result. Raises InputError if the result is stale."""
    require_current(result)
    return BUILT_IN[result["model"]].title


def in_a_sentence(result: Origin) -> str:
    """Such as "bAbI model"."""
    return f"{title(result)} model"
