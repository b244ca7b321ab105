"""A crowd's player at hold'em, where all that one wins must come from the others."""

import json
from dataclasses import dataclass

from tests.support.crashing import TABLES, Player, Wager
from tests.support.tables import NO_RATE_LIMITS, table

CONFIG = f"{NO_RATE_LIMITS}[house]\nbankroll = 1000000\n" + "".join(
    table(name, game="holdem", ante=1, bet_seconds=1, turn_seconds=2) for name in TABLES
)
_SILENCE_SECONDS = 2
_ODDS = {"fold": 2, "raise": 2}


@dataclass
class DealtIn(Wager):
    cards: list | None = None


class HoldemPlayer(Player):
    """A wager is a hand that it was dealt into. It is known in the ledger by its two cards."""

    def is_record_of(self, wager, record, position):
        cards, count = record["cards"].split(), len(record["players"])
        return wager.cards is None or wager.cards == [cards[position], cards[count + position]]

    def stale_cents(self, record, position):
        return max(record["players"][position]["cents"] - self.balance_cents, 0)

    def _play_connected(self, stop):
        self._send("hello", token=self.session["token"])
        while self._wager or not stop.is_set():
            # A whole frame is noted before any reply, since sending may fail.
            frame = json.loads(self._socket.recv(_SILENCE_SECONDS))
            for reply in [reply for message in frame if (reply := self._hear(message))]:
                self._send(**reply)
        self._send("leave")

    def _hear(self, message):
        mine = self._seat is not None and message.get("seat") == self._seat
        match message["type"]:
            case "snapshot":
                self._seat = message["seat"]
                return {"kind": "sit"} if self._seat is None else None
            case "seated" if message["player_id"] == self.session["player_id"]:
                self._seat = message["seat"]
                return self._top_up()
            case "match_started" if self._seat in message["seats"]:
                self._wager = DealtIn(chips=0)
                self.wagers.append(self._wager)
            case "cards" if mine:
                self._wager.cards = message["cards"]
            case "decision" if mine:
                return self._answer(message)
            case "settled" if mine:
                self._wager.announced_cents, self._wager = message["net_cents"], None
                self.announced += 1
                return self._top_up()
            case "error":
                assert message["code"] in ("stale_turn", "not_your_turn"), message
        return None

    def _top_up(self):
        """It buys in too. Uneven amounts make side pots."""
        return {"kind": "top_up", "chips": self._random.randint(40, 200)}

    def _answer(self, turn):
        [action] = self._random.choices(turn["actions"], [_ODDS.get(a, 5) for a in turn["actions"]])
        raises = turn["amounts"].get(action)
        cents = raises and self._random.choice([raises["least_cents"], raises["most_cents"]])
        return {"kind": "move", "turn": turn["turn"], "action": action, "cents": cents}


def cents_lost_by(crowd):
    """No bot plays, so the bankrolls must add up to what they began with."""
    return sum(each.session["balance_cents"] - each.balance_cents for each in crowd.players)
