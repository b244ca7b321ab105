"""A crowd of players on loopback, lean enough to share two cores with the server that it loads."""

import asyncio
import base64
import json
import os
import re
import resource
import tempfile
import time
from array import array
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from random import Random

from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

BET = b'{"type":"bet","chips":5}'

_PLAY = b'{"type":"play","hand_id":%s,"turn":%s,"action":"%s"}'
_TURN = re.compile(rb'"seq":\d+,"seat":(\d),"hand_id":(\d+),"turn":(\d+),"actions":\[(.*?)\]')
# About as many decisions in a hand as the best strategy takes.
_CHANCE_OF_HITTING = 1 / 3
_OPEN_FILES = 8192
_SET_UP_SECONDS = 60
_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A


class Socket(asyncio.Protocol):
    """As much of a websocket client as uvicorn needs: whole frames in, short frames out."""

    def __init__(self, crowd):
        self.crowd = crowd
        self.ready = asyncio.get_running_loop().create_future()
        self._unread = b""
        self._upgraded = False

    async def connect(self, port, path):
        loop = asyncio.get_running_loop()
        self.transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        self.transport.write(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n\r\n".encode()
        )
        await asyncio.wait_for(self.ready, _SET_UP_SECONDS)
        self.crowd.members.append(self)

    def send(self, payload, kind=_TEXT):
        # A mask of zeros leaves the payload as it is, and costs the server the same.
        self.transport.write(b"%c%c\0\0\0\0%s" % (kind, 0x80 | len(payload), payload))

    def data_received(self, data):
        data, at = self._unread + data, 0
        if not self._upgraded and b"\r\n\r\n" in data:
            head, data = data.split(b"\r\n\r\n", 1)
            assert head.startswith(b"HTTP/1.1 101"), head
            self._upgraded = True
            self.opened()
        while self._upgraded and at + 2 <= len(data):
            start, size = at + 2, data[at + 1]
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            if data[at] == _TEXT:
                self.crowd.frames += 1
                self.received(data[start : start + size])
            elif data[at] == _PING:
                self.send(data[start : start + size], _PONG)
            at = start + size
        self._unread = data[at:]

    def connection_lost(self, error):
        self.crowd.drops += 1
        if not self.ready.done():
            self.ready.set_exception(error or ConnectionError("the server hung up"))


class Crowd:
    """Sockets that act only during `run`, and the count of what the server has answered."""

    def __init__(self):
        self.members = []
        self.running = False
        self.actions = self.frames = self.rounds = self.drops = 0
        self.errors = []
        self.event_seconds, self.settlement_seconds = array("d"), array("d")

    async def run(self, seconds):
        self.running = True
        for member in self.members:
            member.resume()
        await asyncio.sleep(seconds)
        self.running = False

    def close(self):
        for member in self.members:
            member.transport.abort()


class Pace:
    """One table's schedule. Play goes turn by turn, so its players share one rate of actions."""

    def __init__(self, actions_per_second, seed):
        self._longest_gap = 2 / actions_per_second
        self._random = Random(seed)
        self._due = None

    def think_seconds(self):
        now = time.monotonic()
        self._due = (self._due or now) + self._random.uniform(0, self._longest_gap)
        return max(self._due - now, 0)


class Player(Socket):
    """Bets the minimum and hits now and then. Without a `pace` it answers at once, untimed."""

    def __init__(self, crowd, token, pace, random):
        super().__init__(crowd)
        self._token, self._pace, self._random = token, pace, random
        self._seat = None
        self._next = BET
        self._awaited = None
        self._sent_at = 0
        self._played_last = False

    def opened(self):
        self.send(json.dumps({"type": "hello", "token": self._token}).encode())

    def resume(self):
        if self._next:
            self._intend(self._next)

    def received(self, frame):
        if self._seat is None:
            return self._sit_down(json.loads(frame))
        turn_at = frame.rfind(b'"type":"turn"')
        if self._awaited and self._awaited.search(frame):
            self._played_last = self._awaited is self._own_play and turn_at < 0
            self._awaited = None
            self.crowd.actions += 1
            self._time(self.crowd.event_seconds)
        if turn_at >= 0:
            seat, hand_id, turn, actions = _TURN.search(frame, turn_at).groups()
            if seat == self._seat:
                self._intend(_PLAY % (hand_id, turn, self._choose(actions)))
            return None
        if b'"round_ended"' in frame:
            self.crowd.rounds += 1
            if self._played_last:
                self._time(self.crowd.settlement_seconds)
        elif b'"type":"error"' in frame or b'"round_voided"' in frame or b'"paused"' in frame:
            self.crowd.errors.append(frame.decode())
        if b'"betting_opened"' in frame:
            self._intend(BET)
        return None

    def _sit_down(self, messages):
        for message in messages:
            if message["type"] == "error":
                self.ready.set_exception(ConnectionError(message["message"]))
            elif message["type"] == "snapshot":
                self._player_id = message["you"]["player_id"]
                self.send(b'{"type":"sit"}')
            elif message["type"] == "seated" and message["player_id"] == self._player_id:
                self._seat = b"%d" % message["seat"]
                self._own_bet = re.compile(rb'"bet_placed","seq":\d+,"seat":' + self._seat)
                self._own_play = re.compile(rb'"played","seq":\d+,"seat":' + self._seat)
                self.ready.set_result(None)

    def _choose(self, actions):
        if b"decline" in actions:
            return b"decline"
        hits = b"hit" in actions and self._random.random() < _CHANCE_OF_HITTING
        return b"hit" if hits else b"stand"

    def _intend(self, action):
        self._next = action
        if self._pace and self.crowd.running:
            asyncio.get_running_loop().call_later(self._pace.think_seconds(), self._act)
        else:
            self._act()

    def _act(self):
        if self.crowd.running and self._next:
            action, self._next = self._next, None
            self._awaited = self._own_bet if action is BET else self._own_play
            self._sent_at = time.perf_counter()
            self.send(action)

    def _time(self, samples):
        if self._pace:
            samples.append(time.perf_counter() - self._sent_at)


async def seat_crowd(server, table_ids, tokens, actions_per_player_second=None):
    """Share the accounts out evenly among the tables."""
    crowd, random = Crowd(), Random(0)
    seats = len(tokens) // len(table_ids)
    for number, table_id in enumerate(table_ids):
        pace = actions_per_player_second and Pace(actions_per_player_second * seats, number)
        players = [Player(crowd, token, pace, random) for token in tokens[number :: len(table_ids)]]
        path = f"/api/v1/tables/{table_id}/ws"
        await asyncio.gather(*(player.connect(server.port, path) for player in players))
    return crowd


def sign_up(server, count):
    def guest(_):
        return server.http.post("/guests", json={}).raise_for_status().json()["token"]

    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(guest, range(count)))


@contextmanager
def house(table_ids):
    """`charlie serve` on a SQLite file, with standard shoes, no pauses and no limits on rates."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # The server inherits this.
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, _OPEN_FILES), hard))
    config = "[house]\nbankroll = 1000000\n" + NO_RATE_LIMITS + "".join(map(table, table_ids))
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), config) as server:
        # Solving the rules is start-up work, and must not count as play.
        server.http.get(f"/tables/{table_ids[0]}/chart", timeout=_SET_UP_SECONDS).raise_for_status()
        yield server
