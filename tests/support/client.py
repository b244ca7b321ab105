"""A player on a real websocket, speaking the wire protocol by hand."""

import json
from collections import deque

from websockets.sync.client import connect


def bearer(session):
    return {"Authorization": f"Bearer {session['token']}"}


def new_guest(server, name="Guest"):
    return server.http.post("/guests", json={"name": name}).raise_for_status().json()


def balance_of(server, session):
    return server.http.get("/me", headers=bearer(session)).json()["balance_cents"]


def open_socket(server, table_id, **options):
    url = f"ws{server.url.removeprefix('http')}/api/v1/tables/{table_id}/ws"
    return connect(url, proxy=None, **options).__enter__()


class Client:
    """Says hello on connecting. `heard` keeps every message that was read."""

    def __init__(self, server, table_id, session=None):
        self.server = server
        self.session = session
        self.socket = open_socket(server, table_id, max_queue=None)
        self.heard = []
        self._unread = deque()
        self.send("hello", **({"token": session["token"]} if session else {}))
        self.snapshot = self.until("snapshot")
        self.seat = self.snapshot["seat"]

    @classmethod
    def seated(cls, server, table_id, name="Guest"):
        client = cls(server, table_id, new_guest(server, name))
        client.sit()
        return client

    def close(self):
        self.socket.close()

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def next(self):
        while not self._unread:
            self._unread.extend(json.loads(self.socket.recv(timeout=30)))
        self.heard.append(self._unread.popleft())
        return self.heard[-1]

    def until(self, *kinds, **fields):
        while True:
            message = self.next()
            if message["type"] in kinds and fields.items() <= message.items():
                return message
            assert message["type"] != "error", message

    def refusal(self, kind, **fields):
        self.send(kind, **fields)
        return self.until("error")

    def sit(self):
        self.send("sit")
        self.seat = self.until("seated", player_id=self.session["player_id"])["seat"]

    def bet(self, chips=10, **side_bets):
        self.send("bet", chips=chips, side_bets=side_bets)

    def my_turn(self):
        return self.until("turn", seat=self.seat)

    def answer(self, turn, action):
        self.send("play", hand_id=turn["hand_id"], turn=turn["turn"], action=action)

    def play(self, *actions):
        for action in actions:
            self.answer(self.my_turn(), action)

    def all_of(self, kind, **fields):
        return [m for m in self.heard if m["type"] == kind and fields.items() <= m.items()]

    def balance(self):
        return balance_of(self.server, self.session)
