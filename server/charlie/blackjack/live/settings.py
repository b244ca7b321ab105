"""A blackjack table's own keys in `charlie.toml`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field

from charlie.blackjack.game.rules import MAX_BOXES, Rules
from charlie.core.errors import BadConfig
from charlie.core.money import BetLimits
from charlie.core.settings import Chips, PluginName, Section
from charlie.plugin.specs import Spec


@dataclass(frozen=True, slots=True)
class TableTerms:
    """The keys, checked and resolved."""

    rules: Rules
    limits: BetLimits
    shoe: Spec
    side_bets: tuple[Spec, ...]
    boxes: int
    by_stranger: bool


class BlackjackSettings(Section):
    """The keys as they are written."""

    preset: str = "classic"
    rules: dict[str, Any] = Field(default_factory=dict)
    min_bet: Chips = 5
    max_bet: Chips = 500
    shoe: PluginName = "standard"
    side_bets: list[PluginName] = Field(default_factory=list)
    boxes: int = Field(default=1, ge=1, le=MAX_BOXES)

    def resolve(self, base: Path | None) -> TableTerms:
        """Relative paths start at `base`. Without one the keys are a stranger's."""
        rules = Rules.preset(self.preset, **self.rules)
        if base is None and self.shoe != "standard":
            raise BadConfig("a private table has the standard shoe")
        shoe = Spec.of_setting(self.shoe, base)
        side_bets = tuple(Spec.of_setting(each, base) for each in self.side_bets)
        if self.min_bet > self.max_bet:
            raise BadConfig(f"min_bet ({self.min_bet}) is above max_bet ({self.max_bet})")
        names = [spec.name for spec in side_bets]
        for name in names:
            if names.count(name) > 1:
                raise BadConfig(f"side_bets names {name!r} twice")
        limits = BetLimits(self.min_bet, self.max_bet)
        return TableTerms(rules, limits, shoe, side_bets, self.boxes, by_stranger=base is None)
