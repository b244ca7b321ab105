"""The bots that play by a trained network, without JAX.

A lobby lists them, so NumPy, numba and the weights are loaded only once one is to play.
"""

from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from charlie_briscola.cards import DECK, Card
from charlie_briscola.turn import Bot, Turn

if TYPE_CHECKING:
    from charlie_briscola.learning.network import Network

DATA = Path(__file__).with_name("data")


@cache
def _shipped(name: str) -> "Network":
    from charlie_briscola.learning.files import load_network

    return load_network(DATA / f"{name}.safetensors")


class _NetworkBot(Bot):
    """Plays the card that its network scores highest. It keeps nothing between turns."""

    _name: str

    @cached_property
    def _network(self) -> "Network":
        return _shipped(self._name)

    def prepare(self, settings: Any) -> None:
        # The first play compiles the loops. Three twos, late in a game, take a search too.
        played = " ".join(str(card) for card in DECK[:36] if card.rank != "2")
        self.play(Turn.of("2b 2c 2d", trump="As", played=played))

    def play(self, turn: Turn) -> Card:
        from charlie_briscola.learning.players import latest_scores
        from charlie_briscola.learning.positions import positions_of, slotted

        return slotted(turn)[int(latest_scores(self._network, positions_of(turn)).argmax())]


class Gru(_NetworkBot):
    """A network that learned by playing, and must remember the tricks for itself."""

    _name = "gru"


class Mlp(_NetworkBot):
    """A network that learned by playing, and knows every card that has gone."""

    _name = "mlp"


class Expert(_NetworkBot):
    """The strongest: it guesses your hand, looks ahead, and plays the last tricks perfectly."""

    _name = "expert"

    def play(self, turn: Turn) -> Card:
        from charlie_briscola.learning.positions import positions_of, slotted
        from charlie_briscola.learning.search import best_slot

        seed = turn.random.getrandbits(64)
        return slotted(turn)[best_slot(self._network, positions_of(turn), seed)]


class SavedNetwork(_NetworkBot):
    """A network from `charlie train`."""

    def __init__(self, path: Path) -> None:
        from charlie_briscola.learning.files import load_network

        self._network = load_network(path)
