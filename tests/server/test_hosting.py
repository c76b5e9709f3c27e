import json
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import httpx
import ifaddr
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed, InvalidStatus

from skipbo._server import network
from skipbo._server.settings import ServerSettings
from skipbo._server.welcome import welcome
from tests.support.client import Api, accepted, finish_round, refusal
from tests.support.docs import ROOT
from tests.support.nginx import Nginx
from tests.support.server import SKIPBO, Server, clean_environment, run_skipbo, wait_for


def failure(done):
    assert done.returncode != 0
    (line,) = done.stderr.splitlines()
    return line


def test_a_game_behind_nginx_with_tls_under_a_sub_path(tmp_path):
    with (
        Nginx() as nginx,
        Server(tmp_path, "--public-url", nginx.url, "--metrics") as server,
        Api(nginx.url, nginx.tls) as api,
    ):
        nginx.serve(server)
        assert accepted(api.http.get("/api/info"))["address"] == nginx.url + "/"
        ann = api.create(rules={"stock": 2})
        ben = api.join(ann.code)
        for address in (nginx.url, f"{nginx.url}/t/{ann.code}", f"{nginx.url}/t/{ann.code}/"):
            page = api.http.get(address, follow_redirects=True)
            base = page.url.join("".join(re.findall(r'<base href="(.*?)"', page.text)))
            files = [base.join(name) for name in re.findall(r'(?:src|href)="([^"]*static/[^"]*)"', page.text)]
            assert files
            assert all(api.http.get(file).is_success for file in files)
        with ben.live(origin=nginx.url.removesuffix("/skipbo")) as page:
            ann.do("/start")
            assert finish_round(ann, ben)["result"] == page.until(lambda state: state["result"])["result"]
        with pytest.raises(InvalidStatus, match="403"), ben.live(origin="https://elsewhere.test"):
            pass
        assert api.http.get("/metrics").status_code == 404
        assert ann.code in nginx.access_log
        assert ann.token not in nginx.access_log and ben.token not in nginx.access_log


def test_the_bare_command_opens_the_browser_and_takes_settings_from_variables(tmp_path):
    opened = tmp_path / "opened"
    browser = f"{sys.executable} -c \"import sys; open(sys.argv[1], 'w').write(sys.argv[2])\" {opened} %s"
    variables = clean_environment(SKIPBO_PORT="0", SKIPBO_DATA=str(tmp_path / "games"), BROWSER=browser)
    with subprocess.Popen(SKIPBO, env=variables, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = wait_for(lambda: opened.exists() and opened.read_text(), "the browser")
            info = httpx.get(f"{address}api/info", trust_env=False, timeout=None).json()
        finally:
            process.terminate()
        printed = process.stdout.read()
    assert f"running at {address}" in printed
    assert "start it with --lan" in printed
    assert (info["loopback_only"], info["address"]) == (True, None)
    assert (tmp_path / "games" / "skipbo.db").exists()


def test_lan_prints_the_home_address_first_with_its_qr_code(tmp_path, monkeypatch, capsys):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.1.1", "wlan0": "10.0.0.7"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    welcome(ServerSettings(host="0.0.0.0", port=7526, data=tmp_path))
    printed = capsys.readouterr().out
    assert "Others can join at http://10.0.0.7:7526/ or http://172.17.0.1:7526/\n" in printed
    assert printed.count("█") > 100


@pytest.mark.parametrize(("terminal", "coloured"), [("xterm", True), ("dumb", False)])
def test_colour_codes_go_only_to_a_terminal_that_takes_them(
    tmp_path, monkeypatch, capsys, terminal, coloured
):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", terminal)
    for other in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(other, raising=False)
    welcome(
        ServerSettings(host="127.0.0.1", port=7526, data=tmp_path, public_url="https://example.org/[bold]")
    )
    printed = capsys.readouterr().out
    assert "Others can join at https://example.org/[bold]/\n" in printed
    assert (printed.count("█") > 100, "\x1b[97;40m" in printed, "\x1b" in printed) == (
        True,
        coloured,
        coloured,
    )


def test_a_container_never_offers_its_own_address(tmp_path, monkeypatch, capsys):
    adapter = ifaddr.Adapter("eth0", "eth0", [ifaddr.IP("172.17.0.2", 16, "eth0")])
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: [adapter])
    settings = ServerSettings(host="0.0.0.0", port=7526, data=tmp_path)
    told = replace(settings, public_url="http://192.168.1.20:7526")
    assert network.invitation_address(settings, "localhost", "127.0.0.1") == "http://172.17.0.2:7526/"
    assert network.invitation_address(settings, "localhost", "172.17.0.1") is None
    assert network.invitation_address(told, "localhost", "172.17.0.1") == "http://192.168.1.20:7526/"

    dockerfile = (ROOT / "deploy" / "Dockerfile").read_text()
    monkeypatch.setenv(*re.search(r"(\w+CONTAINER)=(\S+)", dockerfile).groups())
    welcome(settings)
    printed = capsys.readouterr().out
    assert ("172.17" in printed, "give it with --public-url" in printed) == (False, True)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_and_tells_open_pages_to_come_back(own_server, how):
    with Api(own_server.url) as api, api.create().live() as page:
        assert own_server.stop(how) == 0
        with pytest.raises(ConnectionClosed) as caught:
            page.next()
    assert caught.value.rcvd.code == 1012
    assert own_server.output.endswith("Press Ctrl-C to stop.\n")
    assert not (own_server.data / "skipbo.db-wal").exists()


def test_a_second_server_on_the_same_folder_is_told_where_the_first_is(server):
    line = failure(run_skipbo("serve", "--port", 0, "--data", server.data))
    assert f"already using {server.data}, at {server.url}/" in line


def test_a_port_in_use_gets_advice(tmp_path):
    with closing(socket.create_server(("127.0.0.1", 0))) as squatter:
        port = squatter.getsockname()[1]
        line = failure(run_skipbo("serve", "--data", tmp_path, SKIPBO_PORT=str(port)))
    assert f"Port {port} is in use" in line
    assert "--port" in line


def test_other_failures_are_one_line_too(tmp_path):
    (tmp_path / "skipbo.db").write_text("This is no database. " * 100)
    for arguments, words in [
        (["serve", "--port", "0", "--data", tmp_path], "not a database"),
        (["backup", tmp_path / "copy", "--data", tmp_path / "nowhere"], "There are no games in"),
        (["serve", "--port", "many"], "--port"),
        (["--port", "0", "serve"], "after the command"),
    ]:
        assert words in failure(run_skipbo(*arguments))


def test_metrics_and_json_logs_are_there_when_asked_for(api, tmp_path):
    assert refusal(api.http.get("/metrics")) == (404, "not_found")
    with Server(tmp_path, "--metrics", "--log-format", "json") as server, Api(server.url) as watched:
        ann, _ = watched.seats(server.plant())
        with ann.live():
            ann.move()
            text = watched.http.get("/metrics").text
        assert accepted(watched.http.get("/readyz"))
        server.stop()
        lines = [json.loads(line) for line in server.output.splitlines()]
    families = text_string_to_metric_families(text)
    values = {
        (sample.name, sample.labels.get("route")): sample.value for f in families for sample in f.samples
    }
    assert values["skipbo_request_seconds_count", "move"] == values["skipbo_entries_total", None] == 1
    assert values["skipbo_tables", None] == values["skipbo_sockets", None] == 1
    assert ann.code not in "".join(re.findall(r"{.*}", text))  # in a label; a number may look like it
    assert [(line["level"], line["message"].split()[0]) for line in lines] == [
        ("info", "Serving"),
        ("info", "Stopped"),
    ]


def test_a_page_opened_under_an_unknown_name_says_what_to_do(api):
    answer = api.http.get("/t/AAAAAA", headers={"Host": "<b>games.example", "Accept": "text/html,*/*"})
    assert (answer.status_code, answer.headers["content-type"]) == (400, "text/html; charset=utf-8")
    assert "--public-url https://&lt;b&gt;games.example/" in answer.text


def test_a_fault_is_logged_with_its_place_but_without_its_words(tmp_path):
    fault = "from skipbo._tables.commands import play; play.read_chat = float"
    with Server(tmp_path, program=(*SKIPBO[:2], f"{fault}; {SKIPBO[2]}")) as server, Api(server.url) as api:
        assert api.create().post("/chat", text="our secret").status_code == 500
        wait_for(lambda: "ValueError" in server.output)
        assert ("in say" in server.output, "secret" in server.output) == (True, False)
