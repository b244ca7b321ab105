"""Two real nodes on a real PostgreSQL."""

import random
from contextlib import contextmanager, suppress

import pytest
from sqlalchemy import NullPool, create_engine, text
from websockets.exceptions import ConnectionClosed

from charlie.store.engine import database_url
from tests.support.client import Client, balance_of, bearer, new_guest
from tests.support.crashing import CONFIG, Crowd
from tests.support.disasters import fail_over, frozen, killed, two_nodes
from tests.support.postgres import Postgres
from tests.support.tables import table


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(scope="module")
def nodes(tmp_path_factory, postgres):
    folder, config = tmp_path_factory.mktemp("nodes"), CONFIG + table("win", "T T T 8")
    with two_nodes(folder, postgres.new_database(), config) as both:
        yield both


def test_one_bankroll_cannot_be_staked_through_two_nodes(nodes):
    session = new_guest(nodes[0])
    clients = []
    for node in nodes:
        made = node.http.post("/tables", json={"pace": 0}, headers=bearer(session))
        clients.append(Client(node, made.json()["id"], session))
    for client in clients:
        client.send("sit")
    answers = [client.until("seated", "error") for client in clients]
    assert sorted(answer.get("code", "seated") for answer in answers) == [
        "already_seated",
        "seated",
    ]
    refused = clients[answers[0]["type"] == "seated"]
    assert refused.refusal("bet", chips=500)["code"] == "not_seated"
    for client in clients:
        client.close()


def test_tables_outlive_a_freeze_and_then_a_kill(nodes):
    first, second = nodes
    crowd, moments = Crowd(first, second), random.Random(1)
    winner = Client.seated(first, "win")
    winner.bet(10)
    turn = winner.my_turn()

    @contextmanager
    def frozen_with_a_win_to_pay(node):
        with frozen(node):
            winner.answer(turn, "stand")
            yield

    assert fail_over(first, crowd, frozen_with_a_win_to_pay, moments) < 15
    with suppress(ConnectionClosed):
        winner.until("round_voided", "hand_settled", "error")
    assert not winner.all_of("hand_settled")
    assert balance_of(second, winner.session) == winner.session["balance_cents"]
    winner.close()

    # The node that woke must be fit to take the tables back.
    assert fail_over(second, crowd, killed, moments) < 15
    assert balance_of(first, winner.session) == winner.session["balance_cents"]
    crowd.check_ledger()
    assert (crowd.faults, crowd.cents_astray) == ([], 0)


def test_a_waking_node_shows_nobody_the_table_that_it_lost(postgres, tmp_path):
    database = postgres.new_database()
    with two_nodes(tmp_path, database, table("win", "T T T 8")) as (first, second):
        player = Client.seated(first, "win")
        player.bet(10)
        player.my_turn()
        engine = create_engine(database_url(database), poolclass=NullPool)
        with engine.begin() as blocker:
            with frozen(first):
                second.wait_for_log("has taken table 'win' over")
                # Its next renewal, from which it would learn of the loss, has to wait.
                blocker.execute(
                    text(f"SELECT 1 FROM nodes WHERE address = '{first.url}' FOR UPDATE")
                )
            newcomer = Client(first, "win")
        assert newcomer.snapshot["state"]["seats"] == []
        assert player.until("round_voided")["reason"] == "the table has moved"
        newcomer.close()
        player.close()
