"""What a headless table is made of, and the making of its plugins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike, fspath
from typing import Any, TypeAlias, TypeVar

from charlie.blackjack.game.rules import MAX_SEATS, Rules
from charlie.blackjack.plugins.base import Bot, Shoe, SideBet
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.core.errors import BadBet, CharlieError, brief
from charlie.core.money import CENTS, MAX_CHIPS, BetLimits
from charlie.plugin.errors import PluginError
from charlie.plugin.factories import construct
from charlie.plugin.specs import Spec

_Plugin = TypeVar("_Plugin")
Source: TypeAlias = str | PathLike[str] | Spec | type[_Plugin] | _Plugin


class NobodyBet(Exception):
    """Raised when every seat sat a round out, so that the run needs a companion."""


@dataclass(frozen=True, slots=True)
class Setup:
    """A headless table. Every seat that bets also places `side_bets`.

    Bots may place `offered_side_bets` by themselves; `None` offers every installed one. With
    `companion`, the last bot is only there to keep the cards moving, and may be one more than the
    table seats. With `stop_if_nobody_bets`, a round that every seat sits out raises `NobodyBet`.
    With `numbered_shoes`, a seed's nth shoe is the same for any bots and any penetration.
    """

    rules: Rules
    bots: Sequence[Source[Bot]]
    shoe: Source[Shoe] = "standard"
    side_bets: Mapping[Source[SideBet], int] = field(default_factory=dict)
    offered_side_bets: Sequence[Spec] | None = None
    min_bet: int = 5
    max_bet: int = 500
    companion: bool = False
    stop_if_nobody_bets: bool = False
    luck_free: bool = False
    numbered_shoes: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.reported_seats <= MAX_SEATS:
            raise CharlieError(f"a table seats 1 to {MAX_SEATS} bots, not {len(self.bots)}")
        for name, chips in (("minimum", self.min_bet), ("maximum", self.max_bet)):
            if type(chips) is not int or not 1 <= chips <= MAX_CHIPS:
                raise BadBet(f"the {name} bet must be 1 to {MAX_CHIPS:,} chips, not {brief(chips)}")
        if self.min_bet > self.max_bet:
            raise BadBet(f"the minimum bet {self.min_bet} is above the maximum {self.max_bet}")

    @property
    def reported_seats(self) -> int:
        return len(self.bots) - self.companion

    def instances(self) -> list[object]:
        """The plugins that were given ready made, so that no table can have its own."""
        sources = (*self.bots, self.shoe, *self.side_bets)
        return [source for source in sources if isinstance(source, Bot | Shoe | SideBet)]

    def with_absolute_paths(self) -> "Setup":
        """The same table, for a worker that runs in another folder."""
        offered = self.offered_side_bets
        return replace(
            self,
            bots=[_absolute(bot) for bot in self.bots],
            shoe=_absolute(self.shoe),
            side_bets={_absolute(source): chips for source, chips in self.side_bets.items()},
            offered_side_bets=offered and [_absolute(spec) for spec in offered],
        )


class RunPlugins:
    """Makes a run's plugins. A bot given as an instance sits at many tables, and prepares once."""

    def __init__(self, registry: BlackjackRegistry) -> None:
        self.registry = registry
        self._given: dict[int, Bot] = {}
        self._prepared: set[int] = set()

    def make(self, kind: Kind, source: object) -> Any:
        if isinstance(source, Bot):
            self._given[id(source)] = source
        return make(kind, source, self.registry)

    def prepare(self, bot: Bot, rules: Rules) -> None:
        if id(bot) not in self._prepared:
            bot.prepare(rules)
        if id(bot) in self._given:
            self._prepared.add(id(bot))


class SideBets:
    """A table's side bets by name. One that is only on offer is made when it is first placed."""

    def __init__(self, setup: Setup, registry: BlackjackRegistry) -> None:
        offered = setup.offered_side_bets
        if offered is None:
            offered = [Spec(name) for name in registry.names(Kind.SIDE_BET)]
        self._registry = registry
        self._specs = {_side_bet_name(spec): spec for spec in offered}
        self.made: dict[str, SideBet] = {}
        self.placed: dict[str, int] = {}
        for source, chips in setup.side_bets.items():
            name = _side_bet_name(source)
            if name in self.placed:
                raise BadBet(f"the side bet {name} is given twice")
            # A bare name means the table's own side bet, with the table's options.
            self.made[name] = make(
                Kind.SIDE_BET, self._specs.get(name, source) if source == name else source, registry
            )
            self.placed[name] = chips
        self.names = tuple(self._specs | self.made)
        self.limits = BetLimits(setup.min_bet, setup.max_bet, self.names)
        self.limits.check(setup.min_bet, self.placed, setup.max_bet * CENTS * (len(self.names) + 1))

    def __getitem__(self, name: str) -> SideBet:
        if name not in self.made:
            self.made[name] = self._registry.create_side_bet(self._specs[name])
        return self.made[name]


def make(kind: Kind, source: object, registry: BlackjackRegistry) -> Any:
    """The plugin that a spec, a class or an instance stands for."""
    if isinstance(source, str | PathLike | Spec):
        return registry.create(kind, _spec(source))
    if isinstance(source, kind.bases):
        return construct(kind, label_of(source), lambda: source, {})
    if isinstance(source, type):
        return construct(kind, label_of(source), source, {})
    raise PluginError(
        f"a {kind.noun} is a spec, or a subclass or instance of "
        f"charlie.{kind.bases[0].__name__}, not {brief(source)}"
    )


def label_of(source: object) -> str:
    if isinstance(source, str | PathLike | Spec):
        return str(_spec(source))
    return source.__name__ if isinstance(source, type) else type(source).__name__


def spec_of(source: object) -> Spec | None:
    return _spec(source) if isinstance(source, str | PathLike | Spec) else None


def _absolute(source: Any) -> Any:
    spec = spec_of(source)
    return replace(spec, path=spec.path.absolute()) if spec and spec.path else source


def _spec(source: str | PathLike[str] | Spec) -> Spec:
    return source if isinstance(source, Spec) else Spec.parse(fspath(source))


def _side_bet_name(source: object) -> str:
    if not isinstance(source, str | PathLike | Spec):
        return label_of(source)
    spec = _spec(source)
    return spec.name or (spec.path.stem if spec.path else "")
