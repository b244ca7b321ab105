"""A side bet's own odds are kept with its rounds, and only an operator can set them."""

import json

import charlie
from tests.support.client import Client, bearer
from tests.support.server import Server
from tests.support.tables import table


def test_a_live_round_at_other_odds_passes_the_check_and_replays(tmp_path, command):
    with Server(tmp_path, table("main", "7 9 T 8", side_bets=["super-seven:pays=9"])) as server:
        player = Client.seated(server, "main")
        player.bet(5, **{"super-seven": 1})
        player.play("stand")
        assert player.until("side_bet_settled")["net_cents"] == 900
        owner = bearer(player.session)
        (tmp_path / "mine.jsonl").write_text(
            server.http.get("/me/rounds.jsonl", headers=owner).text
        )
        minted = server.http.post(
            "/tables", json={"side_bets": ["super-seven:pays=99"]}, headers=owner
        )
        assert "usual paytables" in minted.json()["error"]["message"]
        player.close()
    assert command("ledger", "check", "--database", server.database)[0] == 0
    assert json.loads(command("replay", "mine.jsonl")[1])["net_cents"] == [900]


def test_a_recorded_run_at_other_odds_replays(command):
    result = charlie.simulate(
        "basic", 200, seed=1, side_bets={"21+3:pays=9": 1}, record="run.jsonl"
    )
    replayed = map(json.loads, command("replay", "run.jsonl")[1].splitlines())
    assert sum(each["net_cents"][0] for each in replayed) == result.seats[0].net_cents
