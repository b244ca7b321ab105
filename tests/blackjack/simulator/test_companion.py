"""The unreported player who keeps the cards moving when every seat may sit out."""

import json

import pytest

import charlie
from charlie import Action
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator import gathering
from charlie.blackjack.simulator.notes import COMPANION_NOTE
from charlie.blackjack.strategy.counts import HI_LO
from charlie.headless.replay import replay_file

ENGINES = ["events", "fast"]


class Stander(charlie.Bot):
    def play(self, turn):
        return Action.STAND


class Waits(Stander):
    def bet(self, betting):
        return 5 * (HI_LO.at(betting) >= 1)


class LeavesLate(Stander):
    def bet(self, betting):
        return 5 * (betting.random.random() > 0.001)


class AlwaysBets(Stander):
    def bet(self, betting):
        return betting.min_bet


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "bots",
    [
        ["hi-lo:sit_out_below=0"],
        ["hi-lo:ramp={1=0,2=4}"],
        ["hi-lo:sit_out_below=2", "ko:sit_out_below=-10"],
    ],
)
def test_bots_that_all_sit_out_fare_as_they_do_beside_basic(bots, engine, caplog):
    ask = {"rounds": 1500, "seed": 1, "engine": engine}
    alone, beside = charlie.simulate(bots, **ask), charlie.simulate([*bots, "basic"], **ask)
    assert alone.seats == beside.seats[:-1]
    assert all(0 < seat.rounds_played < 1500 for seat in alone.seats)
    assert (alone.companion, alone.notes) == ("basic", (COMPANION_NOTE,))
    assert (beside.companion, beside.notes) == (None, ())
    assert caplog.messages == [COMPANION_NOTE]


@pytest.mark.parametrize(("bot", "workers"), [(Waits, 1), (Waits(), 1), (LeavesLate, 2)])
def test_a_python_bot_that_sits_out_has_the_companion_from_the_first_round(
    bot, workers, monkeypatch
):
    monkeypatch.setattr(gathering, "EVENT_CHUNK_ROUNDS", 50)
    alone = charlie.simulate(bot, 3000, seed=1, workers=workers)
    assert alone.seats == charlie.simulate([bot, "basic"], 3000, seed=1).seats[:1]
    assert (alone.companion, alone.rounds) == ("basic", 3000)


def test_a_python_bot_that_never_sits_out_plays_alone():
    chooses, flat = (charlie.simulate(bot, 1000, seed=1) for bot in (AlwaysBets, Stander))
    assert (chooses.companion, chooses.notes) == (None, ())
    assert chooses.seats[0].by_count == flat.seats[0].by_count


@pytest.mark.parametrize("engine", ENGINES)
def test_at_a_full_table_the_companion_gives_way_when_all_seven_bet(engine, tmp_path):
    path, bots = tmp_path / "rounds.jsonl", ["hi-lo:sit_out_below=1"] * 7
    result = charlie.simulate(bots, 300, seed=1, engine=engine, record=path)
    assert result.seats == charlie.simulate(bots, 300, seed=1, engine=engine).seats
    records = [json.loads(line) for line in path.read_text().splitlines()]
    seats = [len(record["bets"]) for record in records]
    assert (len(result.seats), len(records), set(seats)) == (7, 300, {1, 7})
    assert seats.count(7) == result.seats[6].rounds_played
    with path.open("rb") as file:
        assert list(replay_file(file, BlackjackRegistry.discover())) == [
            r["expect"] for r in records
        ]


def test_a_run_that_starts_again_is_recorded_once_and_says_so_in_its_story(tmp_path):
    lines, path = [], tmp_path / "rounds.jsonl"
    charlie.simulate(Waits, 40, seed=1, record=path, narrate=lines.append)
    assert len(path.read_text().splitlines()) == 40
    assert sum("starts again" in line for line in lines) == 1


def test_precision_does_not_wait_for_the_companion(monkeypatch):
    monkeypatch.setattr(gathering, "KERNEL_CHUNK_ROUNDS", 1000)
    result = charlie.simulate("hi-lo:ramp={0=0}", precision=1e-9, rounds=200_000, workers=1)
    assert result.rounds == 100_000
