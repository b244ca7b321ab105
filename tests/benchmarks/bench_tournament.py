"""Sixty `charlie bot` processes in one tournament, beside a person at an ordinary table."""

import os
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.benchmarks.harness import Figure, percentile, report
from tests.support.client import Client
from tests.support.server import Server
from tests.support.tables import table
from tests.support.tournaments import Tournament

BOTS, ROUNDS = 60, 1000
SPECS = ("basic", "hi-lo", "b9", "dealer")
GIVE_UP_SECONDS = 600
# No address is exempt, so the bots meet the limits as a class behind one address does.
CONFIG = "[limits]\nexempt_addresses = []\n" + table("main")


def answer_seconds(person):
    """How long a bet takes to be accepted. The round is then played out."""
    sent = time.perf_counter()
    person.bet(5)
    person.until("bet_placed")
    seconds = time.perf_counter() - sent
    while (heard := person.until("turn", "betting_opened"))["type"] == "turn":
        person.answer(heard, "stand" if "stand" in heard["actions"] else "decline")
    return seconds


def cpu_seconds_of(processes):
    return sum(sum(psutil.Process(each.pid).cpu_times()[:2]) for each in processes)


def figures(server):
    server.http.get("/tables/main/chart", timeout=60).raise_for_status()
    cup, person = Tournament(server, rounds=ROUNDS, chips=100_000), Client.seated(server, "main")
    bots = [cup.bot(SPECS[n % len(SPECS)], "--name", f"Bot {n}") for n in range(BOTS)]
    try:
        while len(cup.status()["standings"]) < BOTS:
            assert not [bot.stdout.read() for bot in bots if bot.poll() is not None]
            time.sleep(0.5)
        person.until("betting_opened")
        start, answers = time.perf_counter(), []
        house_cpu, bots_cpu = -cpu_seconds_of([server.process]), -cpu_seconds_of(bots)
        cup.post("start")
        while not cup.status(race=True)["finished"]:
            assert time.perf_counter() - start < GIVE_UP_SECONDS
            for _ in range(4):
                answers.append(answer_seconds(person))
                time.sleep(0.2)
        played = time.perf_counter()
        house_cpu += cpu_seconds_of([server.process])
        bots_cpu += cpu_seconds_of(bots)
        rows = cup.wait_until(lambda status: status["graded"])["standings"]
        graded, failed = time.perf_counter(), sum(bot.wait(60) != 0 for bot in bots)
    finally:
        for bot in bots:
            bot.kill()
    return [
        Figure(f"{BOTS} bots, {ROUNDS:,} rounds each", played - start, "s", at_most=120),
        Figure("The house's CPU", house_cpu, "s"),
        Figure("The bots' CPU", bots_cpu, "s"),
        Figure("Short of their rounds", sum(r["rounds"] < ROUNDS for r in rows), "bots", at_most=0),
        Figure("Ended with an error", failed, "bots", at_most=0),
        Figure("Different results", len({r["chips"] for r in rows}), "", at_most=len(SPECS)),
        Figure("An ordinary table, median", percentile(answers, 50) * 1000, "ms"),
        Figure("An ordinary table, p99", percentile(answers, 99) * 1000, "ms", at_most=250),
        Figure("Pricing every decision", graded - played, "s"),
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        # The bots keep their tokens here, and not with the user's own.
        os.environ["XDG_DATA_HOME"] = folder
        with Server(Path(folder), CONFIG) as house:
            sys.exit(report(figures(house)))
