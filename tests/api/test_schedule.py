"""The drill schedule, which the house keeps for an account and works out for a visitor."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import bearer, new_guest
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

EIGHTS = {"preset": "classic", "cards": "8 8", "upcard": "6"}
# As the first release kept it in a browser, with two entries that are beyond repair.
RELEASED = {
    "answered": 50,
    "reviews": [
        EIGHTS | {"step": 2, "due": 57, "atTables": 3},
        EIGHTS | {"step": 4, "due": 9, "atTables": 0, "atTable": "from_split=true"},
        EIGHTS | {"step": 0, "due": None},
        None,
    ],
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("schedule"), NO_RATE_LIMITS + table("any")) as running:
        yield running


def send(server, session=None, **changes):
    headers = bearer(session) if session else {}
    return (
        server.http.post("/drills/schedule", json=changes, headers=headers)
        .raise_for_status()
        .json()
    )


def answer(number, right, **spot):
    return {"id": f"answer-{number}", "spot": EIGHTS | spot, "right": right}


def waits(schedule):
    return [(each["step"], each["due"] - schedule["answered"]) for each in schedule["reviews"]]


def test_a_hand_returns_at_growing_gaps_and_an_answer_counts_once(server):
    session = new_guest(server)
    for number, due in enumerate([(0, 2), (1, 6), (2, 15), (3, 40), (4, 0)]):
        schedule = send(server, session, answers=[answer(number, right=number > 0)] * 2)
        assert (waits(schedule), schedule["answered"]) == ([due], number + 1)
    assert schedule["reviews"][0]["learnt"]
    assert send(server, session, dropped=[EIGHTS])["reviews"] == []


def test_answers_sent_at_once_are_all_kept(server):
    session = new_guest(server)
    answers = [answer(n, False, upcard=str(n)) for n in range(2, 10)]
    with ThreadPoolExecutor(4) as tabs:
        list(tabs.map(lambda each: send(server, session, answers=[each]), answers))
    assert sorted(each["upcard"] for each in send(server, session)["reviews"]) == list("23456789")


def test_what_a_browser_held_is_taken_over_whole_and_once(server):
    session = new_guest(server)
    schedule = send(server, session, held=[RELEASED, {"reviews": 7, "bests": {"strategy": 9}}])
    assert waits(schedule) == [(2, 7), (4, -41)]
    assert [(r["at_tables"], r["at_table"], r["learnt"]) for r in schedule["reviews"]] == [
        (3, "", False),
        (0, "from_split=true", True),
    ]
    send(server, session, answers=[answer(1, True)], bests=[{"strategy": 4, "countdown_ms": 30}])
    schedule = send(server, session, held=[RELEASED], bests=[{"countdown_ms": 40}])
    assert waits(schedule)[0] == (3, 40)
    assert (schedule["bests"]["strategy"], schedule["bests"]["countdown_ms"]) == (9, 30)


def test_a_visitor_s_schedule_goes_back_and_forth_and_then_to_the_guest(server):
    held = send(server, answers=[answer(1, False)])
    held = send(server, held=[held], answers=[answer(2, True)])
    assert send(server)["reviews"] == []
    schedule = send(server, new_guest(server), held=[held], answers=[answer(2, True)])
    assert waits(schedule) == waits(held) == [(1, 6)]


def test_a_full_schedule_gives_up_a_learnt_hand_first(server):
    reviews = [EIGHTS | {"cards": str(n), "step": 4 * (n == 7), "due": 0} for n in range(300)]
    schedule = send(
        server, new_guest(server), held=[{"reviews": reviews}], answers=[answer(1, False)]
    )
    kept = [each["cards"] for each in schedule["reviews"]]
    assert (len(kept), kept[0], kept[-1], "7" in kept) == (300, "0", "8 8", False)
