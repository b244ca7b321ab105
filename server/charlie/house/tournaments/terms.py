"""A tournament's terms, checked against its game, and the table that they give each entrant."""

from dataclasses import dataclass

from charlie.core.contract import BaseGame
from charlie.core.errors import BadConfig
from charlie.core.money import CENTS
from charlie.house.game_menus import strangers_bot
from charlie.house.settings import TableConfig
from charlie.plugin.registry import Registry
from charlie.protocol.bodies import NewTournament
from charlie.store.tournaments import Tournament

# The pace of a person's table. Nobody else is at it, so it can be brisk.
_PERSONS_PACE = 0.5


@dataclass(frozen=True, slots=True)
class Terms:
    """What the organiser asked for, with its game set up."""

    asked: NewTournament
    game: BaseGame

    @classmethod
    def checked(cls, asked: NewTournament, registry: Registry) -> "Terms":
        """New terms, with opponents added if the game needs them. Raises `CharlieError`."""
        game = registry.game(asked.game).configure(asked.game, asked.settings, None)
        if asked.chips < (least := game.limits.min_bet):
            raise BadConfig(f"chips: {asked.chips:,} do not cover the minimum bet of {least:,}")
        if game.banked and asked.bots:
            raise BadConfig(f"bots: at {game.name} every entrant has a table to themselves")
        needed, own = game.min_players - 1, game.bot_names()
        bots = asked.bots or own[:1] * needed
        if len(bots) < needed:
            raise BadConfig(f"bots: at {game.name} each entrant needs {needed} as opponents")
        return cls(asked.model_copy(update={"bots": bots, "seed": None}), game)

    @classmethod
    def of(cls, tournament: Tournament, registry: Registry) -> "Terms":
        return cls.checked(NewTournament.model_validate_json(tournament.terms), registry)

    @property
    def chips_cents(self) -> int:
        return self.asked.chips * CENTS

    def is_broke(self, chips_cents: int) -> bool:
        return chips_cents < self.game.limits.min_bet * CENTS

    def table(self, tournament_id: str, table_id: str, *, bot: bool) -> TableConfig:
        """An entrant's table. It has no advisor, since the decisions are what is compared."""
        return TableConfig(
            id=table_id,
            name=self.asked.name,
            game=self.game,
            bots=tuple(strangers_bot(bot, self.game) for bot in self.asked.bots),
            advisor=None,
            bet_seconds=self.asked.turn_seconds,
            turn_seconds=self.asked.turn_seconds,
            pace=0 if bot else _PERSONS_PACE,
            private=True,
            tournament=tournament_id,
        )
