"""The command that answers a turn at a blackjack table."""

from typing import Literal

from charlie.blackjack.game.actions import Action
from charlie.protocol.commands import Answer


class Play(Answer):
    """Answer a `turn`, insurance included."""

    type: Literal["play"] = "play"
    hand_id: int
    action: Action

    def hand(self) -> int:
        return self.hand_id

    def answer(self) -> Action:
        return self.action
