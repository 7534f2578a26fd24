"""Which weights and which method a result was measured with, and what the Findings call them."""

from visbert import pipeline
from visbert.core.errors import InputError
from visbert.model.checkpoints import BUILT_IN, Checkpoint
from visbert.studies.result_types import Origin

COMPARABLE_METHODS = {4: (3, 4)}
"""For a value of `pipeline.METHOD`, those that give the same signals for the same answer.

A result of any other method must be measured again.
"""


def origin(checkpoint: Checkpoint) -> Origin:
    """What a result that is measured now records of its model."""
    return Origin(method=pipeline.METHOD, model=checkpoint.name, revision=checkpoint.revision)


def is_of_bare_checkpoint(result: Origin) -> bool:
    """Whether a built-in model was measured without the adapter that it has in the app."""
    model = BUILT_IN[result["model"]]
    return result["revision"] == model.commit != model.revision


def title(result: Origin) -> str:
    """The name of the weights that gave a result. Raises InputError if the result is stale."""
    model = BUILT_IN[result["model"]]
    methods = COMPARABLE_METHODS.get(pipeline.METHOD, (pipeline.METHOD,))
    if result["method"] in methods:
        if result["revision"] == model.revision:
            return model.title
        if is_of_bare_checkpoint(result):
            return f"{model.title} checkpoint"
    raise InputError(
        f"A result for {model.name} is of the weights {result['revision']} and method "
        f"{result['method']}, which the app no longer has. Run its job of `python -m research`."
    )


def in_a_sentence(result: Origin) -> str:
    """Such as "bAbI model" or "SQuAD checkpoint"."""
    return title(result) if is_of_bare_checkpoint(result) else f"{title(result)} model"
