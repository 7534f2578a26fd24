"""The engine's verdict on an edit, against the lab's, for whatever a model might answer."""

from dataclasses import replace
from itertools import product

import pytest
import regex
from hypothesis import given

from benchmarks.bridge import input_of
from tests.engine.texts import AWKWARD, texts
from tests.lab.test_edits import TEXTS
from visbert.core.analysis import Answer
from visbert.core.answers import abstains
from visbert.core.sample import Sample
from visbert.lab import probes, trial
from visbert.lab.edits import Edit
from visbert.lab.trial import Judgement, Original, Trial

QUESTION = "Which girl won the long race?"
CONTEXT = (
    "Ivo 😀 sold the bread. She ran to Oslo. Mira Roe won the long race. Then it rained on Mira."
)
EDITS = [
    (QUESTION, CONTEXT),
    (QUESTION, f"{CONTEXT} Ada won the short race."),
    (QUESTION, f"Ada also won the long race. {CONTEXT}"),
    (QUESTION, f"{CONTEXT} It is a myth that Ada won the long race."),
    (QUESTION, f"{CONTEXT}\n\nMira went to the kitchen."),
    (QUESTION, f"{CONTEXT} Ada met Mira Roe at noon on a wet and windy day."),
    (QUESTION, CONTEXT.replace("Mira", "Nora")),
    (QUESTION, CONTEXT.replace("Mira Roe won the long race. ", "")),
    (QUESTION, CONTEXT.replace("Mira Roe won the long race", "The winner, at last, was Mira Roe")),
    (QUESTION, CONTEXT.replace("sold", "slod").replace("long race", "lnog race")),
    (QUESTION, "Then it rained on Mira. Mira Roe won the long race. She ran to Oslo. Ivo 😀 sold."),
    (QUESTION.replace("long", "wet"), CONTEXT.replace("long", "wet")),
    (QUESTION, CONTEXT.replace("Then it rained on Mira", "On Mira, then, it rained")),
    (QUESTION, f"Roe lost it. {CONTEXT}"),
    ("Who sold the bread?", CONTEXT),
]


def answer_at(context, start, end):
    return Answer(context[start:end], start, end, 0.5)


def originals():
    for said, known in product(("Mira Roe", "Ivo"), ((), ("Mira Roe", "Roe"), ("Zed",), None)):
        start = CONTEXT.index(said)
        answer = answer_at(CONTEXT, start, start + len(said))
        sample = Sample(QUESTION, CONTEXT, known or (), unanswerable=known is None)
        sample = sample.located(answer.span)
        for no_answer in (0.1, 0.9):
            yield Original(replace(sample, facts=sample.facts or None), answer, no_answer)


def as_analysis(original):
    sample = original.sample
    return {
        "question": sample.question,
        "context": sample.context,
        "known_answer": sample.answer,
        "also_accepted": sample.answers[1:],
        "unanswerable": sample.unanswerable,
        "known_span": sample.answer_span and sample.answer_span._asdict(),
        "facts": [fact._asdict() for fact in sample.facts or ()],
        "answer": original.answer._asdict(),
        "no_answer": original.no_answer,
        "abstained": original.said is None,
    }


def judged_alike(call, original, edited):
    context = edited.context
    places = [match.span() for match in regex.finditer(r"\p{Lu}\w+( Roe)?", context)][:9]
    places += [
        (0, len(context)),
        (len(context) // 2, len(context) - 3),
        (len(context) - 50, len(context)),
    ]
    replies = [(answer_at(context, max(0, a), b), no) for a, b in places for no in (None, 0.9)]
    said = [
        {"answer": answer._asdict(), "no_answer": no, "abstained": abstains(no)}
        for answer, no in replies
    ]
    found = call("trial", as_analysis(original), input_of(edited), said)
    ours = Trial(original, edited)
    expected = [ours.judge(*reply) for reply in replies]
    assert [Judgement(**judgement) for judgement in found["judgements"]] == expected
    assert found["facts"] == [ours.change(None if abstains(no) else span) for span, no in replies]
    carried = found["sample"]
    assert tuple(carried["answers"]) == ours.sample.answers
    assert carried["answerSpan"] == (ours.sample.answer_span and ours.sample.answer_span._asdict())
    assert (carried["facts"] or []) == [fact._asdict() for fact in ours.sample.facts or ()]
    return expected


def test_every_verdict_and_every_reason_for_none_is_the_labs(call):
    seen = set()
    for original, (question, context) in product(originals(), EDITS):
        for answers in {(), original.sample.answers[:1], ("Nora Roe",)}:
            seen.update(*judged_alike(call, original, Sample(question, context, answers)))
    verdicts = {"held", "fooled", "silenced", "wrong", "mended", "agree", "differ"}
    assert seen >= verdicts | {trial.SAID[key] for key in ("none", "overlap", "absent", "missed")}


@given(TEXTS | texts(), TEXTS | texts())
def test_any_edit_has_the_same_changes(call, before, after):
    ours = Edit(before, after)
    assert call("edit", before, after) == {
        "removed": [span._asdict() for span in ours.removed],
        "added": [span._asdict() for span in ours.added],
        "onlyAdds": ours.only_adds,
    }


@pytest.mark.parametrize("probe", probes.PROBES)
def test_the_labs_probes_get_the_same_verdicts(call, probe):
    original = list(originals())[2]
    judged_alike(call, original, probes.probe(probe, original))


@pytest.mark.parametrize("context", [CONTEXT, *AWKWARD.values()], ids=["plain", *AWKWARD])
def test_a_sentence_is_inserted_in_the_same_place(call, context):
    answer = answer_at(context, len(context) // 2, len(context) // 2 + 4)
    original = Original(Sample(QUESTION, context), answer)
    for sentence, place in product((" ada won 😀 ", "Ask Dr.", "居里！"), probes.PLACES):
        expected = probes.inserted(original, sentence, place).context
        assert call("inserted", as_analysis(original), sentence, place) == expected
