"""What a file may cost: the limits, reading no more than is needed, and files made to do harm."""

import asyncio
import gzip
import io
import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pyarrow
import pyarrow.parquet
import pytest
from starlette.requests import Request

from benchmarks.servers import python
from tests.datasets.test_formats import HOTPOT, opened, read
from tests.datasets.test_tables import parquet, table
from visbert import InputError, datasets
from visbert.datasets import dataset
from visbert.datasets.source import Limits, Source
from visbert.ui import upload

HEADING = b"question,context,answer\n"
CELLS = b"Who?,Bo won.,Bo\n"
ROW = {"question": "Who?", "context": "Bo won.", "answer": "Bo"}
LINE = json.dumps(ROW).encode() + b"\n"
STORY = b"1 Bo won.\n2 Who won?\tBo\t1\n"


def with_context(form, context):
    if form == "table":
        return table(rows=[("Who?", context, "Bo"), ("Who?", "Bo left.", "Bo")])
    if form == "babi":
        return f"1 {context}\n2 Who?\tBo\t1\n" + STORY.decode()
    if form == "hotpot":
        return [HOTPOT | {"context": [["B", [context[3:]]]]}, HOTPOT]
    return json.dumps(ROW | {"context": context}) + "\n" + LINE.decode()


@pytest.mark.parametrize("form", ["table", "lines", "babi", "hotpot"])
def test_a_context_past_the_limit_is_skipped_and_the_rest_go_on(tmp_path, form):
    longest = "Bo " + "x" * 199_997
    assert len(read(tmp_path, with_context(form, longest)).samples[0].context) == 200_000
    for context in (longest + "x", longest * 30):
        found = read(tmp_path, with_context(form, context))
        [line] = found.report()
        assert len(found.samples) == 1 and "200,000" in line


def test_the_lines_of_a_giant_cell_are_not_taken_for_rows(tmp_path):
    found = read(tmp_path, with_context("table", f"Bo, {'x' * 999}\n" * 6000))
    assert [s.context for s in found.samples] == ["Bo left."]
    assert "line 2: it runs to line 6002" in found.report()[0]


def test_a_file_past_the_limit_is_refused_before_it_is_read(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.write(HEADING + CELLS)
        file.truncate(600_000_001)
    with pytest.raises(InputError, match="more than 600 MB"):
        datasets.read(tmp_path / "big", limit=1)


def test_a_file_of_nothing_but_damage_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(dataset, "MOST_DAMAGED", 10)
    with pytest.raises(InputError, match=r"more than 10 damaged records. Skipped line 2"):
        read(tmp_path, HEADING + b"Who?,,\n" * 11 + CELLS)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(("start", "row"), [(HEADING, CELLS), (b"", LINE), (b"", STORY)])
def test_a_limit_reads_only_the_start_of_a_file(start, row, pack):
    file = opened(pack(start + row * 200_000))
    source = Source(file, "long", Limits(size=10**7 * 2))
    assert len(datasets.collect(datasets.items(source), "long", enough=5).samples) == 5
    assert source.file.tell() < 300_000


def test_a_limit_leaves_parquets_later_rows_alone(tmp_path):
    (tmp_path / "p").write_bytes(parquet([ROW] * 500 + [ROW | {"context": ""}]))
    assert not datasets.read(tmp_path / "p", limit=5).skipped
    assert datasets.read(tmp_path / "p").skipped


def test_gzipped_parquet_is_read(tmp_path):
    assert read(tmp_path, gzip.compress(parquet([ROW]))).samples[0].answer == "Bo"


def test_an_upload_that_takes_too_long_lists_what_it_has(monkeypatch):
    monkeypatch.setattr(upload, "MOST_SECONDS", -1)
    listed = upload.listing(opened(HEADING + CELLS * 3), "slow")
    assert len(listed["samples"]) == 1 and "Only the first 1 " in listed["report"][0]


def bomb(start, repeated, end=b"", megabytes=90):
    """A gzip file may consist of several concatenated members."""
    megabyte = gzip.compress(repeated * (10**6 // len(repeated)))
    return gzip.compress(start) + megabyte * megabytes + gzip.compress(end)


@pytest.mark.slow
def test_neither_stalled_senders_nor_bombs_shut_out_another_upload():
    def sending(*chunks):
        waiting = list(chunks)

        async def receive():
            if not waiting:
                await asyncio.Event().wait()
            return {"type": "http.request", "body": waiting.pop(0), "more_body": bool(waiting)}

        return asyncio.create_task(
            upload.receive(Request({"type": "http", "query_string": b""}, receive))
        )

    async def together():
        stalled = [sending() for _ in range(3)]
        bombs = [sending(bomb(b"[", b"{},")) for _ in range(2)]
        replies = await asyncio.gather(*bombs, sending(HEADING, CELLS))
        assert not any(task.done() for task in stalled)
        return replies

    with ThreadPoolExecutor(1) as own_loop:  # Playwright may be running one in this thread
        replies = own_loop.submit(asyncio.run, together()).result()
    assert [reply.status_code for reply in replies] == [422, 422, 200]
    assert json.loads(replies[2].body)["samples"][0]["answer"] == "Bo"


def one_text_many_times():
    texts = pyarrow.DictionaryArray.from_arrays([0] * 100_000, ["x" * 100_000])
    answers = pyarrow.ListArray.from_arrays([0, len(texts)], texts)
    out = io.BytesIO()
    columns = {"question": ["Who?"], "context": ["Bo."], "answers": answers}
    pyarrow.parquet.write_table(pyarrow.table(columns), out, store_schema=False)
    return out.getvalue()


CAPPED = """
import json, pathlib, resource, sys
import psutil, pyarrow.compute, pyarrow.parquet
from visbert import InputError, datasets
from visbert.ui import upload

cap = psutil.Process().memory_info().data + 400 * 10**6
resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
said = {}
for path in pathlib.Path(sys.argv[1]).iterdir():
    try:
        if path.name.startswith("command"):
            found = datasets.read(path, limit=5)
            said[path.name] = f"{len(found.samples)} read. {found.report()}"
            continue
        with path.open("rb") as file:
            listed = upload.listing(file, "It")
        reasons = [record["reason"] for record in listed["skipped"]]
        said[path.name] = f"{len(listed['samples'])} listed. {listed['report'] + reasons}"
    except InputError as error:
        said[path.name] = str(error)
print(json.dumps(said))
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_DATA")
def test_files_made_to_fill_the_memory_are_dealt_with_under_a_cap(tmp_path):
    long_story = b"".join(b"%d Bo.\n" % n for n in range(1, 40_000))
    long_story += b"".join(b"%d Who?\tBo\t1\n" % n for n in range(40_000, 60_000))
    files = {
        "empty rows": (bomb(HEADING, b",,\n"), "more than 500,000 lines"),
        "empty lines": (bomb(LINE, b"\n"), "1 listed. ['Only the first 1 records"),
        "tiny values": (bomb(b"[", b"{},", b"{}]"), "commas, colons and brackets"),
        "tiny lines": (bomb(b"", b"{}\n"), "it has no 'question' field"),
        "giant cell": (bomb(HEADING + b"Who?,", b"x", b",Bo\n" + CELLS), "1 listed. ['it has"),
        "giant text": (bomb(b'[{"question": "Who?", "context": "', b"x", b'"}]'), "90,000,000"),
        "one line of commas": (bomb(HEADING, b","), "more than 5,000,000 characters"),
        "damaged rows": (bomb(HEADING, b"a,b,c,d\n"), "more cells than the heading"),
        "open quotes": (bomb(HEADING, b'a","b' + b" " * 200 + b"\n"), "quotes do not match"),
        "one long story": (long_story, "characters in its questions and contexts"),
        "one text many times": (one_text_many_times(), "more than 100 MB"),
        "command, endless": (bomb(b"", LINE, megabytes=5000), "100 read. []"),
        "command, giant line": (bomb(LINE, b"x", megabytes=700), "more than 600 MB"),
    }
    for name, (content, _) in files.items():
        (tmp_path / name).write_bytes(content)
    result = python("-c", CAPPED, str(tmp_path), ARROW_DEFAULT_MEMORY_POOL="system")
    assert result.returncode == 0, result.stderr
    said = json.loads(result.stdout)
    assert {name: said[name] for name, (_, part) in files.items() if part not in said[name]} == {}
