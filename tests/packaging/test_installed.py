"""Charlie works when it is installed away from the checkout."""

import json
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

from tests.support.installing import (
    PACKAGE_FOLDERS,
    ROOT,
    clean_environment,
    install,
    run,
    snapshot,
)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return snapshot(tmp_path_factory.mktemp("repository"))


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, repository, tmp_path_factory):
    home = tmp_path_factory.mktemp(request.param).resolve()
    if request.param == "wheel":
        # With no --wheel, the wheel is built from the source distribution, which checks both.
        run(sys.executable, "-m", "build", "--no-isolation", "-o", home, cwd=repository)
        [source] = home.glob("*.whl")
    else:
        source = f"git+{repository.as_uri()}"
    return install(source, home)


def test_every_file_of_the_source_is_installed_and_is_the_one_imported(installed):
    home, packages, scripts = installed
    for folder in PACKAGE_FOLDERS:
        for file in filter(Path.is_file, (ROOT / folder).glob("charlie*/**/*")):
            if "__pycache__" not in file.parts and not file.name.startswith("."):
                assert (packages / file.relative_to(ROOT / folder)).is_file()
    for name in ("charlie", "charlie_plugins", "charlie_web"):
        where = run(scripts / "python", "-c", f"import {name}; print({name}.__file__)", cwd=home)
        assert Path(where.strip()).is_relative_to(packages)


def test_simulate(installed):
    home, _, scripts = installed
    options = ("--bot", "basic", "--bot", "b9", "--rounds", "200", "--seed", "1", "--json")
    report = json.loads(run(scripts / "charlie", "simulate", *options, cwd=home))
    assert report["rounds"] == 200
    assert [seat["bot"] for seat in report["seats"]] == ["basic", "b9"]
    assert all(abs(seat["ev"]) < 0.5 and seat["se"] > 0 for seat in report["seats"])


@pytest.fixture
def house(installed):
    home, _, scripts = installed
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    database, log = f"sqlite:///{home / 'house.db'}", home / "serve.log"
    command = [scripts / "charlie", "serve", "--port", str(port), "--database", database]
    with (
        log.open("w") as out,
        subprocess.Popen(
            command, cwd=home, env=clean_environment(), stdout=out, stderr=out
        ) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=30) as client,
    ):
        try:
            deadline = time.monotonic() + 60
            while not is_up(client):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.05)
            yield client
        finally:
            server.terminate()


def is_up(client):
    try:
        return client.get("/healthz").is_success
    except httpx.TransportError:
        return False


def test_serve(house):
    page = house.get("/")
    assert page.headers["content-type"].startswith("text/html")
    assets = re.findall(r'(?:src|href)="([^":]+\.(?:js|css))"', page.text)
    assert assets
    assert all(house.get(asset).is_success for asset in assets)

    assert house.get("/api/v1/tables").json()["tables"][0]["id"] == "charlie"
    # A stored guest shows that the migrations were installed and have run.
    token = house.post("/api/v1/guests", json={"name": "Ann"}).json()["token"]
    me = house.get("/api/v1/me", headers={"Authorization": f"Bearer {token}"})
    assert me.json()["balance_cents"] == 100_000
