"""The lab's guards and refusals."""

import httpx
import pytest

from tests.lab.process import running_lab
from tests.support.crashing import wait_until

HAND = {"cards": "T 6", "upcard": "T"}


@pytest.fixture(scope="module")
def lab():
    with running_lab() as url, httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
        yield client


@pytest.mark.parametrize("path", ["/", "/static/lab/main.js", "/api/v1/catalog"])
def test_only_local_hosts_are_answered(lab, path):
    for host in ("lab.example", "localhost.example", "lab.example@localhost", ""):
        assert lab.get(path, headers={"Host": host}).json()["error"]["code"] == "foreign_host"
    response = lab.get(path, headers={"Host": f"localhost:{lab.base_url.port}"})
    assert response.status_code == 200
    assert "frame-ancestors 'none'" in response.headers["content-security-policy"]


@pytest.mark.parametrize("origin", ["https://lab.example", "http://127.0.0.1:1", "null"])
def test_other_origins_are_refused(lab, origin):
    response = lab.post("/api/v1/evolution", json={}, headers={"Origin": origin})
    assert response.json()["error"]["code"] == "foreign_origin"


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("evolution", {"settings": {"populaton": 5}}, "population"),
        ("evolution", {"settings": {"population": 5000}}, "at most 2,000"),
        ("evolution", {"settings": {"population": 1}}, "at least 2 and at most 2,000"),
        ("evolution", {"settings": {"rounds": 10.5}}, "at most 10,000,000,"),
        ("evolution", {"settings": {"generations": 1e9}}, "at most 5,000"),
        ("evolution", {"settings": {"elites": -1}}, "at most 1,999"),
        ("evolution", {"settings": {"selection": ["ranked"]}}, "selection"),
        ("evolution", {"settings": {"mutation_rate": 2}}, "mutation_rate"),
        ("evolution", {"rules": {"decks": 9}}, "decks"),
        ("evolution", {"seed": -1}, "seed"),
        ("simulation", {"bots": ["bots/mine.py"]}, "files cannot be named"),
        ("simulation", {"bots": ["basic:file=chart.csv"]}, "must be a number"),
        ("simulation", {"bots": ["basci"]}, "basic"),
        ("simulation", {"bots": ["basic"] * 8}, "bots"),
        ("simulation", {"bots": ["basic"], "rounds": 10**11}, "rounds"),
        ("simulation", {"bots": ["basic"], "record": "rounds.jsonl"}, "record"),
        ("simulation", {"bots": ["x" * 20_000]}, "bytes"),
        ("rating", {"tags": [1, -1]}, "do not cover the ranks"),
        ("indices", {"tags": [0.3] * 10}, "whole or half"),
        ("sweep", {"bots": ["mine.toml"]}, "files cannot be named"),
        ("sweep", {"bots": ["hi-lo"], "options": "chart=mine.csv"}, "must be a number"),
        ("sweep", {"bots": ["hi-lo"], "vary": "decks"}, "such as decks=2,6"),
        ("solution", HAND | {"cards": "T X"}, "X"),
        ("solution", HAND | {"shoe": [4] * 9}, "ten whole counts"),
        ("solution", HAND | {"shoe": [4] * 9 + [1]}, "the shoe holds 1"),
    ],
)
def test_bad_input_is_refused_with_its_cause(lab, path, body, cause):
    response = lab.post(f"/api/v1/{path}", json=body)
    assert response.is_client_error
    assert cause in response.json()["error"]["message"]


def test_a_ramp_is_taken_as_the_report_prints_it(lab):
    bots = ["hi-lo:ramp={1=1,2=4},indices=false"]
    assert lab.post("/api/v1/simulation", json={"bots": bots, "rounds": 10}).json()["bots"] == bots


@pytest.mark.parametrize(
    ("path", "body", "file"),
    [
        ("evolution", {"settings": {"population": 2000, "rounds": 10**7}}, "chart.csv"),
        ("simulation", {"bots": ["basic"], "rounds": 10**10}, "report.html"),
    ],
)
def test_one_job_of_a_kind_runs_at_a_time(path, body, file):
    with running_lab() as url, httpx.Client(base_url=url, timeout=60, trust_env=False) as lab:
        route = f"/api/v1/{path}"
        assert lab.get(route).json() is None
        assert lab.delete(route).status_code == 404
        started = lab.post(route, json=body).json()
        assert lab.post(route, json=body).status_code == 409
        assert lab.get(route).json()["id"] == started["id"]
        assert lab.get(f"{route}/{file}").status_code == 404


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("indices", {"tags": [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1]}),
        ("sweep", {"bots": ["hi-lo"], "options": f"spread={'2,' * 300}", "rounds": 20_000}),
    ],
)
def test_a_long_job_can_be_stopped(lab, path, body):
    url = f"/api/v1/{path}"
    assert lab.post(url, json=body | {"seed": 1}).json()["state"] == "running"
    lab.delete(url)
    wait_until(lambda: lab.get(url).json()["state"] != "stopping", "the job ends", 180)
    assert lab.get(url).json()["state"] == "stopped"
