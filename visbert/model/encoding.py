"""From a Sample to the token windows that a model reads, and back to the typed text."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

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
GRAPHEME = regex.compile(r"\X")
_NOWHERE = Span(0, 0)


class _Placed(NamedTuple):
    """A token's text as typed, its span, and the span of its whole word."""

    text: str
    span: Span
    word: Span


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
        masks = {MASK, tokenizer.mask_token or MASK}
        self._mask = regex.compile("|".join(map(regex.escape, masks)))
        # These follow transformers' own script for training a model on questions.
        self._context_first = tokenizer.padding_side == "left"
        self._cls_ids = (tokenizer.cls_token_id, tokenizer.bos_token_id)

    def word(self, id: int) -> str:
        """A token of the vocabulary, readable: a piece that continues a word starts with a dash."""
        text = self.tokenizer.decode([id], skip_special_tokens=False)
        return regex.sub(r"^##(?=.)", "-", text.strip()) or repr(text)

    def count(self, text: str) -> int:
        """The number of tokens in a text, without special ones."""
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
        needed = list(sample.facts or ())
        if sample.answer_span:
            needed.append(sample.answer_span)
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
        head = pieces[: places[0]]
        body = [pieces[at] for at in places]
        tail = pieces[places[-1] + 1 :]
        room = self.size - len(head) - len(tail)
        unreached = self.size - self.reach if sample.drop == "nothing" else 0
        windows = []
        for stretch in _stretches(body, room, room - unreached):
            framed = head + stretch + tail
            context = slice(len(head), len(head) + len(stretch))
            windows.append(Window(framed, context, cls=self._cls(framed)))
        return windows

    def single(self, text: str, *, masks: bool) -> Window:
        """One text without a question. With `masks`, a typed [MASK] is the model's mask token."""
        body = self._text_pieces(text, "context", masks=masks)
        if not body:
            raise InputError(UNREADABLE.format(side="text"))
        return self._framed([body], "The text has {} tokens; the limit is {}. Shorten it.")

    def pair(self, first: str, second: str, *, masks: bool) -> Window:
        """Two texts. The first takes the question's side, and the second the context's."""
        bodies = [
            self._text_pieces(first, "question", masks=masks),
            self._text_pieces(second, "context", masks=masks),
        ]
        if not all(bodies):
            raise InputError(UNREADABLE.format(side="second text" if bodies[0] else "first text"))
        return self._framed(bodies, "The two texts have {} tokens; the limit is {}. Shorten them.")

    def _framed(self, bodies: list[list[Piece]], too_long: str) -> Window:
        """One or two texts' pieces, with the special tokens and segments that the model expects."""
        frame = self.tokenizer.encode("a", "a" if len(bodies) == 2 else None)
        length = sum(map(len, bodies))
        room = self.size - frame.sequence_ids.count(None)
        if length > room:
            raise InputError(too_long.format(length, room))
        pieces: list[Piece] = []
        for sequence, run in groupby(range(len(frame)), frame.sequence_ids.__getitem__):
            if sequence is None:
                pieces += [_special(frame.ids[i], frame.type_ids[i], frame.tokens[i]) for i in run]
            else:
                segment = frame.type_ids[next(run)]
                last_body = slice(len(pieces), len(pieces) + len(bodies[sequence]))
                pieces += [piece._replace(segment=segment) for piece in bodies[sequence]]
        return Window(pieces, last_body, cls=self._cls(pieces))

    def _text_pieces(self, text: str, side: Side, *, masks: bool) -> list[Piece]:
        pieces: list[Piece] = []
        start = 0
        for mask in self._mask.finditer(text) if masks else ():
            gap = Span(*mask.span())
            pieces += self._part_pieces(text[start : gap.start], start, side)
            pieces.append(Piece(self.mask_id or 0, 0, side, mask[0], gap, gap))
            start = gap.end
        return pieces + self._part_pieces(text[start:], start, side)

    def _part_pieces(self, part: str, start: int, side: Side) -> list[Piece]:
        """The pieces of the part of a text that begins at its character `start`."""
        # A space belongs to the word after it. A line break is a token to some models.
        part = part.rstrip(" ")
        encoding = self.tokenizer.encode(part, add_special_tokens=False)
        offsets = self._offsets(encoding)
        pieces = []
        for id, offset, placed in zip(encoding.ids, offsets, _place(part, offsets), strict=True):
            text = placed.text or "⏎" * part.count("\n", *offset)
            span = placed.span.shifted(start)
            pieces.append(Piece(id, 0, side, text, span, placed.word.shifted(start)))
        return pieces

    def _cls(self, pieces: list[Piece]) -> int:
        """Where [CLS] is; without one, the token that begins a text; else the first token."""
        for id in self._cls_ids:
            for at, piece in enumerate(pieces):
                if piece.side == "special" and piece.id == id:
                    return at
        return 0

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
        """The question and the whole context, with their special tokens."""
        order: list[Side] = ["question", "context"]
        if self._context_first:
            order.reverse()
        texts = [getattr(sample, side) for side in order]
        encoding = self.tokenizer.encode(*texts)
        offsets = self._offsets(encoding)
        sequences = encoding.sequence_ids
        placed = []
        for number, text in enumerate(texts):
            own = [offsets[at] for at, sequence in enumerate(sequences) if sequence == number]
            placed.append(iter(_place(text, own)))
        pieces = []
        tokens = zip(encoding.ids, encoding.type_ids, encoding.tokens, sequences, strict=True)
        for id, segment, name, sequence in tokens:
            if sequence is None:
                pieces.append(_special(id, segment, name))
            else:
                pieces.append(Piece(id, segment, order[sequence], *next(placed[sequence])))
        return pieces


def _special(id: int, segment: int, name: str) -> Piece:
    return Piece(id, segment, "special", name, _NOWHERE, _NOWHERE)


def _stretches(body: list[Piece], room: int, reach: int) -> Iterator[list[Piece]]:
    """Overlapping runs of up to `room` pieces. Each piece is among the first `reach` of one."""
    overlap = min(OVERLAP_TOKENS, reach // 3)
    start = 0
    while True:
        end = len(body)
        if start + room < end:
            end = _word_start(body, start + room, after=start + room // 2)
        yield body[start:end]
        if start + reach >= len(body):
            return
        start = _word_start(body, min(end, start + reach) - overlap, after=start + reach // 8)


def _word_start(body: list[Piece], at: int, *, after: int) -> int:
    """The first piece of the word at `at`. A word that reaches back to `after` is cut at `at`."""
    for start in range(at, after, -1):
        if body[start].word != body[start - 1].word:
            return start
    return at


def _place(text: str, offsets: list[tuple[int, int]]) -> list[_Placed]:
    """Find each token in the typed text, and the word that it is a piece of."""
    spans = [stripped(text, Span(*offset)) for offset in offsets]
    if not text.isascii():
        spans = _whole_graphemes(text, spans)
    words: list[list[Span]] = []
    for span in spans:
        if words and (span.start < words[-1][-1].end or inside_word(text, span.start)):
            words[-1].append(span)
        else:
            words.append([span])
    placed = []
    for word in words:
        whole = Span(word[0].start, word[-1].end)
        placed += [_Placed(span.cut(text), span, whole) for span in word]
    return placed


def _whole_graphemes(text: str, spans: list[Span]) -> list[Span]:
    """Grow the spans, because tokenizers drop accents and split emoji into bytes."""
    grapheme_at: list[Span] = []
    for grapheme in GRAPHEME.finditer(text):
        grapheme_at += [Span(*grapheme.span())] * len(grapheme[0])
    grown = []
    for span in spans:
        if span.cut(text):
            whole = Span(grapheme_at[span.start].start, grapheme_at[span.end - 1].end)
            grown.append(stripped(text, whole))
        else:
            grown.append(span)
    return grown
