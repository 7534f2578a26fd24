"""From a Sample to the token windows that a model reads, and back to the typed text."""

from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING

import regex
from tokenizers import Encoding, Tokenizer

from visbert.core.errors import InputError, ModelError
from visbert.core.sample import MAX_QUESTION_TOKENS, Sample
from visbert.core.schema import MOST_TOKENS
from visbert.core.text import Span, inside_word, stripped
from visbert.core.window import Piece, Side, Window

if TYPE_CHECKING:
    from transformers import PreTrainedTokenizerFast

OVERLAP_TOKENS = 128
REACH_TOKENS = 384
"""SQuAD models are fine-tuned on windows of this length, and miss answers that stand past it."""
MASK = "[MASK]"
LONG_QUESTION = (
    "The question has {asked} tokens; the limit is {limit}. "
    "Shorten it, or move the background into the context."
)
UNREADABLE = "The {side} has no characters that this model reads. Type some words."

_SIDES: dict[int | None, Side] = {0: "question", 1: "context", None: "special"}
GRAPHEME = regex.compile(r"\X")


class Encoder:
    """A model's tokenizer, safe to share between threads."""

    def __init__(
        self,
        tokenizer: "PreTrainedTokenizerFast",
        positions: int,
        *,
        segments: bool,
        embeddings: int | None = None,
    ) -> None:
        if not hasattr(tokenizer, "backend_tokenizer"):
            raise ModelError("This tokenizer gives no offsets. Use a model with a tokenizer.json.")
        self.tokenizer = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        self.tokenizer.encode_special_tokens = True  # a typed "[SEP]" is text
        self._specials = self.tokenizer.num_special_tokens_to_add(True)
        self.size = int(min(MOST_TOKENS, positions, tokenizer.model_max_length))
        self.reach = min(REACH_TOKENS, self.size)
        self.uses_segments = segments
        self._embeddings = embeddings
        self.mask_id: int | None = tokenizer.mask_token_id
        self._mask = regex.compile(
            "|".join(map(regex.escape, {MASK, tokenizer.mask_token or MASK}))
        )

    def word(self, id: int) -> str:
        """A token of the vocabulary, readable: a piece that continues a word starts with a dash."""
        text = self.tokenizer.decode([id], skip_special_tokens=False)
        return regex.sub(r"^##(?=.)", "-", text.strip()) or repr(text)

    def count(self, text: str) -> int:
        return len(self.tokenizer.encode(text, add_special_tokens=False))

    def fit(self, sample: Sample) -> Sample:
        """Shorten the context to one window, dropping the parts that `sample.drop` allows."""
        if sample.drop == "distractors":
            return self.thin(sample, sample.parts, self.size)
        if sample.drop == "nothing":
            return sample
        return sample.keeping(self.latest(sample, self.size))

    def latest(self, sample: Sample, size: int) -> list[Span]:
        """The last parts that fit in `size`, from the end backwards. There is at least one."""
        room = size - self._specials - self.count(sample.question)
        latest: list[Span] = []
        for part in reversed(sample.parts):
            room -= self.count(part.cut(sample.context))
            if room < 0 and latest:
                break
            latest.append(part)
        return latest

    def thin(self, sample: Sample, candidates: Iterable[Span], size: int) -> Sample:
        """Keep the parts with a fact or the answer, then each candidate that fits in `size`."""
        needed = [*(sample.facts or ()), *filter(None, [sample.answer_span])]
        kept = {part for part in sample.parts if any(map(part.overlaps, needed))}
        room = size - self._specials - self.count(sample.question)
        room -= sum(self.count(part.cut(sample.context)) for part in kept)
        for part in candidates:
            cost = self.count(part.cut(sample.context))
            if part not in kept and (cost <= room or not kept):
                kept.add(part)
                room -= cost
        return sample.keeping(list(kept))

    def windows(self, sample: Sample) -> list[Window]:
        """Overlapping windows that cover the context, cut between words.

        Each word is within the first `reach` tokens of some window, unless `sample.drop` is set.
        """
        pieces = self._pieces(sample)
        asked = sum(piece.side == "question" for piece in pieces)
        limit = min(MAX_QUESTION_TOKENS, self.size // 2)
        if asked > limit:
            raise InputError(LONG_QUESTION.format(asked=asked, limit=limit))
        places = [i for i, piece in enumerate(pieces) if piece.side == "context"]
        if not asked or not places:
            raise InputError(UNREADABLE.format(side="context" if asked else "question"))
        head, tail = pieces[: places[0]], pieces[places[-1] + 1 :]
        body = [pieces[i] for i in places]
        room = self.size - len(head) - len(tail)
        reach = room - (self.size - self.reach) * (sample.drop == "nothing")

        def word_start(at: int, after: int) -> int:
            starts = (i for i in range(at, after, -1) if body[i].word != body[i - 1].word)
            return next(starts, at)

        windows, start = [], 0
        while True:
            last = start + room >= len(body)
            end = len(body) if last else word_start(start + room, start + room // 2)
            where = slice(len(head), len(head) + end - start)
            windows.append(Window(head + body[start:end] + tail, where))
            if start + reach >= len(body):
                return windows
            start = word_start(
                min(end, start + reach) - min(OVERLAP_TOKENS, reach // 3), start + reach // 8
            )

    def single(self, text: str, *, masks: bool) -> Window:
        """One text without a question. With `masks`, a typed [MASK] is the model's mask token."""
        gaps = [Span(*match.span()) for match in self._mask.finditer(text)] if masks else []
        body: list[Piece] = []
        for before, gap in pairwise([Span(0, 0), *gaps, Span(len(text), len(text))]):
            # A space belongs to the word after it. A line break is a token to some models.
            part = text[before.end : gap.start].rstrip(" ")
            found = self.tokenizer.encode(part, add_special_tokens=False)
            offsets = self._offsets(found)
            body += [
                Piece(
                    id,
                    0,
                    "context",
                    typed or "⏎" * part.count("\n", *offset),
                    span.shifted(before.end),
                    word.shifted(before.end),
                )
                for id, offset, (typed, span, word) in zip(
                    found.ids, offsets, _place(part, offsets), strict=True
                )
            ]
            if gap in gaps:
                body.append(Piece(self.mask_id or 0, 0, "context", gap.cut(text), gap, gap))
        frame = self.tokenizer.encode("a")
        specials = [
            Piece(id, 0, "special", name, Span(0, 0), Span(0, 0))
            for id, name, sequence in zip(frame.ids, frame.tokens, frame.sequence_ids, strict=True)
            if sequence is None
        ]
        room = self.size - len(specials)
        if not body:
            raise InputError(UNREADABLE.format(side="text"))
        if len(body) > room:
            raise InputError(f"The text has {len(body)} tokens; the limit is {room}. Shorten it.")
        lead = frame.sequence_ids.index(0)
        return Window(specials[:lead] + body + specials[lead:], slice(lead, lead + len(body)))

    def _offsets(self, encoding: Encoding) -> list[tuple[int, int]]:
        """Each token's characters. Refuses a token that the model has no vector for."""
        if self._embeddings and (last := max(encoding.ids, default=0)) >= self._embeddings:
            raise InputError(
                f"The tokenizer has the token {self.tokenizer.id_to_token(last)!r:.60}, but the "
                "model has no embedding for it. Call resize_token_embeddings and save it again."
            )
        # SentencePiece gives a bare space the offsets of the character after it.
        pairs = zip(encoding.tokens, encoding.offsets, strict=True)
        return [(start, start if token == "▁" else end) for token, (start, end) in pairs]

    def _pieces(self, sample: Sample) -> list[Piece]:
        encoding = self.tokenizer.encode(sample.question, sample.context)
        sides = [_SIDES[sequence] for sequence in encoding.sequence_ids]
        offsets = self._offsets(encoding)
        placed = {
            side: iter(_place(text, [o for o, s in zip(offsets, sides, strict=True) if s == side]))
            for side, text in (("question", sample.question), ("context", sample.context))
        }
        nowhere = Span(0, 0)
        return [
            Piece(id, segment, side, *next(placed[side]))
            if side in placed
            else Piece(id, segment, side, name, nowhere, nowhere)
            for id, segment, side, name in zip(
                encoding.ids, encoding.type_ids, sides, encoding.tokens, strict=True
            )
        ]


def _place(text: str, offsets: list[tuple[int, int]]) -> list[tuple[str, Span, Span]]:
    """Each token's text as typed, its span, and the span of its whole word.

    Spans lose their spaces and grow to whole graphemes, because tokenizers drop accents
    and split emoji into bytes.
    """
    spans = [stripped(text, Span(*offset)) for offset in offsets]
    if not text.isascii():
        graphemes = [m.span() for m in GRAPHEME.finditer(text) for _ in m[0]]
        spans = [
            stripped(text, Span(graphemes[s.start][0], graphemes[s.end - 1][1]))
            if s.cut(text)
            else s
            for s in spans
        ]
    words: list[list[Span]] = []
    for span in spans:
        if words and (span.start < words[-1][-1].end or inside_word(text, span.start)):
            words[-1].append(span)
        else:
            words.append([span])
    return [(s.cut(text), s, Span(word[0].start, word[-1].end)) for word in words for s in word]
