"""Games of Briscola from the plain engine, with the turn that each play was made on."""

from random import Random

from charlie.games import GameTurn, Move, Moved, Player, Secret
from charlie_briscola import DECK
from charlie_briscola.match import BriscolaMatch
from charlie_briscola.turn import turn_from


def plain_game(cards, choose):
    """Each play's seat, turn and card, and the final points. `choose` gets the seat and turn."""
    match, plays = BriscolaMatch([Player(0, 100), Player(1, 100)], cards), []
    log = list(match.deal())
    while match.result is None:
        seat, actions = match.decision.seat, tuple(match.decision.actions)
        public = tuple(event for event in log if not isinstance(event, Secret))
        turn = turn_from(GameTurn(seat, (), (), actions, {}, 100, public, None, Random(len(log))))
        card = choose(seat, turn)
        plays.append((seat, turn, card))
        log += [Moved(seat, 0, str(card), None), *match.apply(seat, Move(str(card)))]
    return plays, list(match.result.figures["points"].values())


def random_game(seed):
    random = Random(seed)
    cards = random.sample(DECK, len(DECK))
    return cards, *plain_game(cards, lambda seat, turn: random.choice(turn.hand))
