"""`charlie serve` as a process: among other programs, when told to stop, and on Windows."""

import asyncio
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import httpx
from fastapi import FastAPI

from charlie.api.server import listen, url_of, uvicorn_server
from tests.support.client import Client, bearer
from tests.support.server import Server
from tests.support.tables import table

CONFIG = "[limits]\nsolver_work_per_minute = 0\n" + table("win", "T T T 8")


def win(player):
    player.bet(10)
    player.play("stand")
    assert player.until("hand_settled", "round_voided").get("net_cents") == 1000


def test_a_second_server_on_one_file_is_refused_and_a_restart_is_not(tmp_path):
    with Server(tmp_path, CONFIG) as server:
        player = Client.seated(server, "win")
        (tmp_path / "soft.db").symlink_to("charlie.db")
        (tmp_path / "hard.db").hardlink_to(tmp_path / "charlie.db")
        for name in ("soft.db", "hard.db"):
            second = [sys.executable, "-m", "charlie", "serve", "--port", "0", "--database", name]
            done = subprocess.run(second, cwd=tmp_path, capture_output=True, text=True, timeout=60)
            assert done.returncode == 2
            assert "already in use" in done.stderr
        win(player)
        player.close()
        server.restart(signal.SIGKILL)
        assert player.balance() == 101_000


def test_another_programs_metrics_folder_is_ignored(tmp_path):
    theirs = tmp_path / "theirs"
    theirs.mkdir()
    env = {"PROMETHEUS_MULTIPROC_DIR": str(theirs), "prometheus_multiproc_dir": str(theirs / "no")}
    with Server(tmp_path, CONFIG, env=env) as server:
        player = Client.seated(server, "win")
        win(player)
        assert "charlie_rounds_settled_total 1.0" in server.http.get(f"{server.url}/metrics").text
        player.close()
    assert not list(theirs.iterdir())


def test_requests_in_flight_at_sigterm_are_answered_or_told_to_try_again(tmp_path):
    with Server(tmp_path, CONFIG) as server:
        player = Client.seated(server, "win")
        win(player)
        player.close()
        sent = threading.Semaphore(0)

        def trace(event, _):
            if event == "http11.send_request_body.complete":
                sent.release()

        def ask_until_closed():
            statuses, url = set(), f"{server.url}/api/v1/me/summary"
            with httpx.Client(headers=bearer(player.session), timeout=60, trust_env=False) as http:
                try:
                    while True:
                        statuses.add(http.get(url, extensions={"trace": trace}).status_code)
                except httpx.TransportError:
                    return statuses

        # This request's body never comes, so it outlasts the time that the others are given.
        with socket.create_connection(("127.0.0.1", server.port), 60) as slow:
            slow.sendall(b"POST /api/v1/guests HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n\r\n")
            with ThreadPoolExecutor(8) as threads:
                askers = [threads.submit(ask_until_closed) for _ in range(8)]
                assert all(sent.acquire(timeout=60) for _ in askers)
                assert server.http.get("/tables").is_success
                assert server.stop() == 0
            assert slow.recv(4096).startswith(b"HTTP/1.1 503 ")
        statuses = set().union(*(asker.result() for asker in askers))
        assert statuses
        assert statuses <= {200, 503}
        assert "Traceback" not in server.log


@asynccontextmanager
async def serving(app):
    """Gives the server and its URL."""
    server, listener = uvicorn_server(app), listen("127.0.0.1", 0)
    running = asyncio.create_task(server.serve([listener]))
    try:
        async with asyncio.timeout(30):
            yield server, url_of(listener)
    finally:
        server.should_exit = True
        await running


def test_a_listener_that_a_failed_accept_closed_is_opened_again():
    async def answered(url):
        async with httpx.AsyncClient(trust_env=False) as http:
            while True:
                try:
                    return (await http.get(f"{url}/openapi.json")).is_success
                except httpx.TransportError:
                    await asyncio.sleep(0.01)

    async def fail_twice():
        async with serving(FastAPI()) as (server, url):
            for _ in range(2):
                assert await answered(url)
                # Like Windows' loop after a failed accept, this stops accepting and closes the
                # socket, and uvicorn is not told.
                server.servers[0].close()
            assert await answered(url)

    asyncio.run(fail_twice())
