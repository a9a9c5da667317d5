"""The tests of what `make web-dist web-site` has built. `make test-web` builds it first."""

import contextlib
import functools
import http.server
import sys
import threading
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[1] / "python"))

from browsers import chromium


class Files(http.server.SimpleHTTPRequestHandler):
    """The plainest host: no compression and no special headers. It counts what it sends."""

    def copyfile(self, source, outputfile):
        body = source.read()
        self.server.sent.append((self.path, len(body)))
        outputfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    """Serves a folder on loopback. The server has its `url`, and the files that it has `sent`."""
    with contextlib.ExitStack() as stack:

        def start(folder):
            handler = functools.partial(Files, directory=folder)
            server = stack.enter_context(http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler))
            server.sent, server.url = [], f"http://127.0.0.1:{server.server_port}/"
            threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
            stack.callback(server.shutdown)
            return server

        yield start


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser
