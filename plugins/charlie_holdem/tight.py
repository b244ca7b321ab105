"""A tight and aggressive player, by rules of thumb.

A lobby lists it, so the compiled odds are loaded only once it is to play.
"""

from typing import Any

from charlie.games import Move
from charlie_holdem.betting import CALL, RAISE
from charlie_holdem.turn import Bot, Turn

# The share of hands that it opens with, by the number of players still to act.
_OPENS = (0.25, 0.45, 0.42, 0.27, 0.21, 0.17, 0.14, 0.12, 0.11)
_HEADS_UP_OPENS = 0.7
_OPENING_BLINDS = 2.5
# It plays for any stakes with this share of hands: about pairs from tens up.
_PREMIUM = 0.025
_BET_POTS = 0.66
_CONTINUATION_BLUFFS = 0.5


class TightBot(Bot):
    """Plays good hands by position, bets them for value, and calls by the pot odds."""

    def prepare(self, settings: Any) -> None:
        from charlie_holdem.odds import share_as_good

        share_as_good(("As", "Ad"))

    def play(self, turn: Turn) -> Move | str:
        return _after_flop(turn) if turn.board else _before_flop(turn)


def _before_flop(turn: Turn) -> Move | str:
    from charlie_holdem.odds import share_as_good

    top, blind = share_as_good(turn.cards), turn.big_blind_cents
    raises = sum(play.action == RAISE for play in turn.plays)
    if not raises:
        is_heads_up_button = turn.players == 2 and turn.position == 0
        limpers = sum(play.action == CALL for play in turn.plays)
        opens = _HEADS_UP_OPENS if is_heads_up_button else _OPENS[turn.waiting] * 0.85**limpers
        if top <= opens:
            return turn.raise_to((_OPENING_BLINDS + limpers) * blind)
        return turn.check_or_fold()
    # A raiser's hands are guessed from the size of the table, the raises so far and their height.
    bet = turn.bet_cents + turn.to_call_cents
    theirs = _HEADS_UP_OPENS if turn.players == 2 else 0.25
    theirs *= min(0.3 ** (raises - 1), (3 * blind / bet) ** 0.6)
    if top <= max(0.2 * theirs, _PREMIUM):
        return turn.raise_to(3 * bet)
    # The better the price, the more of that range it can meet.
    calls = theirs * min((0.27 / max(turn.pot_odds, 0.01)) ** 2, 4)
    return turn.check_or_call() if top <= calls else turn.check_or_fold()


def _after_flop(turn: Turn) -> Move | str:
    # Chips put in willingly say that a hand is better than a random one. Raising the equity to a
    # power is like facing that many hands.
    live = {opponent.seat for opponent in turn.opponents}
    signs = sum(
        min(play.cents / play.pot_cents, 1.5) * (1 if play.action == RAISE else 0.5)
        for play in turn.plays
        if play.seat in live and play.street != "preflop"
    )
    raisers = [p.seat for p in turn.plays if p.action == RAISE and p.street == "preflop"]
    signs += 0.3 * sum(seat in live for seat in raisers)
    chance = turn.equity() ** (1 + 1.3 * signs / len(live))
    if turn.to_call_cents:
        if chance > 0.75:
            return turn.raise_pot(_BET_POTS)
        return turn.check_or_call() if chance > turn.pot_odds else turn.check_or_fold()
    had_the_lead = turn.street == "flop" and raisers[-1:] == [turn.seat] and len(live) == 1
    bluffs = had_the_lead and turn.random.random() < _CONTINUATION_BLUFFS
    if chance > 0.12 + 1 / (len(live) + 1) or bluffs:
        return turn.raise_pot(_BET_POTS)
    return turn.check_or_call()
