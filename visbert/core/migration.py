"""From format 1 to format 2: the only code that knows what earlier releases wrote.

viewer/state/migration.ts is its twin, and tests/core/test_migration.py holds the two together.

Nothing stored is lost: a value that format 2 has no place for moves to `retired`, under its dotted
path in the stored file. What can be derived is derived. Verdicts and sentences stay as they were.
"""

from copy import deepcopy
from typing import Any

from visbert.core.answers import abstains
from visbert.core.errors import InputError
from visbert.core.phases import NUMBERS

Json = dict[str, Any]


def migrate(stored: Json) -> Json:
    """A document's JSON in format 2. Data in any other format than 1 is returned as it is."""
    if stored.get("format") != 1:
        return stored
    try:
        data = deepcopy(stored)
        if data["task"] == "comparison":
            _comparison(data)
        else:
            _analysis(data)
    except KeyError as error:
        raise InputError(f"it has no {error} field") from error
    except (TypeError, AttributeError, IndexError) as error:
        raise InputError("it is not a whole analysis") from error
    return data | {"format": 2}


def migrate_index(stored: Json) -> Json:
    """A cache folder's index in format 2. Its entries migrate one by one, as they are read.

    Raises KeyError or TypeError if the index is damaged.
    """
    if stored.get("format") != 1:
        return stored
    index = deepcopy(stored)
    verdicts = {entry["id"]: entry["verdict"] for entry in index["entries"]}
    for number, file in enumerate(index.get("files", [])):
        for row, question in enumerate(file["listing"]["samples"]):
            if result := question["result"]:
                path = f"files.{number}.listing.samples.{row}.result"
                for phase in NUMBERS:
                    _retire(index, result, f"{path}.phase_{phase}_begins")
                result["verdict"] = _row_verdict(result, verdicts.get(question["sample"]))
    return index | {"format": 2}


def _row_verdict(result: Json, pictured: str | None) -> str | None:
    """A row had no verdict. It is the picture's, unless that judged the span of an abstention."""
    if result["f1"] is not None and not result["prediction"]:
        return "right" if result["unanswerable"] else "wrong"
    return pictured or None


def _retire(document: Json, holder: Json, path: str) -> None:
    """Move the last key of `path` from `holder`, if it is there, to the document's `retired`."""
    key = path.rpartition(".")[2]
    if key in holder:
        document.setdefault("retired", {})[path] = holder.pop(key)


def _comparison(data: Json) -> None:
    data["before"] = migrate(data["before"])
    data["after"] = migrate(data["after"])
    _retire(data, data, "cause")
    if data["verdict"] == "gone":
        _retire(data, data, "verdict")
        data["verdict"] = None
    if patching := data.get("patching"):
        _estimated_patches(data, patching)


def _estimated_patches(data: Json, patching: Json) -> None:
    """Only the groups were measured in every layer. The single words were mostly estimates."""
    patching["unmeasured"] = len(patching["words"])
    for key in ("words", "recovered", "exact"):
        _retire(data, patching, f"patching.{key}")
    patching["words"] = []
    patching["recovered"] = []


def _analysis(data: Json) -> None:
    _retire(data, data, "chance")
    data["abstained"] = abstains(data.get("no_answer"))
    if data["task"] != "qa":
        return
    _known_answers(data)
    _phases(data)
    _evidence(data)
    _explanations(data)
    data["layers"][-1]["no_answer"] = data.get("no_answer")
    if data["abstained"]:
        _unmark_best_span(data)


def _known_answers(data: Json) -> None:
    """0.1.0 stored one known answer at most. Its verdict implies what else was known."""
    known = data.get("known_answer")
    verdict = data.get("verdict")
    if verdict and known is None:
        data["unanswerable"] = True
    is_first_release = "phases" not in data
    if is_first_release and verdict == "right" and known and data["answer"]["text"] != known:
        data["also_accepted"] = [data["answer"]["text"]]


def _phases(data: Json) -> None:
    """Phases were once found on each text, and their runs overlapped. Each layer had one phase."""
    table = data.get("phases")
    if table and table.get("measured"):
        _retire(data, table, "phases.cut")
        return
    _retire(data, data, "phases")
    runs = []
    for phase in NUMBERS:
        layers = [n for n, layer in enumerate(data["layers"]) if layer.get("phase") == phase]
        runs.append({"start": layers[0], "end": layers[-1]} if layers else None)
    data["phases"] = {"runs": runs, "fitted": False, "measured": [False] * 4, "per_text": True}


def _evidence(data: Json) -> None:
    """A layer once held evidence for other phases too, and marks that its picture hides."""
    for number, layer in enumerate(data["layers"]):
        kept = []
        for place, evidence in enumerate(layer.get("evidence", [])):
            path = f"layers.{number}.evidence.{place}"
            is_visible = all(mark.get("visible", True) for mark in evidence["marks"])
            if is_visible and evidence["phase"] == layer.get("phase"):
                for index, mark in enumerate(evidence["marks"]):
                    _retire(data, mark, f"{path}.marks.{index}.visible")
                kept.append(evidence)
            else:
                data.setdefault("retired", {})[path] = evidence
        layer["evidence"] = kept


def _explanations(data: Json) -> None:
    """Weights without `effects` were estimated from gradients, and are no measurements."""
    for key in ("why", "why_known"):
        why = data.get(key)
        if why and not why.get("effects") and any(word["weight"] for word in why["words"]):
            _retire(data, data, key)


def _unmark_best_span(data: Json) -> None:
    """The best span was drawn and followed through the layers as the answer, though it is none."""
    _retire(data, data, "paths")
    _retire(data, data, "settled")
    data["settled"] = None
    for index, token in enumerate(data["tokens"]):
        if token["role"] != "answer":
            continue
        _retire(data, token, f"tokens.{index}.role")
        _retire(data, token, f"tokens.{index}.group")
        token["role"] = "context"
        token["group"] = "context"
        for hop, fact in enumerate(data.get("facts", []), 1):
            if fact["start"] < token["end"] and token["start"] < fact["end"]:
                token["role"] = "fact"
                token["group"] = "fact" if hop == 1 else f"fact{hop}"
                break
