"""BERT's tokenizer as tables.

What it does to each character is asked of the tokenizer itself, so a browser of any age, with any
version of Unicode, cuts text in the same places.
"""

import sys
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers


def is_plain(tokenizer: Tokenizer) -> bool:
    """Whether it is BERT's own WordPiece, without added words."""
    return (
        isinstance(tokenizer.model, models.WordPiece)
        and isinstance(tokenizer.normalizer, normalizers.BertNormalizer)
        and isinstance(tokenizer.pre_tokenizer, pre_tokenizers.BertPreTokenizer)
        and all(token.special for token in tokenizer.get_added_tokens_decoder().values())
    )


@cache
def characters() -> str:
    """Every Unicode code point except the surrogates."""
    return "".join(map(chr, (*range(0xD800), *range(0xE000, sys.maxunicode + 1))))


def ranges(members: Iterable[str]) -> str:
    """A set of characters, in hexadecimal: "30-39 5f-5f"."""
    codes = np.unique(np.fromiter(map(ord, members), int))
    runs = np.split(codes, np.flatnonzero(np.diff(codes) > 1) + 1)
    return " ".join(f"{run[0]:x}-{run[-1]:x}" for run in runs if len(run))


def tables(tokenizer: Tokenizer) -> dict[str, Any]:
    """The tables are described in viewer/engine/manifest.ts."""
    changed = _normalised_characters(tokenizer)
    spaced = {old for old, new in changed.items() if new == f" {old} "}  # Chinese characters
    spaces, punctuation = _separators()
    wordpiece = tokenizer.model
    return {
        "ids": dict(sorted(tokenizer.get_vocab(with_added_tokens=False).items())),
        "unknown": tokenizer.token_to_id(wordpiece.unk_token),
        "prefix": wordpiece.continuing_subword_prefix,
        "longest": wordpiece.max_input_chars_per_word,
        "dropped": ranges(old for old, new in changed.items() if not new),
        "spelt": {old: new for old, new in changed.items() if new and old not in spaced},
        "spaces": ranges(spaces),
        "alone": ranges([*spaced, *punctuation]),
        "frame": _frame(tokenizer),
    }


@cache
def _separators() -> tuple[set[str], list[str]]:
    """The spaces and the marks of punctuation. They take seconds to find, and never differ."""
    # Between letters, a space vanishes and a mark of punctuation becomes a word of its own.
    probe = f"aa{'aa'.join(characters())}aa"
    words = [word for word, _ in pre_tokenizers.BertPreTokenizer().pre_tokenize_str(probe)]
    spaces = set(characters()).difference(*words)
    return spaces, [word for word in words if len(word) == 1]


def _normalised_characters(tokenizer: Tokenizer) -> dict[str, str]:
    """Each character that the normalizer changes, with what it becomes."""
    typed = characters().replace("|", "")
    normal = tokenizer.normalizer.normalize_str("|".join(typed)).split("|")
    return {old: new for old, new in zip(typed, normal, strict=True) if old != new}


def _frame(tokenizer: Tokenizer) -> list[dict[str, Any]]:
    pair = tokenizer.encode("a", "a")
    tokens = zip(pair.ids, pair.tokens, pair.type_ids, pair.sequence_ids, strict=True)
    return [
        {"id": id, "text": text, "segment": segment, "sequence": sequence}
        for id, text, segment, sequence in tokens
    ]
