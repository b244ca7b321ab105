"""Flat out: bets and plays per server CPU-second, beside a bare FastAPI websocket echo.

The crowds take short turns, so that a machine whose speed drifts treats them alike. `--turns`
shortens the run.
"""

import argparse
import asyncio
import subprocess
import sys
from contextlib import contextmanager

import psutil
import uvloop

from tests.benchmarks.crowd import BET, Crowd, Socket, house, seat_crowd, sign_up
from tests.benchmarks.harness import Figure, report

CONNECTIONS = 210
HEADS_UP_IDS = [f"single{number}" for number in range(CONNECTIONS)]
SEVEN_SEAT_IDS = [f"full{number}" for number in range(CONNECTIONS // 7)]
TURNS = 8
TURN_SECONDS = 1
DRAIN_SECONDS = 0.1


class Echoer(Socket):
    """Keeps one message in flight, as a heads-up player does."""

    in_flight = False

    def opened(self):
        self.ready.set_result(None)

    def resume(self):
        if self.crowd.running and not self.in_flight:
            self.in_flight = True
            self.send(BET)

    def received(self, frame):
        self.crowd.actions += 1
        self.in_flight = False
        self.resume()


class Meter:
    """What a crowd got done, and the CPU time of every thread of its server meanwhile."""

    def __init__(self, crowd, pid):
        self.crowd, self._process = crowd, psutil.Process(pid)
        self._cpu_seconds = self._actions = self._frames = 0

    async def take_turn(self, counts):
        actions, frames = self.crowd.actions, self.crowd.frames
        cpu_before = sum(self._process.cpu_times()[:2])
        await self.crowd.run(TURN_SECONDS)
        await asyncio.sleep(DRAIN_SECONDS)
        if counts:
            self._cpu_seconds += sum(self._process.cpu_times()[:2]) - cpu_before
            self._actions += self.crowd.actions - actions
            self._frames += self.crowd.frames - frames

    @property
    def actions(self):
        return self._actions / self._cpu_seconds

    @property
    def frames(self):
        return self._frames / self._cpu_seconds


@contextmanager
def echo_server():
    command = [sys.executable, "-m", f"{__package__}.echo_server"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


async def measure(server, peer, turns):
    echoers, port = Crowd(), int(peer.stdout.readline())
    await asyncio.gather(*(Echoer(echoers).connect(port, "/") for _ in range(CONNECTIONS)))
    meters = [Meter(echoers, peer.pid)]
    for table_ids in (HEADS_UP_IDS, SEVEN_SEAT_IDS):
        crowd = await seat_crowd(server, table_ids, sign_up(server, CONNECTIONS))
        meters.append(Meter(crowd, server.process.pid))

    # The first turn warms up.
    for turn in range(turns + 1):
        for meter in meters:
            await meter.take_turn(counts=turn > 0)

    echo, heads_up, seven = meters
    errors = [error for meter in meters for error in meter.crowd.errors]
    for error in errors[:5]:
        print(error, file=sys.stderr)
    figures = [
        Figure("Bare echo", echo.actions, "messages/CPU-s"),
        Figure("Heads-up tables", heads_up.actions, "actions/CPU-s"),
        Figure("Heads-up against the echo", heads_up.actions / echo.actions, "x", at_least=0.25),
        Figure("A heads-up round", heads_up.crowd.actions / heads_up.crowd.rounds, "actions"),
        Figure("Seven-seat tables", seven.actions, "actions/CPU-s"),
        Figure("Seven-seat fan-out", seven.frames, "frames/CPU-s"),
        Figure("Refusals, voids and pauses", len(errors), "frames", at_most=0),
        Figure("Dropped", sum(meter.crowd.drops for meter in meters), "connections", at_most=0),
    ]
    for meter in meters:
        meter.crowd.close()
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=TURNS)
    turns = parser.parse_args().turns
    with echo_server() as peer, house(HEADS_UP_IDS + SEVEN_SEAT_IDS) as server:
        return report(uvloop.run(measure(server, peer, turns)))


if __name__ == "__main__":
    sys.exit(main())
