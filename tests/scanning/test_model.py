"""The model is downloaded once, at one revision, and only if it is the file expected."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from quizsmith.runtime.errors import InputError
from quizsmith.scanning.model import DIGESTS, REPOSITORY, REVISION, open_model

GENUINE = {name: name.encode() * 9 for name in DIGESTS}
FETCH = f"""
from quizsmith.scanning import model
model.DIGESTS = { ({name: hashlib.sha256(data).hexdigest() for name, data in GENUINE.items()})!r}
try:
    print(*sorted(path.name for path in model.fetch_model().iterdir()))
except model.InputError as fault:
    print(fault.cause)
"""


def test_the_download_is_pinned_checked_and_made_once(tmp_path):
    served, asked = {}, []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            data = served.get(self.path.removeprefix(f"/{REPOSITORY}/resolve/{REVISION}/"), b"")
            self.send_response(200 if data else 404)
            self.send_header("X-Repo-Commit", REVISION)
            self.send_header("ETag", hashlib.sha256(data).hexdigest())
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            return data

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        environment = os.environ | {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HOME": str(tmp_path),
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_HUB_OFFLINE": "0",
            "NO_PROXY": "127.0.0.1",
        }

        def fetch():
            asked.clear()
            command = [sys.executable, "-c", FETCH]
            return subprocess.check_output(command, env=environment, text=True).strip()

        served.update(dict.fromkeys(GENUINE, b"something else"))
        assert fetch() == "the downloaded inference.onnx is not the one expected."
        served.update(GENUINE)
        assert fetch() == "inference.onnx inference.yml"
        assert (fetch(), asked) == ("inference.onnx inference.yml", [])
        hub.shutdown()


def test_a_folder_without_the_model_is_refused(tmp_path):
    with pytest.raises(InputError, match="does not hold the model's"):
        open_model(tmp_path)
