"""A program written for the first release's SDK. It plays at the tables named, or at all."""

import asyncio
import json
import sys

import charlie
from charlie_client import Client, YourBet, YourTurn, events, run_bot


class Adventurer(charlie.Bot):
    """Takes any play on offer, so that every kind of event is sent."""

    def play(self, turn):
        return turn.random.choice(turn.actions)

    def insure(self, turn):
        return True


async def ask_for_advice_and_stand(client, table_id):
    async with client.table(table_id) as table:
        await table.sit()
        async for update in table:
            match update:
                case YourBet():
                    await table.bet(10, {"perfect-pairs": 1})
                case YourTurn():
                    advice = await table.advise()
                    await table.play("stand")
                case events.RoundEnded():
                    return advice.action, table.mine.balance_cents
    return None


async def main(url, *chosen):
    report = {"sdk": charlie.__file__, "played": {}}
    async with Client(url) as client:
        if not chosen:
            await client.guest("Stander")
            report["scripted"] = await ask_for_advice_and_stand(client, "scripted")
        for table in [each for each in await client.tables() if each.id in (chosen or [each.id])]:
            await client.guest("Adventurer")
            summary = await run_bot(Adventurer(), client, table.id, 10, seed=1)
            report["played"][table.id] = [summary.rounds, summary.faults, summary.reconnections]
    print(json.dumps(report))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
