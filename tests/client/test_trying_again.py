"""The client against a house that turns it away for a while."""

import asyncio

from websockets.asyncio.server import serve

import charlie_client as sdk
from charlie import Rules, events
from charlie.protocol.frames import encode_events, encode_message
from charlie.protocol.messages import Error


def test_it_comes_back_and_sits_again():
    info = sdk.TableInfo("t", "T", False, Rules(), 5, 50, [], [], None, 9, 9, 0, 7, 7, 0, None)
    you = sdk.Player("me", "Me", False, 1000, False, None)
    script = ["unavailable", "rate_limited", "restart", "seat", "seat"]

    async def house(socket):
        step = script.pop(0)
        await socket.recv()
        if step == "seat":
            snapshot = sdk.Snapshot(0, info, sdk.TableView(), None, you, None)
            seated = encode_events([events.Seated(0, "me", "Me", False, 1000)], 1)
            await socket.send(encode_message(snapshot))
            for answer in (encode_message(Error("unavailable", "not yet")), seated):
                assert '"sit"' in await socket.recv()
                await socket.send(answer)
        elif step != "restart":
            await socket.send(encode_message(Error(step, "not yet")))
            await socket.wait_closed()
        if not script:
            await socket.recv()
        await socket.close(1012)

    async def main():
        async with asyncio.timeout(30), serve(house, "127.0.0.1", 0) as server:
            url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            async with sdk.Client(url, "token") as client, client.table("t") as table:
                await table.sit()
                return [type(await anext(table)) for _ in range(5)]

    seating = [sdk.Snapshot, events.Seated]
    assert asyncio.run(main()) == [*seating, sdk.Disconnected, *seating]
