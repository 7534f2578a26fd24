"""Evidence, on hidden states that are built to hold some, or none."""

import re
from dataclasses import replace

import numpy as np
import torch

from visbert.core.analysis import Analysis, Answer, Group, Token
from visbert.core.text import Span
from visbert.core.window import Piece, Window
from visbert.measure import fidelity
from visbert.measure.geometry import Geometry
from visbert.measure.words import WordCosines
from visbert.pipeline import find_evidence

QUESTION = "Which vessel did Ada steer?"
CONTEXT = (
    "Ada Byron sailed a ship in 1843 with 22,000 crates of tea, and the ships of her rival "
    "carried salt, wool, iron and glass until 1851 while storms closed every northern harbour."
)
LAYERS, WIDTH = 4, 2000


class Scene:
    """Unrelated words, each with one state in every layer, until a test moves some."""

    def __init__(self, question=QUESTION, context=CONTEXT):
        self.texts = {"question": question, "context": context}
        ids = {}
        self.pieces = [
            Piece(ids.setdefault(m[0], len(ids)), 0, side, m[0], Span(*m.span()), Span(*m.span()))
            for side, text in self.texts.items()
            for m in re.finditer(r"\w+|\S", text)
        ]
        first = np.random.default_rng(0).normal(size=(len(self.pieces), WIDTH))
        self.states = np.tile(first, (LAYERS, 1, 1))

    def at(self, word):
        return [piece.text for piece in self.pieces].index(word)

    def join(self, one, other, since=0, pull=1.0):
        one, other = self.at(one), self.at(other)
        moved = self.states[since:, other] + pull * self.states[since:, one]
        self.states[since:, other] = moved / np.hypot(1, pull)
        return self

    def analysis(self, phase, answer=None, drawn=None, no_answer=None):
        geometry = Geometry(torch.tensor(self.states).float(), [True] * len(self.pieces))
        layers = fidelity.layers(geometry, "pca", lambda *_: None)
        for layer in layers if drawn else ():
            layer.points.flags.writeable = True
            for word, point in drawn.items():
                layer.points[self.at(word)] = point
        plain = Analysis(
            model="built",
            revision="",
            projection="pca",
            **self.texts,
            window=Span(0, len(self.texts["context"])),
            answer=answer and Answer(answer, *self.pieces[self.at(answer)].span, 1.0),
            no_answer=no_answer,
            groups=(Group("context", "Context", "context"),),
            tokens=tuple(Token(p.text, *p.span, p.side, "context", p.word) for p in self.pieces),
            layers=tuple(replace(layer, phase=phase) for layer in layers),
        )
        return find_evidence.added(
            plain, geometry, WordCosines(geometry, self.pieces), Window(self.pieces, slice(0, None))
        )

    def said(self, layer, **options):
        """For each phase, what this layer would say if it lay in that phase."""
        every = (self.analysis(phase, **options).layers[layer] for phase in (1, 2, 3, 4))
        return {item.phase: item.text for found in every for item in found.evidence}


def test_unrelated_words_give_no_evidence():
    assert not any(Scene().said(layer, answer="ship") for layer in range(LAYERS))


def test_words_that_are_alike_from_the_start_show_phase_1_alone():
    assert Scene().join("1843", "1851").said(3) == {
        1: "“1843” is close to “1851”, though they stand apart in the text."
    }


def test_words_that_draw_together_show_phase_2_from_that_layer_on():
    scene = Scene().join("Byron", "her", since=2)
    assert scene.said(1) == {}
    assert scene.said(2) == {2: "Since layer 0, “Byron” has drawn closer to “her”."}


def test_a_question_word_that_nears_the_passage_shows_phase_3():
    said = Scene().join("vessel", "ship", since=2).said(2)[3]
    assert (
        said == "Since layer 0, the question’s “vessel” has drawn closer to the passage’s “ship”."
    )


def test_a_mark_holds_the_cosines_of_its_words():
    scene = Scene().join("Byron", "her", since=2)
    (mark,) = scene.analysis(2).layers[2].evidence[0].marks
    centred = scene.states - scene.states.mean(axis=1, keepdims=True)
    for layer, value in ((0, mark.at_first), (2, mark.value)):
        one, other = centred[layer, list(mark.tokens)]
        assert abs(value - one @ other / np.linalg.norm(one) / np.linalg.norm(other)) <= 0.005


def test_stop_words_forms_of_one_word_and_parts_of_a_number_are_never_marked():
    scene = Scene().join("with", "until").join("ship", "ships").join("22", "1851")
    assert scene.said(0) == {}


def test_three_pairs_at_most_are_shown_and_they_stay_the_same():
    scene = Scene()
    for pair in [("sailed", "salt"), ("ship", "wool"), ("crates", "iron"), ("tea", "glass")]:
        scene.join(*pair, pull=3)
    marked = [layer.evidence[0].marks for layer in scene.analysis(1).layers]
    assert [len(marks) for marks in marked] == [3] * LAYERS
    assert len({tuple(mark.tokens for mark in marks) for marks in marked}) == 1


def test_a_pair_that_is_drawn_far_apart_is_not_marked():
    scene = Scene().join("1843", "1851").join("tea", "glass")
    drawn = {"1843": (-1, 0), "1851": (1, 0), "tea": (0, 0.5), "glass": (0, 0.6)}
    assert scene.said(0, drawn=drawn)[1] == (
        "“tea” is close to “glass”, though they stand apart in the text."
    )


def test_an_answer_that_leaves_the_crowd_shows_phase_4():
    scene = Scene()
    scene.states[3, scene.at("ship")] *= 3
    assert scene.said(2, answer="ship") == {}
    said = "The model’s answer, “ship”, lies 3.0 times as far from the centre as the average token."
    assert scene.said(3, answer="ship") == {4: said}
    assert scene.said(3, answer="ship", drawn={"ship": (0, 0)}) == {}


def test_the_best_span_of_a_model_that_abstains_is_not_called_its_answer():
    scene = Scene()
    scene.states[3, scene.at("ship")] *= 3
    said = scene.said(3, answer="ship", no_answer=0.9)[4]
    assert "no answer" in said and "model’s answer" not in said
    assert "“ship”" in said and "3.0 times" in said


def test_text_without_a_word_to_mark_has_no_evidence():
    assert Scene("?", "of the .").said(3, answer="the") == {}


def test_words_that_stand_side_by_side_somewhere_do_not_stand_apart():
    context = "Mont Blanc is high, and climbers of every land have long admired Mont Blanc."
    scene = Scene("How high?", context)
    scene.states[:, -2] = scene.states[:, scene.at("Mont")]
    assert scene.said(0) == {}
