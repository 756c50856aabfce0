"""Downloading, installing and checking a model, against a small server of the test's own."""

import errno
import gc
import hashlib
import os
import random
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from oracle_desktop import Cancelled, OracleError
from oracle_desktop.neural import download
from oracle_desktop.neural.installer import install, remove
from oracle_desktop.neural.models import Model, Published, Source

DATA = random.Random(0).randbytes(1_000_000)
REVISION = "a" * 40


def reverse(source, target, progress):
    progress(0, 1)
    (target / "ready").write_bytes((source / "weights").read_bytes()[::-1])


PUBLISHED = Published("weights", len(DATA), hashlib.sha256(DATA).hexdigest())
TOY = Model("toy-model", "toy model", ("ready",), Source("us/toy", REVISION, (PUBLISHED,), reverse))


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
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setattr(
            download, "hf_hub_url", lambda *_, **__: f"http://127.0.0.1:{server.server_port}/"
        )
        monkeypatch.setattr(download.constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(download.constants, "HF_HUB_OFFLINE", False)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def installed():
    install(TOY)
    return (TOY.checked_folder() / "ready").read_bytes()[::-1]


def stop(done, total):
    raise Cancelled


def bytes_in(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("ranges", [True, False])
def test_an_interrupted_download_resumes_and_is_fetched_once(hub, ranges):
    hub.cut = 300_000
    with pytest.raises(OracleError, match="go on from where it stopped"):
        installed()
    hub.cut, hub.ranges = None, ranges
    assert installed() == installed() == DATA
    assert hub.starts == [0, 300_000]


def test_a_cancelled_download_resumes(hub):
    with pytest.raises(Cancelled):
        install(TOY, progress=stop)
    assert installed() == DATA and hub.starts[1] > 0


def test_progress_only_rises_and_the_download_is_not_kept(hub, home, tmp_path):
    shares = []
    install(TOY, progress=lambda done, total: shares.append(done / total))
    assert shares == sorted(shares) and shares[0] < 0.5 < shares[-1] <= 1
    assert bytes_in(home / "downloads") == bytes_in(tmp_path) == 0


def test_removing_clears_an_unfinished_download(hub, home):
    with pytest.raises(Cancelled):
        install(TOY, progress=stop)
    assert bytes_in(home)
    remove(TOY)
    assert not bytes_in(home)


@pytest.mark.parametrize("served", [DATA[::-1], DATA * 3], ids=["other", "longer"])
def test_a_damaged_download_is_thrown_away(hub, served):
    hub.data = served
    with pytest.raises(OracleError, match="damaged"):
        install(TOY)
    hub.data = DATA
    assert not TOY.is_installed() and installed() == DATA


@pytest.mark.parametrize(("cached", "requests"), [(DATA, 0), (DATA[::-1], 1)], ids=["sound", "not"])
def test_a_sound_copy_in_the_hubs_cache_saves_the_download(hub, tmp_path, cached, requests):
    snapshot = tmp_path / "models--us--toy" / "snapshots" / REVISION
    snapshot.mkdir(parents=True)
    (snapshot / "weights").write_bytes(cached)
    assert installed() == DATA and len(hub.starts) == requests
    assert (snapshot / "weights").read_bytes() == cached


def test_damage_is_found_and_repaired(hub):
    assert TOY.status() == "not installed" and install(TOY) and not install(TOY)
    (TOY.folder / "ready").write_bytes(DATA)
    with pytest.raises(OracleError, match=r"toy model is damaged.*toy-model install"):
        TOY.checked_folder()
    assert installed() == DATA


def test_two_installs_do_not_run_at_once(hub):
    with pytest.raises(OracleError, match="Another window"):
        install(TOY, progress=lambda *_: install(TOY))


def test_no_network(hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(OracleError, match="Check the network"):
        install(TOY)


def test_offline_mode_asks_nothing_of_the_network(hub, monkeypatch):
    monkeypatch.setattr(download.constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(OracleError, match="HF_HUB_OFFLINE"):
        install(TOY)
    assert hub.starts == []


def answer_nonsense(proxy):
    with proxy.accept()[0] as connection:
        connection.recv(1000)
        connection.sendall(b"nonsense")


@pytest.mark.filterwarnings("ignore::ResourceWarning")  # The client leaves a SOCKS socket open.
@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks", "socks4", "http"])
def test_a_proxy_that_fails_is_a_plain_error(hub, monkeypatch, scheme):
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        port = proxy.getsockname()[1]
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://me:hunter2@127.0.0.1:{port}")
        if scheme not in ("socks", "socks4"):  # Those are refused before any connection.
            threading.Thread(target=answer_nonsense, args=[proxy], daemon=True).start()
        with pytest.raises(OracleError, match=r"proxy|network") as raised:
            install(TOY)
    assert "hunter2" not in str(raised.value) and hub.starts == []
    del raised
    gc.collect()


def test_a_disk_that_is_too_full_is_refused_before_the_download(hub, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=len(DATA))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(OracleError, match="GB free"):
        install(TOY)
    assert hub.starts == []


def test_a_disk_that_fills(hub, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "open", full)
    with pytest.raises(OracleError, match="No space left"):
        install(TOY)


def test_telemetry_is_off_before_either_library_reads_its_switch():
    """A fresh process, whose environment asks for telemetry, notes each switch at the import."""
    program = """
import os, sys
SWITCHES = {"onnxruntime": "ORT_DISABLE_TELEMETRY", "huggingface_hub": "HF_HUB_DISABLE_TELEMETRY"}
class Watcher:
    def find_spec(self, name, *_):
        if name in SWITCHES:
            print(name, os.environ[SWITCHES.pop(name)])
sys.meta_path.insert(0, Watcher())
import oracle_desktop.neural.sessions, oracle_desktop.neural.download
"""
    asking = os.environ | {"ORT_DISABLE_TELEMETRY": "0", "HF_HUB_DISABLE_TELEMETRY": "0"}
    output = subprocess.check_output([sys.executable, "-c", program], env=asking, text=True)
    assert output.splitlines() == ["onnxruntime 1", "huggingface_hub 1"]
