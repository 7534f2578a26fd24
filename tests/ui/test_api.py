import gzip
import json
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from gradio_client import Client
from gradio_client.exceptions import AppError

from benchmarks.servers import ROOT
from tests.conftest import CONTEXT, QUESTION
from visbert import InputError
from visbert.core import formats
from visbert.ui.jobs import Jobs

TYPED = {"question": "Who?", "context": "Bo.", "answer": "", "model": "squad"}
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def client(app):
    return Client(app, verbose=False, analytics_enabled=False)


def fetch(url, data=None):
    body = None if data is None else json.dumps(data).encode()
    request = urllib.request.Request(url, body, {"Content-Type": "application/json"})
    try:
        with urllib.request.urlopen(request) as response:
            return response.status, response.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()


def test_analyze_is_the_one_listed_endpoint_and_is_typed(client):
    listed = client.view_api(return_format="dict")
    assert list(listed["named_endpoints"]) == ["/analyze"] and not listed["unnamed_endpoints"]
    parameters = listed["named_endpoints"]["/analyze"]["parameters"]
    assert [p["parameter_name"] for p in parameters] == ["question", "context", "answer", "model"]
    assert {p["type"]["type"] for p in parameters} == {"string"}


def test_the_client_gets_an_analysis(client):
    analysis = formats.parse(client.predict(QUESTION, CONTEXT, "", "squad", api_name="/analyze"))
    assert (analysis.answer.text, analysis.known_answer) == ("Mira", None)


def test_two_plain_requests_get_an_analysis(app):
    url = f"{app}gradio_api/call/analyze"
    event = json.loads(fetch(url, {"data": [QUESTION, CONTEXT, "Mira", "squad"]})[1])["event_id"]
    last = fetch(f"{url}/{event}")[1].strip().splitlines()[-1]
    assert json.loads(last.removeprefix("data: "))[0]["verdict"] == "right"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["", "Bo.", "", "squad"], "question is blank"),
        (["Who?", ["Bo."], "", "squad"], "must be text"),
        (["Who?", "Bo.", "", str(ROOT)], "no such model here"),
    ],
)
def test_the_api_makes_the_pages_checks(client, arguments, cause):
    with pytest.raises(AppError, match=cause):
        client.predict(*arguments, api_name="/analyze")


def test_concurrent_visitors_get_their_own_results(client):
    def ask(number):
        model = ("squad", "babi")[number % 2]
        result = client.predict("Who?", f"Runner {number} won.", "", model, api_name="/analyze")
        return (result["context"], result["model"]) == (f"Runner {number} won.", model)

    with ThreadPoolExecutor(6) as pool:
        assert all(pool.map(ask, range(6)))


@pytest.mark.parametrize(
    "path",
    [
        "site/../pyproject.toml",
        "site/samples/..%2F..%2Fpackage.json",
        "site/samples/index.json",
        f"gradio_api/file={ROOT}/pyproject.toml",
        "gradio_api/file=pyproject.toml",
        "static/..%2F..%2Fpyproject.toml",
    ],
)
def test_no_other_file_can_be_read(app, path):
    assert fetch(app + path)[0] in (403, 404)


@pytest.mark.parametrize(
    "change",
    [
        {"job": "unknown"},
        {"input": 7},
        {"job": "probe", "probe": "unknown"},
        {"job": "workings", "picture": "x"},
        {"job": "heads", "layer": "x"},
        {"input": TYPED | {"marks": {"facts": [[0, 10**9]]}}},
        {"input": TYPED | {"marks": {"parts": [[0, 3]] * 50, "drop": "oldest"}}},
    ],
)
def test_a_damaged_request_of_the_pages_kind_is_refused(change):
    with pytest.raises(InputError, match="request is damaged"):
        Jobs([], hub=False).prepare({"job": "analyze", "input": TYPED} | change)


@pytest.mark.parametrize(
    ("path", "size", "limit"),
    [
        ("/site/questions", 100_000_001, b"100 MB"),
        ("/gradio_api/call/analyze", 1_100_000, b"20,000"),
    ],
)
def test_an_oversized_request_is_refused_before_it_is_sent(app, path, size, limit):
    connection = HTTPConnection(urlsplit(app).netloc)
    connection.request("POST", path, headers={"Content-Length": str(size)})
    response = connection.getresponse()
    assert response.status == 413 and limit in response.read()


@pytest.mark.parametrize(
    ("path", "chunks", "status", "said"),
    [
        ("/site/questions?name=a.csv", [b"question,context\n", b"Who?,Bo."], 200, b"Who?"),
        ("/gradio_api/call/analyze", [b'{"data": ["", ', b'"", "", ""]}'], 200, b"event_id"),
        ("/site/questions?name=a.csv", [bytes(10**6)] * 101, 413, b"100 MB"),
        ("/gradio_api/call/analyze", [b" " * 10**5] * 11, 413, b"20,000"),
    ],
    ids=["file", "text", "large file", "long text"],
)
def test_a_request_without_a_length_is_counted_as_it_arrives(app, path, chunks, status, said):
    connection = HTTPConnection(urlsplit(app).netloc)
    connection.request("POST", path, iter(chunks), {"Content-Type": "application/json"})
    response = connection.getresponse()
    assert response.status == status and said in response.read()


def test_a_file_is_compressed_for_those_who_ask_and_is_not_sent_twice(app):
    def get(**headers):
        connection = HTTPConnection(urlsplit(app).netloc)
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("GET", "/site/gallery.json", headers=named)
        response = connection.getresponse()
        return response.status, response.getheader("ETag"), response.read()

    status, tag, plain = get()
    assert status == 200 and json.loads(plain)["samples"]
    assert gzip.decompress(get(accept_encoding="gzip, br")[2]) == plain
    assert get(if_none_match=tag) == (304, tag, b"")
    assert get(if_none_match='"older"') == (200, tag, plain)
