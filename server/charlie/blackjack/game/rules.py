"""A table's rules, and the presets."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, TypeAlias

from charlie.blackjack.game.shorthand import is_shorthand, read_penetration, read_shorthand
from charlie.core.errors import BadRules, brief, unknown
from charlie.core.money import parse_odds
from charlie.core.scalars import plain

PRESETS: Mapping[str, Mapping[str, Any]] = {
    "charlie": {"charlie_cards": 5},
    "classic": {},
    "vegas": {"hit_soft_17": True, "surrender": "late", "resplit_aces": True},
    "european": {"hole_card": "none", "double_on": "9-11", "max_hands": 2},
    "single-deck": {
        "decks": 1,
        "hit_soft_17": True,
        "double_after_split": False,
        "penetration": 0.6,
    },
}

_FLAG = (True, False)
CHOICES: Mapping[str, tuple[Any, ...]] = {
    "decks": (1, 2, 3, 4, 5, 6, 7, 8),
    "hit_soft_17": _FLAG,
    "hole_card": ("peek", "none"),
    "double_on": ("any", "9-11", "10-11"),
    "double_after_split": _FLAG,
    "max_hands": (1, 2, 3, 4),
    "resplit_aces": _FLAG,
    "hit_split_aces": _FLAG,
    "surrender": ("none", "late", "early", "early-ten"),
    "insurance": _FLAG,
    "charlie_cards": (0, 5, 6, 7),
    "dealer_22": ("bust", "push"),
    "dealer_blackjack_takes": ("all", "original"),
}
# The value of `hole_card` that a kind of surrender needs, if it needs one.
HOLE_CARD_FOR: Mapping[str, str] = {"early": "none", "early-ten": "none"}
_SURRENDER_WORDS = {
    "none": "",
    "late": "late surrender",
    "early": "early surrender",
    "early-ten": "early surrender except against an ace",
}
MAX_PENETRATION = 0.95
MAX_SEATS = 7
MAX_BOXES = 3
MOST_BETS_IN_A_ROUND = 9  # Four doubled hands, and one to cover insurance.


@dataclass(frozen=True, slots=True)
class Rules:
    """The rules of one table. The defaults are the preset `classic`.

    >>> Rules.preset("vegas", decks=2).surrender
    'late'
    >>> Rules(decks=9)
    Traceback (most recent call last):
    charlie.core.errors.BadRules: decks must be 1, 2, 3, 4, 5, 6, 7 or 8, not 9
    """

    decks: int = 6
    penetration: float = 0.75
    hit_soft_17: bool = False
    blackjack_pays: str = "3:2"
    hole_card: Literal["peek", "none"] = "peek"
    double_on: Literal["any", "9-11", "10-11"] = "any"
    double_after_split: bool = True
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: Literal["none", "late", "early", "early-ten"] = "none"
    insurance: bool = True
    charlie_cards: int = 0
    charlie_pays: str = "2:1"
    dealer_22: Literal["bust", "push"] = "bust"
    dealer_blackjack_takes: Literal["all", "original"] = "all"

    def __post_init__(self) -> None:
        for field in fields(self):
            object.__setattr__(self, field.name, plain(getattr(self, field.name)))
        for key, choices in CHOICES.items():
            _check_choice(key, getattr(self, key), choices)
        for key in ("blackjack_pays", "charlie_pays"):
            object.__setattr__(self, key, _checked_odds(key, getattr(self, key)))
        given, depth = self.penetration, read_penetration(self.penetration, self.decks)
        if isinstance(depth, bool) or not isinstance(depth, int | float):
            raise BadRules(f"penetration must be a number, not {brief(depth)}")
        if not 0 <= depth <= MAX_PENETRATION:
            raise BadRules(f"penetration must be from 0 to {MAX_PENETRATION}, not {brief(given)}")
        object.__setattr__(self, "penetration", float(depth))
        needed = HOLE_CARD_FOR.get(self.surrender, self.hole_card)
        if self.hole_card != needed:
            raise BadRules(f'surrender = "{self.surrender}" needs hole_card = "{needed}"')

    @classmethod
    def preset(cls, name: str, /, **changes: Any) -> "Rules":
        """The rules of a preset, or of abbreviations such as "6D H17 DAS", with any changes."""
        if isinstance(name, str) and is_shorthand(name):
            return cls().replace(**{**read_shorthand(name), **changes})
        if not isinstance(name, str) or name not in PRESETS:
            raise BadRules(unknown("preset", name, PRESETS))
        return cls().replace(**{**PRESETS[name], **changes})

    def replace(self, /, **changes: Any) -> "Rules":
        """These rules with some keys changed."""
        for key in changes:
            if key not in RULE_KEYS:
                raise BadRules(unknown("rule", key, RULE_KEYS))
        return Rules(**{**self.to_dict(), **changes})

    def to_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in RULE_KEYS}

    def changes(self) -> dict[str, Any]:
        """The keys that differ from `classic`."""
        return {
            key: value for key, value in self.to_dict().items() if value != getattr(_CLASSIC, key)
        }

    @property
    def cut_card(self) -> int:
        """How many cards are dealt before the cut card is out."""
        # The nudge keeps a product such as 0.35 * 260 from landing just under its whole number.
        return int(self.penetration * self.decks * 52 + 1e-9)

    def describe(self) -> str:
        """The rules in a line of words.

        >>> Rules.preset("european").describe()  # doctest: +ELLIPSIS
        '6 decks, 75% dealt, dealer stands on soft 17, blackjack pays 3:2, no hole card, ...'
        """
        splits = self.max_hands > 1
        spares_bets = self.hole_card == "none" and self.dealer_blackjack_takes == "original"
        phrases = [
            f"{self.decks} decks" if self.decks > 1 else "1 deck",
            f"{self.penetration * 100:g}% dealt" if self.penetration else "shuffled every round",
            f"dealer {'hits' if self.hit_soft_17 else 'stands on'} soft 17",
            f"blackjack pays {self.blackjack_pays}",
            self.charlie_cards and f"{self.charlie_cards}-card Charlie pays {self.charlie_pays}",
            self.dealer_22 == "push" and "dealer 22 pushes",
            self.hole_card == "none" and "no hole card",
            spares_bets and "dealer blackjack takes original bets only",
            "double on any two cards" if self.double_on == "any" else f"double on {self.double_on}",
            splits and ("" if self.double_after_split else "no ") + "double after split",
            f"split to {self.max_hands} hands" if splits else "no splitting",
            splits and self.resplit_aces and "resplit aces",
            splits and self.hit_split_aces and "hit split aces",
            _SURRENDER_WORDS[self.surrender],
            not self.insurance and "no insurance",
        ]
        return ", ".join(phrase for phrase in phrases if phrase)


RulesLike: TypeAlias = Rules | str | Mapping[str, Any] | None


def as_rules(rules: RulesLike) -> Rules:
    """Rules from a `Rules`, a preset's name, changes to `classic`, or `None` for `classic`."""
    if rules is None:
        return _CLASSIC
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return Rules.preset(rules)
    if isinstance(rules, Mapping):
        return Rules().replace(**{str(key): value for key, value in rules.items()})
    raise BadRules(f"rules are a Rules, a preset's name or a mapping, not {brief(rules)}")


def _check_choice(key: str, value: object, choices: tuple[Any, ...]) -> None:
    # The type is compared too, because True == 1 and 6.0 == 6.
    if type(value) is not type(choices[0]) or value not in choices:
        words = [f'"{c}"' if isinstance(c, str) else str(c).lower() for c in choices]
        raise BadRules(f"{key} must be {', '.join(words[:-1])} or {words[-1]}, not {brief(value)}")


def _checked_odds(key: str, value: object) -> str:
    problem = BadRules(f'{key} must be odds from "1:1" to "3:1", not {brief(value)}')
    if not isinstance(value, str):
        raise problem
    try:
        won, staked = parse_odds(value)
    except ValueError:
        raise problem from None
    if not staked <= won <= 3 * staked:
        raise problem
    return f"{won}:{staked}"


RULE_KEYS = tuple(field.name for field in fields(Rules))
_CLASSIC = Rules()
