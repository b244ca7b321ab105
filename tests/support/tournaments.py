"""A tournament at a real house, driven by hand and by `charlie bot`."""

import subprocess
import sys
import time

from tests.support.client import Client, bearer, new_guest


class Tournament:
    def __init__(self, server, **terms):
        self.server, self.organiser = server, new_guest(server, "Organiser")
        made = server.http.post("/tournaments", json=terms, headers=bearer(self.organiser))
        assert made.is_success, made.text
        self.id = made.json()["id"]

    @classmethod
    def existing(cls, server, tournament_id):
        found = cls.__new__(cls)
        found.server, found.id = server, tournament_id
        return found

    @property
    def path(self):
        return f"/tournaments/{self.id}"

    def post(self, step, session=None, **body):
        headers = bearer(session or self.organiser)
        return self.server.http.post(f"{self.path}/{step}", json=body, headers=headers)

    def status(self, **query):
        return self.server.http.get(self.path, params=query).raise_for_status().json()

    def standings(self):
        return {each["name"]: each for each in self.status()["standings"]}

    def wait_until(self, holds):
        deadline = time.monotonic() + 240
        while not holds(status := self.status()):
            assert time.monotonic() < deadline, status["standings"][:5]
            time.sleep(0.05)
        return status

    def enter(self, name):
        """A new account's entry, seated at its table."""
        session = new_guest(self.server, name)
        entry = self.post("entrants", session, bot=True).raise_for_status().json()["entry"]
        return self.connect(session | entry)

    def connect(self, session):
        client = Client(self.server, session["table_id"], session)
        if client.seat is None:
            client.sit()
        return client

    def bot(self, spec, *options):
        command = [sys.executable, "-m", "charlie", "bot", str(spec), "--url", self.server.url]
        return subprocess.Popen(
            [*command, "--tournament", self.id, *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )


def play_round(client, chips=10, hits=0):
    """Bet, hit up to `hits` times and stand. Gives the cards that were dealt face up."""
    start = len(client.heard)
    client.bet(chips)
    while (heard := client.until("turn", "round_ended"))["type"] == "turn":
        wanted = "hit" if hits and "hit" in heard["actions"] else "stand"
        hits -= wanted == "hit"
        client.answer(heard, wanted if wanted in heard["actions"] else "decline")
    client.until("betting_opened")
    return [each["card"] for each in client.heard[start:] if each.get("card")]
