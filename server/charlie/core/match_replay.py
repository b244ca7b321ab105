"""Playing a guest game's record again, and saying what is wrong with one that does not play."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from charlie.core.errors import BadBet, BadConfig, BadRecord, brief
from charlie.core.events import Secret, Told, seen_by
from charlie.core.match_events import CardsHeld
from charlie.core.match_records import cards_named, read_record, words_in
from charlie.core.match_rounds import ListedMatch, MatchRound, MatchStake, check_player_count
from charlie.core.match_table import MatchGame
from charlie.core.money import CENTS
from charlie.core.moves import Move, as_spelled_in
from charlie.core.replay import replay_plays
from charlie.core.session import Session

GameT = TypeVar("GameT", bound=MatchGame)


def replayed(
    game_class: type[GameT], name: str, record: Mapping[str, Any]
) -> tuple[GameT, MatchRound, list[Told]]:
    """The record's game, its settled round and all its events. Raises `CharlieError`."""
    read = read_record(record)
    try:
        game: GameT = game_class.configure(name, read.rules, None)  # type: ignore[attr-defined]
    except BadConfig as error:
        raise BadRecord(f"rules: {error}") from None
    if read.players is None:
        cents = game.limits.max_bet * CENTS
        stakes = [MatchStake(seat, cents) for seat in range(1, game.min_players + 1)]
    else:
        stakes = [MatchStake(player.seat, player.cents) for player in read.players]
    try:
        check_player_count(len(stakes), range(game.min_players, game.max_players + 1))
    except BadBet as error:
        raise BadRecord(f"players: {error}") from None
    cards = cards_named(read.cards, game.deck)
    session = Session(ListedMatch(game.start, cards))
    plays = [Move.parse(word) for word in words_in(read.plays)]
    explain = partial(_why_not_playable, [str(card) for card in game.deck])
    try:
        told = replay_plays(session, stakes, plays, explain=explain)
    except (IndexError, StopIteration, ValueError) as error:
        # A match expects a whole deck, so it has no error of its own for running out.
        if isinstance(error, BadRecord) or len(cards) == len(game.deck):
            raise
        absent = [str(card) for card in game.deck if card not in cards]
        raise BadRecord(
            f"too few cards: the round needs more than the {len(cards)} given, "
            f"and the deck of {len(game.deck)} also has {brief(' '.join(absent))}"
        ) from error
    return game, session.round, told


def _why_not_playable(
    deck: Sequence[str], round_: MatchRound, play: Move, told: Sequence[Told]
) -> str | None:
    """Where a refused card is, if the decision is among cards. A record has no secrets."""
    turn, card = round_.turn, as_spelled_in(play.action, deck)
    assert turn is not None
    if card in turn.actions or not set(turn.actions) <= set(deck):
        return None
    choices = f"seat {turn.seat} must play one of {', '.join(turn.actions)}"
    if card not in deck:
        return f"{brief(card)} is not a card of this game; {choices}"
    events = (seen_by(each.seat, each) if isinstance(each, Secret) else each for each in told)
    hands = {each.seat: each.cards for each in events if isinstance(each, CardsHeld)}
    if card in hands.get(turn.seat, ()):
        return None
    made = [move.action for move in round_.moves]
    if holders := [seat for seat, hand in hands.items() if seat is not None and card in hand]:
        where = f"it is seat {holders[0]}'s card, played out of turn"
    elif card in made:
        where = f"it was already played, as play {made.index(card) + 1}"
    else:
        where = "nobody has drawn it yet"
    return f"{card} is not in the hand: {where}; {choices}"
