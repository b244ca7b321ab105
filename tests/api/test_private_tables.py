"""An owner's list of private tables, and the operator's limits on what they offer."""

import pytest

from charlie.blackjack.live.game import Blackjack
from charlie.blackjack.live.private_limits import PrivateLimits
from tests.support.client import Client, bearer, new_guest
from tests.support.server import Server
from tests.support.tables import table

LIMITS = """
[private_tables]
max_edge = 0
max_bet = 500
side_bets = ["21+3", "21+4"]
rules = { blackjack_pays = ["3:2", "6:5"], hole_card = "peek", penetration = [0, 0.75] }
"""


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("private"), LIMITS + table("main")) as running:
        yield running


def open_table(server, owner, **settings):
    return server.http.post("/tables", json=settings, headers=bearer(owner))


def own_tables(server, owner):
    return server.http.get("/me/tables", headers=bearer(owner)).json()["tables"]


def test_an_owner_finds_their_own_tables_and_nobody_elses(limited):
    owner, stranger = new_guest(limited), new_guest(limited)
    ids = [open_table(limited, owner, name=name).json()["id"] for name in ("One", "Two")]
    listed = {each["id"]: each["name"] for each in own_tables(limited, owner)}
    assert listed == dict(zip(ids, ["One", "Two"], strict=True))
    assert own_tables(limited, stranger) == []
    assert limited.http.get("/me/tables").status_code == 401


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"rules": {"blackjack_pays": "3:1"}}, "blackjack_pays must be 3:2 or 6:5"),
        ({"rules": {"penetration": 0.95}}, "penetration must be"),
        ({"preset": "european"}, "hole_card must be peek"),
        ({"preset": "charlie"}, "may give at most +0.00%"),
        ({"max_bet": 501}, "max_bet must be at most 500"),
        ({"side_bets": ["royal-match"]}, "side_bets must be among 21+3"),
        ({"side_bets": ["21+3:pays=100"]}, "side_bets must be among 21+3"),
    ],
)
def test_a_table_past_a_limit_is_refused_and_not_stored(limited, settings, cause):
    owner = new_guest(limited)
    response = open_table(limited, owner, **settings)
    assert response.status_code == 422
    assert cause in response.json()["error"]["message"]
    assert own_tables(limited, owner) == []


def test_the_catalog_offers_only_what_is_allowed(limited):
    catalog = limited.http.get("/catalog").json()
    assert catalog["private_presets"] == ["classic", "vegas"]
    assert "european" in catalog["presets"]
    assert catalog["rule_choices"]["blackjack_pays"] == ["3:2", "6:5"]
    assert catalog["rule_choices"]["surrender"] == ["none", "late"]
    assert [each["name"] for each in catalog["side_bets"]] == ["21+3"]
    assert (catalog["max_bet"], catalog["max_edge"]) == (500, 0)
    assert "unknown side bet '21+4'" in limited.log
    assert open_table(limited, new_guest(limited), preset="vegas", side_bets=["21+3"]).is_success


def test_odds_are_compared_by_value_and_only_where_they_pay():
    limits = PrivateLimits(rules={"blackjack_pays": ["6:4"], "charlie_pays": ["1:1"]})
    assert limits.objection(Blackjack.configure("blackjack", {}, None)) is None
    assert "charlie_pays" in limits.objection(
        Blackjack.configure("blackjack", {"preset": "charlie"}, None)
    )


def test_a_stored_table_past_a_new_limit_is_closed_until_the_limit_is_lifted(tmp_path):
    with Server(tmp_path, table("main")) as server:
        owner = new_guest(server)
        generous = [{"preset": "charlie"}, {"max_bet": 900}]
        ids = [open_table(server, owner, **each).json()["id"] for each in generous]
        modest = open_table(server, owner).json()["id"]

        server.config.write_text(LIMITS + table("main"))
        server.restart()
        closed = {each["id"]: each["closed"] for each in own_tables(server, owner)}
        assert closed[modest] is None
        assert Client.seated(server, modest).seat is not None
        for table_id, cause in zip(ids, ["edge", "max bet must be at most 500"], strict=True):
            assert cause in closed[table_id]
            error = server.http.get(f"/tables/{table_id}").json()["error"]
            assert error["code"] == "no_such_table"
            assert error["message"] == f"this table is closed: {closed[table_id]}"

        server.config.write_text(table("main"))
        server.restart()
        assert server.http.get(f"/tables/{ids[1]}").json()["max_bet"] == 900
