"""The count that a spec or a list of tags describes, with the keys that a count file keeps."""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.strategy.chart import Chart
from charlie.blackjack.strategy.count_files import BLANK_SYSTEM, read_count_file
from charlie.blackjack.strategy.count_keys import KEYS, CountKeys
from charlie.blackjack.strategy.count_values import check_keys, read_tags
from charlie.blackjack.strategy.counts import LOWEST_COUNT, BadPlaybook
from charlie.blackjack.strategy.playbook import Playbook
from charlie.blackjack.strategy.ramps import Bets
from charlie.blackjack.strategy.systems import System
from charlie.core.errors import brief
from charlie.files.text import decode_text, parse_toml
from charlie.plugin.specs import Spec, read_value

_TAG_LIST = re.compile(r"\[?\s*[-+\u2212]?[0-9.]+(?:[,\s][^:/\\]*)?")
_HABITS = ("boxes", "enter_at", "leave_below", "side_bets_from", "error_rate")
_USUAL_SPREAD = 8
# The table at which bets are read. Its maximum clips no ramp that a person would play.
_MIN_BET, _MAX_BET = 10, 1_000_000


@dataclass(frozen=True, slots=True)
class Design:
    """A count under some rules.

    `habits` are fields of a playbook. `source` is the file that it came from, and `chart` one that
    it names.
    """

    rules: Rules
    system: System
    bets: Bets
    habits: dict[str, Any]
    source: Path | None = None
    chart: Chart | None = None
    chart_path: Path | None = None

    def units_by_count(self) -> Callable[[int], float]:
        """The bet at a count, in units. A count that is sat out still needs sound indices."""
        playbook = Playbook(solved_game(self.rules).chart, ramp=self.ramp())
        return lambda count: max(playbook.bet_at(count, _MIN_BET) / _MIN_BET, 1)

    def ramp(self) -> dict[int, int]:
        edge = solved_game(self.rules).edge
        return self.bets.chips(self.system, self.rules, edge, _MIN_BET, _MAX_BET)

    def bet_keys(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self.bets).items() if value is not None}


def read_design(text: str, rules: Rules) -> Design:
    """Read a bot's spec, or ten tags with any options, as in "0,0,1,1,1,1,0,0,0,-1:spread=4"."""
    head, _, tail = text.strip().partition(":")
    if _TAG_LIST.fullmatch(head) and not head.lower().endswith((".toml", ".py")):
        return _of_tags(head, Spec.parse(f"tags:{tail}"), rules)
    return _of_bot(Spec.parse(text), rules)


def _of_tags(listed: str, spec: Spec, rules: Rules) -> Design:
    tags = [read_value(word) for word in re.findall(r"[^\s,\[\]]+", listed)]
    check_keys(spec.options, KEYS)
    given: dict[str, Any] = {"tags": tags}
    if imbalance := read_tags(tags).imbalance:
        # Starting so, the running count ends the shoe at 0, which is its pivot.
        given |= {"count": "running", "initial_per_deck": -imbalance}
    keys = CountKeys().overridden(given | _options(spec))
    return _with_keys(Design(rules, keys.applied(BLANK_SYSTEM, rules), Bets(), {}), keys, spec)


def _of_bot(spec: Spec, rules: Rules) -> Design:
    bot: Any = BlackjackRegistry.discover().create_bot(spec)
    playbook = bot.playbook(rules, _MIN_BET, _MAX_BET) if hasattr(bot, "playbook") else None
    is_counter = hasattr(bot, "system")
    if not isinstance(playbook, Playbook) or not (is_counter or _goes_by_count(playbook)):
        raise BadPlaybook(
            f"the bot {brief(str(spec))} keeps no count; name a counter such as hi-lo, "
            "a count file, or ten tags for A, 2 to 9 and T"
        )
    system = bot.system(rules) if is_counter else System(playbook.count)
    plain = Playbook(playbook.chart)
    habits = {k: getattr(playbook, k) for k in _HABITS if getattr(playbook, k) != getattr(plain, k)}
    keys = read_count_file(spec.path).keys if spec.path and _is_count_file(spec) else CountKeys()
    if is_counter:
        keys = keys.overridden(_options(spec))
    design = _with_keys(Design(rules, system, Bets(), habits, spec.path), keys, spec)
    names_no_bets = design.bets != keys.bets
    varies = len(set(playbook.ramp.values()) - {0}) > 1
    if names_no_bets and varies and playbook.ramp != design.ramp():
        # The ramp is in the bot's code, so it is copied step by step.
        steps = {LOWEST_COUNT: playbook.bet_at(LOWEST_COUNT, _MIN_BET), **playbook.ramp}
        return replace(design, bets=Bets(ramp={n: bet / _MIN_BET for n, bet in steps.items()}))
    return design


def _with_keys(design: Design, keys: CountKeys, spec: Spec) -> Design:
    bets = keys.bets
    if (bets.spread, bets.ramp, bets.kelly) == (None, None, None):
        bets = replace(bets, spread=_USUAL_SPREAD)
    design = replace(design, bets=bets, habits=keys.habits | design.habits)
    if not keys.charts:
        return design
    if "chart" in spec.options or spec.path is None:
        path = Path(spec.options["chart"])
    else:
        path = spec.path.parent / parse_toml(decode_text(spec.path.read_bytes()))["chart"]
    return replace(design, chart=keys.charts[design.rules.double_after_split], chart_path=path)


def _options(spec: Spec) -> dict[str, Any]:
    options = {key: value for key, value in spec.options.items() if key in KEYS}
    # A spec reads `count=true` as a boolean.
    return options | {"count": "true"} if options.get("count") is True else options


def _is_count_file(spec: Spec) -> bool:
    return spec.path is not None and spec.path.suffix.lower() == ".toml"


def _goes_by_count(playbook: Playbook) -> bool:
    plain = Playbook(playbook.chart, ramp=playbook.ramp)
    return len(playbook.ramp) > 1 or playbook != plain
