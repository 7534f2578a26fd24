"""Noticing text in a language that the model was not trained on."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from visbert.core.sample import Sample

FOREIGN = (
    "This text does not seem to be in the model's language ({language}). Its output may mean "
    "little, and is not diagnosed."
)
ENOUGH_CHARACTERS = 2000
RULED_OUT = 0.001
"""The model's languages must be ruled out, since a few names can make short text look foreign."""
LIKELY = 0.3
MOST_NAMED = 5


@cache
def identifier() -> Any:
    """py3langid's model, which gives a probability for each language."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def notices(sample: Sample, languages: Sequence[str]) -> tuple[str, ...]:
    """`languages` are the model's ISO 639-1 codes. If there are none, no notice is given."""
    texts = (sample.question, sample.context)
    if not languages or not any(_is_foreign(text, languages) for text in texts):
        return ()
    own = "English" if list(languages) == ["en"] else ", ".join(languages[:MOST_NAMED])
    return (FOREIGN.format(language=own),)


def _is_foreign(text: str, languages: Sequence[str]) -> bool:
    chances = dict(identifier().rank(text[:ENOUGH_CHARACTERS]))
    own = sum(chances.get(code, 1) for code in languages)  # "multilingual" covers all text
    return bool(own < RULED_OUT and max(chances.values()) > LIKELY)
