"""Charlie works when it is installed away from the checkout."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
import venv
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parents[2]
PACKAGE_FOLDERS = ("server", "client", "plugins")
ENVIRONMENT_LEAKS = ("PYTHONPATH", "GIT_", "CHARLIE_")


def clean_environment():
    return {k: v for k, v in os.environ.items() if not k.startswith(ENVIRONMENT_LEAKS)}


def run(*command, cwd):
    done = subprocess.run(
        command, cwd=cwd, env=clean_environment(), capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository holding the working tree as it is now."""
    copy = tmp_path_factory.mktemp("repository")
    for folder in PACKAGE_FOLDERS:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in filter(Path.is_file, ROOT.iterdir()):
        if file.name != ".git":
            shutil.copy(file, copy)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    run(*git, "init", cwd=copy)
    run(*git, "add", ".", cwd=copy)
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "-m", "Snapshot", cwd=copy)
    return copy


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, repository, tmp_path_factory):
    """A new virtual environment with Charlie in it, which borrows only the dependencies."""
    home = tmp_path_factory.mktemp(request.param).resolve()
    if request.param == "wheel":
        # With no --wheel, the wheel is built from the source distribution, which checks both.
        run(sys.executable, "-m", "build", "--no-isolation", "-o", home, cwd=repository)
        [source] = home.glob("*.whl")
    else:
        source = f"git+{repository.as_uri()}"
    venv.create(home / "venv", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": home / "venv", "platbase": home / "venv"})
    packages, scripts = Path(paths["purelib"]), Path(paths["scripts"])
    # Python skips the .pth files within a folder added this way, so the checkout stays unseen.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    options = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed")
    run(scripts / "python", "-m", "pip", "install", *options, source, cwd=home)
    return home, packages, scripts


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
