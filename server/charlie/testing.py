"""One-line tests for plugins, such as `assert play(MyBot, "T 6", "T") == "hit"`."""

from charlie.blackjack.checking.questions import advise, bet, deal, insure, play, winning_line

__all__ = ["advise", "bet", "deal", "insure", "play", "winning_line"]
