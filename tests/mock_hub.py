"""As much of the Hub's HTTP API as publishing and downloading use, with the Hub's refusals."""

import base64
import hashlib
import json
import re
import threading
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from pathlib import PurePath
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import yaml

from benchmarks.servers import Quiet, hosting

COMMIT = "a" * 40
TOKEN = "hf_not_a_real_token"
_LARGEST_IN_GIT = 10 * 2**20
_HEADERS = [f"cross-origin-{kind}-policy" for kind in ("embedder", "opener", "resource")]
_API = re.compile(r"/api/(models|datasets|spaces)/([^/]+/[^/]+)/?([^/]*).*")


class Refusal(Exception):
    """Its arguments are the status, the error code and the message."""


def needs_lfs(content, size=None):
    return b"\0" in content[:8000] or (size or len(content)) > _LARGEST_IN_GIT


def left_to_lfs(name, files):
    lines = files.get(".gitattributes", b"").decode().splitlines()
    patterns = [line.split()[0] for line in lines if "filter=lfs" in line.split()]
    return any(fnmatch(name if "/" in p else PurePath(name).name, p) for p in patterns)


def refused_in_a_push(files):
    """The files for which the Hub rejects a `git push`: binary or large, and not left to LFS."""
    return [
        name for name, data in files.items() if needs_lfs(data) and not left_to_lfs(name, files)
    ]


def front_matter(readme):
    found = re.match(r"---\n(.*?)\n---\n", readme.decode(), re.DOTALL)
    return yaml.safe_load(found[1]) if found else {}


class Hub(SimpleNamespace):
    def held(self, repository):
        prefix = f"{repository}/"
        return {p.removeprefix(prefix): c for p, c in self.files.items() if p.startswith(prefix)}

    def settings(self, space):
        """A Space's SDK is whatever its README says now, not what it was created with."""
        return front_matter(self.held(space).get("README.md", b""))

    def stage_of(self, space):
        settings = self.settings(space)
        if settings.get("sdk") not in ("gradio", "docker", "static"):
            return "CONFIG_ERROR"
        static = settings["sdk"] == "static"
        if settings.get("app_file", "index.html" if static else "app.py") not in self.held(space):
            return "NO_APP_FILE"
        return self.stage or ("RUNNING" if static else "BUILDING")

    def runtime(self, space):
        """As while a Space builds or sleeps, it has no current hardware."""
        hardware = {"current": None, "requested": self.hardware.get(space)}
        return {"stage": self.stage_of(space), "hardware": hardware}

    def grant(self, hardware):
        """A free account may have ZeroGPU alone, while it has a place left."""
        if not self.unpaid:
            return
        if hardware != "zero-a10g":
            raise Refusal(self.unpaid, "", "This hardware needs a paid plan")
        if list(self.hardware.values()).count(hardware) >= self.free_places:
            raise Refusal(self.unpaid, "", "No ZeroGPU place is left")

    def describe(self, kind, name, part):
        repository = name if kind == "models" else f"{kind}/{name}"
        if not (held := self.held(repository)):
            raise Refusal(404, "RepoNotFound", "Repository not found")
        if part == "runtime":
            return self.runtime(repository)
        if part == "tree":
            return [
                {"type": "file", "path": p, "size": len(c), "oid": hashlib.sha1(c).hexdigest()}
                for p, c in held.items()
            ]
        info = {
            "id": name,
            "sha": COMMIT,
            "gated": name.endswith("/gated") and "manual",
            "sdk": self.settings(repository).get("sdk") if kind == "spaces" else None,
            "siblings": [{"rfilename": p, "size": len(c)} for p, c in held.items()],
        }
        if kind == "spaces":
            host = f"{self.url}/sites/{name}" if self.names_hosts else None
            info |= {"runtime": self.runtime(repository), "host": host, "private": self.private}
        return info

    def create(self, asked):
        space = f"spaces/{asked['organization']}/{asked['name']}"
        # The plan is checked before the name, and `exist_ok` then swallows the refusal.
        hardware = None if asked["sdk"] == "static" else asked.get("hardware", "cpu-basic")
        if hardware:
            self.grant(hardware)
        if self.held(space):
            raise Refusal(409, "", "You already created this space repo")
        self.created.append(asked)
        self.hardware[space] = hardware
        self.files[f"{space}/README.md"] = f"---\nsdk: {asked['sdk']}\n---\n".encode()
        lines = (b"*.%s filter=lfs diff=lfs merge=lfs -text\n" % kind for kind in (b"bin", b"onnx"))
        self.files[f"{space}/.gitattributes"] = b"".join(lines)  # two of a new repository's lines
        return {"url": f"{self.url}/{space}"}

    def delete(self, asked):
        space = f"spaces/{asked['organization']}/{asked['name']}"
        for name in self.held(space):
            del self.files[f"{space}/{name}"]
        del self.hardware[space]
        return {}

    def commit(self, repository, lines):
        held = self.held(repository)
        for key, value in ((line["key"], line["value"]) for line in lines):
            if key == "file":
                held[value["path"]] = content = base64.b64decode(value["content"])
                if needs_lfs(content):
                    raise Refusal(400, "", f"{value['path']} must be uploaded with LFS")
            elif key == "lfsFile":
                held[value["path"]] = self.large[value["oid"]]
            elif key == "deletedFile" and held.pop(value["path"], None) is None:
                raise Refusal(404, "EntryNotFound", f"{value['path']} does not exist")
        for name in refused_in_a_push(held):  # over HTTP, the Hub adds the missing lines itself
            line = f"{name} filter=lfs diff=lfs merge=lfs -text\n"
            held[".gitattributes"] = held.get(".gitattributes", b"") + line.encode()
        for name in self.held(repository):
            del self.files[f"{repository}/{name}"]
        self.files |= {f"{repository}/{name}": content for name, content in held.items()}
        return {"commitUrl": f"{self.url}/{repository}/commit/{COMMIT}", "commitOid": COMMIT}

    def post(self, path, body):
        if path == "/api/repos/create":
            return self.create(json.loads(body))
        if path == "/api/repos/delete":
            return self.delete(json.loads(body))
        if path == "/api/validate-yaml":
            settings = front_matter(json.loads(body)["content"].encode())
            if len(settings.get("short_description", "")) > 60:
                raise Refusal(400, "", "short_description is longer than 60 characters")
            for name, value in settings.get("custom_headers", {}).items():
                if name not in _HEADERS or value != value.lower():
                    raise Refusal(400, "", f"custom_headers may not set {name} to {value}")
            return {}
        if path.endswith("/info/lfs/objects/batch"):
            objects = json.loads(body)["objects"]
            for item in objects:
                item["actions"] = {"upload": {"href": f"{self.url}/lfs/{item['oid']}"}}
            return {"objects": objects}
        kind, name, part = _API.fullmatch(path).groups()
        self.describe(kind, name, "")
        if part == "commit":
            return self.commit(f"{kind}/{name}", map(json.loads, body.splitlines()))
        if part == "hardware":
            hardware = json.loads(body)["flavor"]
            self.grant(hardware)
            self.hardware[f"{kind}/{name}"] = hardware
            return self.runtime(f"{kind}/{name}")
        files = json.loads(body)["files"]
        for file in files:
            large = needs_lfs(base64.b64decode(file["sample"]), file["size"])
            large |= left_to_lfs(file["path"], self.held(f"{kind}/{name}"))
            file |= {"uploadMode": "lfs" if large else "regular", "shouldIgnore": False}
        return {"files": files}


@contextmanager
def mock_hub(files=None, refuse=None):
    """`files` maps "spaces/ada/demo/README.md" or "ada/model/config.json" to content.

    Set on the hub that is yielded:
    `refuse`, a (status, error code) for every request; `unpaid`, the status (402 or 403) with
    which a free account is refused all but a static Space and its `free_places` on ZeroGPU;
    `hardware`, each Space's; `stage`, how a sound Space fares; `private` and `names_hosts`, what
    the Hub says of every Space; `allows`, the origin that may read from the large files' storage;
    `fails`, a pattern of "METHOD path" for requests that get HTTP 400;
    `stalls`, such a pattern for requests that get no answer, or half a file.
    """
    hub = Hub(files=dict(files or {}), created=[], fetched=[], large={}, refuse=refuse)
    hub.unpaid = hub.stage = hub.stalls = hub.fails = None
    hub.hardware = {}
    hub.free_places = 2
    hub.private = False
    hub.names_hosts = True
    hub.allows = "*"
    hub.visits = []
    hub.stalled, over = threading.Event(), threading.Event()

    class Handler(Quiet):
        def reply(self, content, status=200, **headers):
            body = content if isinstance(content, bytes) else json.dumps(content).encode()
            stalls = hub.stalls and re.search(hub.stalls, f"{self.command} {self.path}")
            if not stalls or (self.command == "GET" and "ETag" in headers):
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **headers}.items():
                    self.send_header(name.replace("_", "-"), str(value))
                self.end_headers()
                if self.command != "HEAD":
                    with suppress(ConnectionError):
                        self.wfile.write(body[: len(body) // 2] if stalls else body)
            if stalls:
                hub.stalled.set()
                over.wait()

        def answer(self):
            path = unquote(urlsplit(self.path).path)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            try:
                if hub.refuse:
                    raise Refusal(*hub.refuse, "refused")
                if hub.fails and re.search(hub.fails, f"{self.command} {self.path}"):
                    raise Refusal(400, "", "failed")
                if self.command == "PUT":
                    hub.large[hashlib.sha256(body).hexdigest()] = body
                    self.reply({})
                elif self.command in ("POST", "DELETE"):
                    if self.headers.get("Authorization") != f"Bearer {TOKEN}":
                        raise Refusal(401, "", "Invalid username or password.")
                    self.reply(hub.post(path, body))
                elif path.startswith("/sites/"):
                    self.visit(path.removeprefix("/sites/"))
                elif path.startswith("/storage/"):
                    self.read_storage(path.removeprefix("/storage/"))
                elif "/resolve/" in path:
                    self.download(path)
                elif asked := _API.fullmatch(path):
                    self.reply(hub.describe(*asked.groups()))
                else:
                    raise Refusal(404, "", "Not found")
            except Refusal as refusal:
                status, code, message = refusal.args
                self.reply({"error": message}, status, X_Error_Code=code)

        do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = answer

        def visit(self, path):
            """A static Space sends the browser to another host for a large file."""
            if f"spaces/{path}" not in hub.files:
                raise Refusal(404, "", "Not found")
            self.reply(b"", 302, Location=f"{storage_url}storage/{path}")

        def read_storage(self, path):
            hub.visits.append(self.headers)
            content = hub.files[f"spaces/{path}"]
            self.reply(content, Access_Control_Allow_Origin=hub.allows)

        def download(self, path):
            repository, _, rest = path[1:].partition("/resolve/")
            name = rest.removeprefix("refs/convert/").partition("/")[2]
            content = hub.files.get(f"{repository}/{name}")
            if content is None:
                raise Refusal(404, "EntryNotFound", "Entry not found")
            if self.command == "GET":
                hub.fetched.append(name)
            etag = hashlib.sha1(content).hexdigest()
            self.reply(
                content, ETag=etag, X_Repo_Commit=COMMIT, Access_Control_Allow_Origin=hub.allows
            )

    with hosting(Handler) as url, hosting(Handler) as storage_url:
        hub.url = url.rstrip("/")
        hub.env = {"HF_ENDPOINT": hub.url, "HF_TOKEN": TOKEN, "HF_HUB_DISABLE_XET": "1"}
        try:
            yield hub
        finally:
            over.set()
