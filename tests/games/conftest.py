import sys

import pytest

from tests.support import three_card

TRAINER = """
def train(rounds: int = 1):
    print(f"trained for {rounds}")

ThreeCard.trainers = {"mlp": train}
"""


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return three_card.install(tmp_path_factory.mktemp("three-card"), three_card.SOURCE + TRAINER)


@pytest.fixture
def installed(site, monkeypatch):
    """The game is installed for this process and for those that it starts."""
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=":")
    yield
    sys.modules.pop("three_card", None)
