"""Who plays the games of a batch: the two baselines, or a network."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from charlie_briscola.cards import HAND_SIZE
from charlie_briscola.learning import batch, features
from charlie_briscola.learning.batch import TRICKS, Games, Slots
from charlie_briscola.learning.features import Floats
from charlie_briscola.learning.network import Network, remember, scores

# A player is given some games, and which of its own hands moves in each. It answers with slots.
Hands = NDArray[np.int64]
Player = Callable[[Games, Hands], Slots]


def greedy_player(games: Games, hands: Hands) -> Slots:
    return batch.greedy_slots(games)


def random_player(random: np.random.Generator) -> Player:
    return lambda games, hands: random.integers(batch.cards_in_hand(games), size=len(games))


@dataclass(slots=True)
class Thought:
    """What a network was shown for some plays, and its score for each card that is held."""

    shown: Floats
    trick: Floats | None
    scores: Floats


class NetworkPlayer:
    """A network that plays some hands through one game each, with a memory for each hand."""

    def __init__(self, network: Network, hands: int) -> None:
        self._network = network
        self.memory = [np.zeros((hands, width), np.float32) for width in network.training.memory]

    def __call__(self, games: Games, hands: Hands) -> Slots:
        return self.think(games, hands).scores.argmax(axis=1)  # type: ignore[no-any-return]

    def scores_of(self, games: Games) -> Floats:
        """The score of each card held, from a network that has no memory."""
        return self.think(games, np.arange(len(games))).scores

    def think(self, games: Games, hands: Hands) -> Thought:
        """Score the cards. A network with a memory must be asked once in each trick."""
        weights, trick = self._network.weights, None
        if self.memory:
            shown, trick = features.glance_features(games), features.trick_features(games)
            states = remember(np, weights, [layer[hands] for layer in self.memory], trick)
            for layer, state in zip(self.memory, states, strict=True):
                layer[hands] = state
            inputs = np.concatenate([shown, states[-1]], axis=1)
        else:
            inputs = shown = features.state_features(games)
        scored = scores(np, weights, len(self._network.training.layers), inputs)
        return Thought(shown, trick, scored[:, : batch.cards_in_hand(games)])


def latest_scores(network: Network, positions: Games) -> Floats:
    """The score of each card held in the last of one game's positions, which has one a trick."""
    weights, training = network.weights, network.training
    player = NetworkPlayer(network, 1)
    if training.memory:
        for trick in features.trick_features(positions[:-1]):
            player.memory = remember(np, weights, player.memory, trick)
    return player.think(positions[-1:], np.zeros(1, np.int64)).scores[0]  # type: ignore[no-any-return]


class Learner(NetworkPlayer):
    """A network that sometimes plays at random, and keeps each hand's plays, trick by trick."""

    def __init__(
        self, network: Network, hands: int, exploration: float, random: np.random.Generator
    ) -> None:
        super().__init__(network, hands)
        self._exploration, self._random = exploration, random
        recurrent = bool(network.training.memory)
        shown = features.GLANCE_SIZE if recurrent else features.STATE_SIZE
        self.shown = np.empty((hands, TRICKS, shown), np.float32)
        self.tricks = np.empty((hands, TRICKS, features.TRICK_SIZE * recurrent), np.float32)
        self.scores = np.full((hands, TRICKS, HAND_SIZE), -np.inf, np.float32)
        self.slots = np.empty((hands, TRICKS), np.int32)

    def __call__(self, games: Games, hands: Hands) -> Slots:
        thought, trick = self.think(games, hands), games["trick"][0]
        held = thought.scores.shape[1]
        explores = self._random.random(len(games)) < self._exploration
        any_slot = self._random.integers(held, size=len(games))
        slots = np.where(explores, any_slot, thought.scores.argmax(axis=1))
        self.shown[hands, trick], self.slots[hands, trick] = thought.shown, slots
        self.scores[hands, trick, :held] = thought.scores
        if thought.trick is not None:
            self.tricks[hands, trick] = thought.trick
        return slots


def play_out(games: Games, players: list[Player], seating: NDArray[np.int64]) -> list[Floats]:
    """Play new games to their end. `seating` has the number of the player in each game's two seats.

    A player's hands are numbered in the order of its seats there. For each player it gives each
    hand's points after each trick, and the other's: an array of hands by tricks by two.
    """
    hands, rows = np.zeros_like(seating), np.arange(len(games))
    for number in range(len(players)):
        hands[seating == number] = np.arange(np.count_nonzero(seating == number))
    points = np.zeros((len(games), 2, TRICKS), np.float32)
    for play in range(2 * TRICKS):
        slots, movers = np.zeros(len(games), np.int64), games["mover"]
        who, which = seating[rows, movers], hands[rows, movers]
        for number, player in enumerate(players):
            if len(own := np.flatnonzero(who == number)):
                slots[own] = player(games.take(own), which[own])
        batch.play(games, slots)
        points[:, :, play // 2] = games["points"]
    both = np.stack([points, points[:, ::-1]], axis=-1)
    return [both[seating == number] for number in range(len(players))]
