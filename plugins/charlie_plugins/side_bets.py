"""The bundled side bets."""

from collections.abc import Callable

from charlie import FinishedRound, SideBet, SideBetView, hookimpl
from charlie_plugins.paytables import RepricedSideBet

_ACE_LOW_AND_HIGH = "A23456789TJQKA"
_STRAIGHTS = {frozenset(_ACE_LOW_AND_HIGH[low : low + 3]) for low in range(12)}


class SuperSeven(RepricedSideBet):
    """Wins if the first card is a 7."""

    view = SideBetView("Super Seven", {"First card a 7": "3:1"}, "Your first card is a 7.")

    def winning_line(self, round: FinishedRound) -> str | None:
        return "First card a 7" if round.first_cards[0].rank == "7" else None


class PerfectPairs(RepricedSideBet):
    """Wins if the first two cards have the same rank."""

    view = SideBetView(
        "Perfect Pairs",
        {"Perfect pair": "25:1", "Coloured pair": "12:1", "Mixed pair": "6:1"},
        "Your first two cards have the same rank. The same colour or suit pays more.",
    )

    def winning_line(self, round: FinishedRound) -> str | None:
        first, second = round.first_cards
        if first.rank != second.rank:
            return None
        if first.suit == second.suit:
            return "Perfect pair"
        return "Coloured pair" if first.is_red == second.is_red else "Mixed pair"


class TwentyOnePlusThree(RepricedSideBet):
    """The first two cards and the upcard, as a three-card poker hand."""

    view = SideBetView(
        "21+3",
        {
            "Suited trips": "100:1",
            "Straight flush": "40:1",
            "Three of a kind": "30:1",
            "Straight": "10:1",
            "Flush": "5:1",
        },
        "Your first two cards and the dealer's upcard make a poker hand.",
    )

    def winning_line(self, round: FinishedRound) -> str | None:
        cards = (*round.first_cards, round.upcard)
        ranks = frozenset(card.rank for card in cards)
        suited = cards[0].suit == cards[1].suit == cards[2].suit
        if len(ranks) == 1:
            return "Suited trips" if suited else "Three of a kind"
        if ranks in _STRAIGHTS:
            return "Straight flush" if suited else "Straight"
        return "Flush" if suited else None


class RoyalMatch(RepricedSideBet):
    """Wins if the first two cards have the same suit."""

    view = SideBetView(
        "Royal Match",
        {"Royal match": "25:1", "Suited": "5:2"},
        "Your first two cards have the same suit. A king and queen pay most.",
    )

    def winning_line(self, round: FinishedRound) -> str | None:
        first, second = round.first_cards
        if first.suit != second.suit:
            return None
        return "Royal match" if {first.rank, second.rank} == {"K", "Q"} else "Suited"


class ExactlyThirteen(RepricedSideBet):
    """Wins if the first two cards total 13, with aces as 1."""

    view = SideBetView(
        "Exactly 13", {"Exactly 13": "10:1"}, "Your first two cards total 13. Aces count 1."
    )

    def winning_line(self, round: FinishedRound) -> str | None:
        first, second = round.first_cards
        return "Exactly 13" if first.value + second.value == 13 else None


class LuckyLadies(RepricedSideBet):
    """Wins if the first two cards total 20."""

    view = SideBetView(
        "Lucky Ladies",
        {
            "Queens and dealer blackjack": "1000:1",
            "Queen of hearts pair": "125:1",
            "Matched 20": "19:1",
            "Suited 20": "9:1",
            "Any 20": "4:1",
        },
        "Your first two cards total 20. Two queens of hearts pay most.",
    )

    def winning_line(self, round: FinishedRound) -> str | None:
        first, second = round.first_cards
        if {first.value, second.value} not in ({10}, {1, 9}):
            return None
        if first == second == "Qh":
            natural = round.dealer.is_blackjack
            return "Queens and dealer blackjack" if natural else "Queen of hearts pair"
        if first == second:
            return "Matched 20"
        return "Suited 20" if first.suit == second.suit else "Any 20"


@hookimpl
def charlie_side_bets() -> dict[str, Callable[..., SideBet]]:
    return {
        "super-seven": SuperSeven,
        "perfect-pairs": PerfectPairs,
        "21+3": TwentyOnePlusThree,
        "royal-match": RoyalMatch,
        "exactly-13": ExactlyThirteen,
        "lucky-ladies": LuckyLadies,
    }
