"""What the operator lets private tables offer. They pay into the same bankrolls as all others."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from pydantic import Field, field_validator

from charlie.blackjack.game.rules import CHOICES, HOLE_CARD_FOR, PRESETS, RULE_KEYS, Rules
from charlie.blackjack.solver.cache import known_game, solved_game
from charlie.core.errors import BadRules, unknown
from charlie.core.money import parse_odds
from charlie.core.settings import Section


class PrivateLimits(Section):
    """Blackjack's keys in `[private_tables]`. A key that is left out limits nothing."""

    rules: dict[str, list[Any]] = Field(default_factory=dict)
    side_bets: list[str] | None = None
    max_edge: float | None = Field(default=None, ge=-1, le=1)

    @field_validator("rules", mode="before")
    @classmethod
    def _one_value_is_a_list_of_one(cls, rules: object) -> object:
        if not isinstance(rules, dict):
            return rules
        return {key: v if isinstance(v, list) else [v] for key, v in rules.items()}

    @field_validator("rules")
    @classmethod
    def _are_rules(cls, rules: dict[str, list[Any]]) -> dict[str, list[Any]]:
        checked = {key: _checked_values(key, values) for key, values in rules.items()}
        if not _surrender_pairs(checked):
            raise ValueError("no value of surrender here can go with a value of hole_card")
        return checked

    def objection(self, game: Any) -> str | None:
        """Why the house does not offer this table, without solving its rules."""
        rules = game.terms.rules
        if problem := self._objection_to_rules(rules):
            return problem
        # Whole specs are compared, because an option could raise a side bet's odds.
        offered = set(map(str, game.terms.side_bets))
        if self.side_bets is not None and not offered <= set(self.side_bets):
            allowed = f"among {', '.join(self.side_bets)}" if self.side_bets else "empty"
            return f"side_bets must be {allowed} at this house's private tables"
        solved = None if self.max_edge is None else known_game(rules)
        return self._objection_to_edge(solved.edge) if solved else None

    def slow_objection(self, game: Any) -> Callable[[], str | None] | None:
        if self.max_edge is None:
            return None
        return lambda: self._objection_to_edge(solved_game(game.terms.rules).edge)

    def presets(self) -> list[str]:
        """The presets whose rules and edge are allowed. They are shipped solved."""
        presets = {name: Rules.preset(name) for name in PRESETS}
        return [
            name
            for name, rules in presets.items()
            if not (
                self._objection_to_rules(rules) or self._objection_to_edge(solved_game(rules).edge)
            )
        ]

    def rule_choices(self) -> dict[str, list[Any]]:
        """The values allowed for each rule. Odds and penetration are here only if limited."""
        choices = {key: list(values) for key, values in CHOICES.items()} | self.rules
        surrenders, hole_cards = zip(*_surrender_pairs(self.rules), strict=True)
        choices["surrender"] = list(dict.fromkeys(surrenders))
        choices["hole_card"] = list(dict.fromkeys(hole_cards))
        return choices

    def _objection_to_edge(self, edge: float) -> str | None:
        if self.max_edge is None or edge <= self.max_edge:
            return None
        return (
            f"these rules give the player an edge of {edge:+.2%}, "
            f"and this house's private tables may give at most {self.max_edge:+.2%}"
        )

    def _objection_to_rules(self, rules: Rules) -> str | None:
        for key, allowed in self.rules.items():
            # A rule that has no effect at this table cannot break a limit.
            if key == "charlie_pays" and not rules.charlie_cards:
                continue
            if key == "dealer_blackjack_takes" and rules.hole_card == "peek":
                continue
            if _meaning(getattr(rules, key)) not in map(_meaning, allowed):
                values = " or ".join(str(value).lower() for value in allowed)
                return f"{key} must be {values} at this house's private tables"
        return None


def _checked_values(key: str, values: list[Any]) -> list[Any]:
    """The values as `Rules` spells them."""
    if key not in RULE_KEYS:
        raise ValueError(unknown("rule", key, RULE_KEYS))
    if not values:
        raise ValueError(f"{key} needs at least one value")
    checked = []
    for value in values:
        hole_card = HOLE_CARD_FOR.get(str(value), "peek")
        try:
            checked.append(getattr(Rules().replace(**{"hole_card": hole_card, key: value}), key))
        except BadRules as error:
            raise ValueError(str(error)) from None
    return checked


def _surrender_pairs(rules: dict[str, list[Any]]) -> list[tuple[str, str]]:
    """The allowed values of `surrender` and `hole_card` that can go together."""
    return [
        (surrender, hole_card)
        for surrender in rules.get("surrender", CHOICES["surrender"])
        for hole_card in rules.get("hole_card", CHOICES["hole_card"])
        if HOLE_CARD_FOR.get(surrender, hole_card) == hole_card
    ]


def _meaning(value: object) -> object:
    """A rule's value in a form that makes "6:4" equal to "3:2"."""
    return Fraction(*parse_odds(value)) if isinstance(value, str) and ":" in value else value
