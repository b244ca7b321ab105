"""Flat out: bets and plays per server CPU-second.

The crowds take short turns, so that a machine whose speed drifts treats them alike. `--turns`
shortens the run.
"""

import argparse
import asyncio
import sys

import psutil
import uvloop

from tests.benchmarks.crowd import house, seat_crowd, sign_up
from tests.benchmarks.harness import Figure, report

CONNECTIONS = 210
HEADS_UP_IDS = [f"single{number}" for number in range(CONNECTIONS)]
SEVEN_SEAT_IDS = [f"full{number}" for number in range(CONNECTIONS // 7)]
TURNS = 8
TURN_SECONDS = 1
DRAIN_SECONDS = 0.1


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


async def measure(server, turns):
    meters = []
    for table_ids in (HEADS_UP_IDS, SEVEN_SEAT_IDS):
        crowd = await seat_crowd(server, table_ids, sign_up(server, CONNECTIONS))
        meters.append(Meter(crowd, server.process.pid))

    # The first turn warms up.
    for turn in range(turns + 1):
        for meter in meters:
            await meter.take_turn(counts=turn > 0)

    heads_up, seven = meters
    errors = [error for meter in meters for error in meter.crowd.errors]
    for error in errors[:5]:
        print(error, file=sys.stderr)
    figures = [
        Figure("Heads-up tables", heads_up.actions, "actions/CPU-s"),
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
    with house(HEADS_UP_IDS + SEVEN_SEAT_IDS) as server:
        return report(uvloop.run(measure(server, turns)))


if __name__ == "__main__":
    sys.exit(main())
