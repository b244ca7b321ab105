"""Chunks, workers, precision, the choice of engine, records and Ctrl-C."""

import json
import threading
from collections import Counter

import pytest

import charlie
from charlie import Action, CharlieError
from charlie.blackjack.plugins.playbook_bot import PlaybookBot
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator import gathering
from charlie.blackjack.strategy.counts import HI_LO
from charlie.blackjack.strategy.playbook import Playbook
from charlie.headless.replay import replay_file
from charlie_plugins.charts import SIMPLE

CHUNK = 1000


@pytest.fixture(autouse=True)
def short_chunks(monkeypatch):
    monkeypatch.setattr(gathering, "EVENT_CHUNK_ROUNDS", CHUNK)
    monkeypatch.setattr(gathering, "KERNEL_CHUNK_ROUNDS", CHUNK)


def booked(**tables):
    playbook = Playbook(SIMPLE, **tables)
    return type("Booked", (PlaybookBot,), {"playbook": lambda *_: playbook})


class DealerBusts(charlie.SideBet):
    view = charlie.SideBetView("Dealer busts", {"Bust": "2:1"})

    def winning_line(self, round):
        return "Bust" if round.dealer.total > 21 else None


def stander(**methods):
    return type("Stander", (charlie.Bot,), {"play": lambda *_: Action.STAND} | methods)


@pytest.mark.parametrize("engine", ["events", "fast"])
def test_workers_do_not_change_the_answer_or_where_precision_stops(engine):
    ask = {"bots": ["b9", booked(ramp={0: 5, 2: 20})], "seed": 3, "engine": engine, "paths": True}
    one, two = (charlie.simulate(**ask, precision=0.04, workers=n) for n in (1, 2))
    assert (one.rounds, one.seats) == (two.rounds, two.seats)
    assert one.seats[0]._paths == two.seats[0]._paths != ()

    def widest(result):
        return max(seat.ev_high - seat.ev for seat in result.seats)

    capped = charlie.simulate(**ask, rounds=one.rounds - CHUNK, precision=0.04, workers=1)
    assert capped.rounds == one.rounds - CHUNK
    assert widest(one) <= 0.04 < widest(capped)


@pytest.mark.parametrize("engine", ["events", "fast"])
def test_paths_add_up_to_the_net(engine):
    (seat,) = charlie.simulate("b9", 3000, seed=1, engine=engine, paths=True).seats
    assert [len(path) for path in seat._paths] == [301] * 10
    assert sum(path[-1] for path in seat._paths) == seat.net_cents
    assert charlie.simulate("b9", 3000, seed=1, engine=engine).seats == (seat,)


def test_chunks_deal_different_cards():
    first, both = (charlie.simulate(stander(), n * CHUNK, seed=1).seats[0] for n in (1, 2))
    assert both.outcomes != first.outcomes


@pytest.mark.parametrize("engine", ["events", "fast"])
def test_precision_does_not_wait_for_a_seat_that_never_bets(engine):
    result = charlie.simulate(booked(ramp={0: 0}), precision=1e-9, engine=engine, workers=1)
    assert (result.rounds, result.seats[0].rounds_played) == (100_000, 0)


def test_instances_and_unpicklable_classes_stay_here_with_the_same_answer():
    prepared = []
    instance = stander(prepare=lambda self, rules: prepared.append(self))()
    bots = (stander(), instance, stander(lock=threading.Lock()))
    results = [charlie.simulate(bot, 3 * CHUNK, seed=1, workers=2).seats for bot in bots]
    assert results[0] == results[1] == results[2]
    assert prepared == [instance]


def test_a_scripted_shoe_is_not_started_over():
    shoe = "scripted:cards=T 9 T 8  7 T T 9  7 T T 9"
    (seat,) = charlie.simulate(stander(), 3 * CHUNK, shoe=shoe, workers=2).seats
    assert seat.net_cents == -500 * CHUNK


def test_a_failure_on_a_worker_names_the_round_of_the_whole_run():
    def bet(self, betting):
        return 1 if betting.random.random() < 0.0001 else 5

    messages = set()
    for workers in (1, 2):
        with pytest.raises(CharlieError, match=r"round \d+,\d{3} of seed 1, betting") as failure:
            charlie.simulate(stander(bet=bet), 100_000, seed=1, workers=workers)
        messages.add(str(failure.value))
    assert len(messages) == 1


def test_the_count_is_the_one_before_the_bet():
    counts = Counter()

    def bet(self, betting):
        counts[count := HI_LO.after(betting.seen, 1)] += 1
        return 5 * (count >= 0)

    rules = {"decks": 1, "penetration": 0.95}
    seat = charlie.simulate([stander(bet=bet), *["b9"] * 6], 500, rules=rules, seed=1).seats[0]
    assert {row.count: row.rounds_dealt for row in seat.by_count} == counts
    assert all(row.rounds_played == 0 for row in seat.by_count if row.count < 0)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"bots": ["basic", "random"]}, "'random' has no playbook"),
        ({"bots": type("Sub", (booked(),), {"play": lambda *_: "stand"})}, "its own `play`"),
        ({"bots": type("Sub", (booked(),), {"bet": lambda *_: 9})}, "its own `bet`"),
        ({"bots": stander(playbook=lambda *_: None)}, "no playbook for this table"),
        ({"shoe": "scripted:cards=T 9"}, "custom"),
        ({"side_bets": {DealerBusts: 1}}, "not decided by the first cards"),
        ({"narrate": len}, "narrates"),
    ],
)
def test_what_the_kernel_cannot_play(arguments, reason):
    result = charlie.simulate(rounds=10, **arguments)
    assert result.engine == "events"
    assert reason in result.engine_reason
    with pytest.raises(CharlieError, match=reason):
        charlie.simulate(rounds=10, engine="fast", **arguments)


def test_the_continuous_shoe_is_penetration_0_on_the_kernel():
    machine = charlie.simulate("b9", 500, shoe="continuous", seed=1)
    assert (machine.engine, machine.rules.penetration) == ("fast", charlie.Rules().penetration)
    assert machine.seats == charlie.simulate("b9", 500, rules={"penetration": 0}, seed=1).seats


@pytest.mark.parametrize("engine", ["events", "fast"])
def test_a_ramp_must_fit_the_table(engine):
    with pytest.raises(CharlieError, match="its ramp bets 501 at a count of 2"):
        charlie.simulate(booked(ramp={0: 5, 2: 501}), 10, engine=engine)


@pytest.mark.parametrize("engine", ["events", "fast"])
@pytest.mark.parametrize("others", [0, 6])
def test_records_replay_and_change_nothing(engine, others, tmp_path):
    path = tmp_path / "rounds.jsonl"
    path.write_text("stale\n")
    bots = [booked(ramp={-9: 0, -1: 5, 2: 20}, insure_at=1), *["b9"] * others]
    ask = {"rules": {"decks": 1, "penetration": 0.95}, "seed": 2, "engine": engine}
    result = charlie.simulate(bots, 1200, record=path, **ask)
    assert (result.engine, result.seats) == (engine, charlie.simulate(bots, 1200, **ask).seats)
    expected = [json.loads(line)["expect"] for line in path.read_text().splitlines()]
    with path.open("rb") as file:
        assert list(replay_file(file, BlackjackRegistry.discover())) == expected
    # The records of a lone seat that sits out also hold its companion, who bets last.
    reported = [e["net_cents"][: -1 if result.companion else None] for e in expected]
    assert sum(map(bool, reported)) == result.seats[-1].rounds_played
    assert sum(map(sum, reported)) == sum(s.net_cents for s in result.seats)


def test_a_refused_run_keeps_the_old_records(tmp_path):
    path = tmp_path / "rounds.jsonl"
    path.write_text("kept\n")
    with pytest.raises(CharlieError, match="unknown bot"):
        charlie.simulate("basik", record=path, engine="events")
    assert path.read_text() == "kept\n"


def test_ctrl_c_in_python_carries_the_result():
    def stop(rounds):
        if rounds >= 2 * CHUNK:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stopped:
        charlie.simulate("b9", 1e12, seed=1, progress=stop)
    assert stopped.value.result.interrupted
    assert stopped.value.result.seats == charlie.simulate("b9", 2 * CHUNK, seed=1).seats
