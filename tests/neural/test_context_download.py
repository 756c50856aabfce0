"""The download, against a small server of the test's own."""

import errno
import hashlib
import random
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from oracle_desktop import Cancelled, OracleError
from oracle_desktop.errors import no_progress
from oracle_desktop.neural import download, files

DATA = random.Random(0).randbytes(1_000_000)


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.starts.append(start := int(self.headers["Range"][6:-1]))
        body = server.data[start * server.ranges :]
        self.send_response(206 if server.ranges else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body[: server.cut])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.data, server.cut, server.ranges, server.starts = DATA, None, True, []
        published = download.Published("weights", len(DATA), hashlib.sha256(DATA).hexdigest())
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(download, "FILES", [published])
        monkeypatch.setattr(
            download, "hf_hub_url", lambda *_, **__: f"http://127.0.0.1:{server.server_port}/"
        )
        monkeypatch.setattr(download.constants, "HF_HUB_CACHE", str(tmp_path))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def fetched():
    return (download.download(no_progress) / "weights").read_bytes()


@pytest.mark.parametrize("ranges", [True, False])
def test_an_interrupted_download_resumes_and_is_fetched_once(hub, ranges):
    hub.cut = 300_000
    with pytest.raises(OracleError, match="go on from where it stopped"):
        fetched()
    hub.cut, hub.ranges = None, ranges
    assert fetched() == fetched() == DATA
    assert hub.starts == [0, 300_000]


def test_a_cancelled_download_resumes(hub):
    def stop(done, total):
        raise Cancelled

    with pytest.raises(Cancelled):
        files.install(progress=stop)
    assert fetched() == DATA and hub.starts[1] > 0


def test_a_damaged_download_is_thrown_away(hub):
    hub.data = DATA[::-1]
    with pytest.raises(OracleError, match="damaged"):
        files.install()
    hub.data = DATA
    assert fetched() == DATA and not files.is_installed()


def test_no_network(hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(OracleError, match="Check the network"):
        files.install()


def test_a_full_disk(hub, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "open", full)
    with pytest.raises(OracleError, match="No space left"):
        files.install()
