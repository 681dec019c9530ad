"""The command that starts the app."""

import json
import os
import signal
import subprocess
import sys

import httpx
import pytest

from demesne.cli.commands import serve
from demesne.errors import Refusal
from demesne.web import server
from tests.waiting import HANG


@pytest.mark.skipif(sys.platform != "linux", reason="It sends a signal, and moves the state folder as Linux does.")
def test_it_prints_a_link_that_opens_the_campaign_and_stops_at_ctrl_c_with_a_stream_open(start, tmp_path):
    path = start("kingdom").path
    command = [sys.executable, "-m", "demesne", "serve", path, "--port", "0", "--no-browser", "--json"]
    environment = os.environ | {"XDG_STATE_HOME": str(tmp_path)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            site = json.loads(process.stdout.readline())
            assert site["address"].startswith("http://127.0.0.1:")
            with httpx.Client(follow_redirects=True, trust_env=False, timeout=HANG) as browser:
                page = browser.get(site["link"])
                assert "Begin turn 1" in page.text
                with browser.stream("GET", f"{page.url}/events") as stream:
                    lines = stream.iter_lines()
                    next(lines)
                    process.send_signal(signal.SIGINT)
                    assert (process.wait(HANG), process.stderr.read()) == (0, b"")
        finally:
            process.kill()
    assert (tmp_path / "demesne" / "key").stat().st_mode & 0o077 == 0


def test_the_bare_command_serves_on_the_loopback(monkeypatch):
    calls = []
    monkeypatch.setattr(server, "serve", lambda *arguments: calls.append(arguments[:4]))
    serve.app([], standalone_mode=False)
    assert calls == [(None, 8741, False, "")]


def test_other_commands_do_not_load_the_web_libraries():
    probe = "import sys, demesne.cli; print(*{'litestar', 'uvicorn', 'demesne.web'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe]).strip() == b""


def test_a_port_in_use_and_a_url_with_a_path_are_explained(served, tmp_path):
    with pytest.raises(Refusal, match="running already"):
        server.serve(tmp_path, served.port, False, "", print)
    with pytest.raises(Refusal, match="no path"):
        server.serve(tmp_path, 0, False, "https://table.example/game", print)
