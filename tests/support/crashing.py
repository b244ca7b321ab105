"""Players who play flat out through crashes, and the proof that the ledger kept faith with them."""

import itertools
import json
import random
import resource
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import func, select
from websockets.exceptions import WebSocketException

from charlie.store.schema import accounts, entries, rounds
from charlie.store.snapshot import snapshot
from tests.support.client import new_guest, open_socket
from tests.support.tables import NO_RATE_LIMITS, table

TABLES = ("north", "south")
# Clocks are short, so that a node waking from a freeze tries at once to settle its open rounds.
CONFIG = f"{NO_RATE_LIMITS}[house]\nbankroll = 1000000\n" + "".join(
    table(name, preset="vegas", side_bets=["21+3"], bet_seconds=1, turn_seconds=2)
    for name in TABLES
)
_SILENCE_SECONDS = 2
_ODDS = {"stand": 8, "hit": 3, "double": 1, "split": 20}


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.01)


def ledger_command(*arguments):
    command = [sys.executable, "-m", "charlie", "ledger", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


@dataclass
class Wager:
    """A bet, known in the ledger by its chips. `in_doubt` if the socket was lost before its end."""

    chips: int
    announced_cents: int | None = None
    in_doubt: bool = False


class Player:
    """Plays at one table through whichever node answers, and notes what is announced."""

    def __init__(self, nodes, table_id, number):
        self.session = new_guest(nodes[0], f"Player {number}")
        self.balance_cents = self.session["balance_cents"]
        self.wagers = []
        self.announced = 0
        self._table_id = table_id
        self._nodes = itertools.islice(itertools.cycle(nodes), number, None)
        self._random = random.Random(number)
        self._chips = itertools.cycle(range(5, 200))
        self._socket = self._seat = self._wager = self._net = None
        self._betting = self._dealt_in = False

    def play(self, stop):
        while not stop.is_set():
            try:
                node = next(self._nodes)
                options = {"open_timeout": _SILENCE_SECONDS, "close_timeout": 0.5}
                with open_socket(node, self._table_id, max_queue=None, **options) as self._socket:
                    self._play_connected(stop)
            except (OSError, WebSocketException):
                pass
            if self._wager:
                self._wager.in_doubt = True
            self._seat = self._wager = self._net = None
            stop.wait(0.1)

    def is_record_of(self, wager, record, position):
        return record["bets"][position] == wager.chips

    def stale_cents(self, record, position):
        """How far the bankroll that the round was played on is from the ledger's."""
        return record["bankrolls_cents"][position] - self.balance_cents

    def _send(self, kind, **fields):
        self._socket.send(json.dumps({"type": kind, **fields}))

    def _play_connected(self, stop):
        self._send("hello", token=self.session["token"])
        while True:
            replies = []
            # A whole frame is noted before any reply, since sending may fail.
            for message in json.loads(self._socket.recv(_SILENCE_SECONDS)):
                replies += self._hear(message) or ()
            if replies == ["reconnect"]:
                return
            for reply in replies:
                if reply != "reconnect":
                    self._send(**reply)
            if self._seat is None or self._wager:
                continue
            if stop.is_set():
                self._send("leave")
                return
            if self._betting:
                self._wager = Wager(next(self._chips))
                self.wagers.append(self._wager)
                side_bets = {"21+3": 1} if self._wager.chips % 3 == 0 else {}
                self._send("bet", chips=self._wager.chips, side_bets=side_bets)

    def _hear(self, message):
        mine = self._seat is not None and message.get("seat") == self._seat
        match message["type"]:
            case "snapshot":
                return self._resume(message)
            case "seated" if message["player_id"] == self.session["player_id"]:
                self._seat = message["seat"]
            case "betting_opened":
                self._betting, self._dealt_in = True, False
            case "round_started":
                self._betting = False
                self._dealt_in = any(hand["seat"] == self._seat for hand in message["hands"])
            case "turn" if mine:
                return [self._answer(message)]
            case "hand_settled" | "insurance_settled" | "side_bet_settled" if mine:
                self._net = (self._net or 0) + message["net_cents"]
            case "round_ended" | "round_voided" if self._dealt_in:
                self._wager.announced_cents, self._wager.in_doubt = self._net, False
                self.announced += self._net is not None
                self._wager, self._net, self._dealt_in = None, None, False
            case "error" if message["code"] == "bad_bet":
                self._wager = None
            case "error" if message["code"] not in ("stale_turn", "not_your_turn"):
                assert message["code"] in ("unavailable", "already_seated"), message
                return ["reconnect"]
        return None

    def _resume(self, snapshot):
        state, self._seat = snapshot["state"], snapshot["seat"]
        self._betting, self._dealt_in = state["phase"] == "betting", False
        if self._seat is None:
            return [{"kind": "sit"}]
        seat = next(seat for seat in state["seats"] if seat["seat"] == self._seat)
        if seat["bet"] and state["phase"] != "settled":
            self._wager = next(w for w in reversed(self.wagers) if w.chips == seat["bet"])
            self._dealt_in = bool(seat["hands"])
        turn = state["turn"]
        return [self._answer(turn)] if turn and turn["seat"] == self._seat else None

    def _answer(self, turn):
        odds = [_ODDS.get(action, 1) for action in turn["actions"]]
        [action] = self._random.choices(turn["actions"], odds)
        return {"kind": "play", "hand_id": turn["hand_id"], "turn": turn["turn"], "action": action}


class Crowd:
    """Six players at two tables. `reconcile` after each spell of `playing`."""

    def __init__(self, *nodes, player=Player):
        self.database = nodes[0].database
        self.players = [player(nodes, TABLES[number // 3], number) for number in range(6)]
        self.faults = []
        self.cents_astray = 0
        self.saved_unannounced = 0
        self._running = []
        with snapshot(self.database) as connection:
            self._last_entry = connection.scalar(select(func.max(entries.c.id)))

    @property
    def announced(self):
        return sum(player.announced for player in self.players)

    @contextmanager
    def playing(self):
        stop = threading.Event()
        with ThreadPoolExecutor(len(self.players)) as threads:
            self._running = [threads.submit(player.play, stop) for player in self.players]
            try:
                yield
            finally:
                stop.set()
        for playing in self._running:
            playing.result()

    def wait_for_rounds(self, count):
        """Until every player has heard `count` more results."""
        goals = [(player, player.announced + count) for player in self.players]

        def reached():
            for ended in (playing for playing in self._running if playing.done()):
                ended.result()
            return all(player.announced >= goal for player, goal in goals)

        wait_until(reached, "everyone is playing")

    def reconcile(self):
        """Hold the entries since the last call against what the players heard."""
        with snapshot(self.database) as connection:
            fresh = select(entries, rounds.c.record).outerjoin(rounds)
            fresh = fresh.where(entries.c.id > self._last_entry).order_by(entries.c.id)
            rows = connection.execute(fresh).all()
            balances = dict(connection.execute(select(accounts.c["id", "balance_cents"])).all())
        self._last_entry = rows[-1].id if rows else self._last_entry
        for player in self.players:
            account_id = player.session["player_id"]
            self._match(player, [row for row in rows if row.account_id == account_id])
            if gap := balances[account_id] - player.balance_cents:
                self._fault(gap, f"the balance of {account_id} is off")
            player.balance_cents, player.wagers = balances[account_id], []

    def check_ledger(self):
        done = ledger_command("check", "--database", self.database)
        if done.returncode:
            self.faults.append(done.stdout + done.stderr)

    def _match(self, player, rows):
        """Entries come in the order of the wagers, so a late write finds no wager to match."""
        for wager in player.wagers:
            record = json.loads(rows[0].record) if rows and rows[0].record else None
            saved = record and player.is_record_of(wager, record, rows[0].position)
            if saved and (wager.in_doubt or wager.announced_cents is not None):
                row = rows.pop(0)
                if gap := player.stale_cents(record, row.position):
                    self._fault(gap, f"round {row.round_id} was played on a stale bankroll")
                if wager.announced_cents is None:
                    self.saved_unannounced += 1
                elif gap := row.amount_cents - wager.announced_cents:
                    self._fault(gap, f"{wager} was saved as {row.amount_cents}")
                player.balance_cents += row.amount_cents
            elif wager.announced_cents is not None:
                self._fault(wager.announced_cents, f"{wager} is not in the ledger")
        for row in rows:
            self._fault(row.amount_cents, f"nobody played for entry {row.id}")
            player.balance_cents += row.amount_cents

    def _fault(self, cents, what):
        self.cents_astray += abs(cents)
        self.faults.append(f"{what} ({cents} cents)")


@contextmanager
def full_disk(server):
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)
