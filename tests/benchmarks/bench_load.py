"""Two thousand players on one server process: latency, memory, and nobody dropped.

`--seconds` shortens the run.
"""

import argparse
import asyncio
import gc
import sys

import psutil
import uvloop

from tests.benchmarks.crowd import house, seat_crowd, sign_up
from tests.benchmarks.harness import Figure, percentile, report

PLAYERS = 2000
TABLE_IDS = [f"table{number}" for number in range(400)]
SECONDS = 300


async def measure(server, seconds):
    process = psutil.Process(server.process.pid)
    tokens = sign_up(server, PLAYERS)
    empty = process.memory_info().rss
    crowd = await seat_crowd(server, TABLE_IDS, tokens, actions_per_player_second=1)
    idle = process.memory_info().rss
    # A collection in this process would pass for the server's latency.
    gc.disable()

    cpu_before = sum(process.cpu_times()[:2])
    psutil.cpu_times_percent()
    playing = asyncio.create_task(crowd.run(seconds))
    await asyncio.sleep(seconds / 5)
    warm = process.memory_info().rss
    await playing
    final = process.memory_info().rss
    cpu_seconds = sum(process.cpu_times()[:2]) - cpu_before
    # On a virtual machine, this is the time that the host gave to other guests.
    stolen = getattr(psutil.cpu_times_percent(), "steal", 0)

    for error in crowd.errors[:5]:
        print(error, file=sys.stderr)
    events, settlements = crowd.event_seconds, crowd.settlement_seconds
    figures = [
        Figure(f"{PLAYERS:,} players on {len(TABLE_IDS)} tables for", seconds, "s"),
        Figure("Actions", crowd.actions / seconds, "a second", at_least=0.95 * PLAYERS),
        Figure("Action to event, median", percentile(events, 50) * 1000, "ms"),
        Figure("Action to event, p99", percentile(events, 99) * 1000, "ms", at_most=50),
        Figure(
            "Last play to settlement, p99", percentile(settlements, 99) * 1000, "ms", at_most=50
        ),
        Figure("Server CPU", 100 * cpu_seconds / seconds, "% of a core"),
        Figure("Time taken by the machine's host", stolen, "%"),
        Figure("Server memory at the end", final / 1e6, "MB"),
        Figure("Growth after the first fifth", 100 * (final / warm - 1), "%", at_most=3),
        Figure(
            "Memory per idle, seated player", (idle - empty) / PLAYERS / 1024, "KiB", at_most=64
        ),
        Figure("Refusals, voids and pauses", len(crowd.errors), "frames", at_most=0),
        Figure("Dropped", crowd.drops, "connections", at_most=0),
    ]
    crowd.close()
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=SECONDS)
    seconds = parser.parse_args().seconds
    with house(TABLE_IDS) as server:
        return report(uvloop.run(measure(server, seconds)))


if __name__ == "__main__":
    sys.exit(main())
