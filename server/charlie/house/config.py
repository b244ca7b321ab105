"""Reading `charlie.toml`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field, ValidationError

from charlie.blackjack.game.rules import MAX_SEATS, RULE_KEYS, Rules
from charlie.blackjack.live.private_limits import PrivateLimits
from charlie.core.errors import CharlieError, brief, unknown
from charlie.core.problems import explain
from charlie.files.text import BadToml, decode_text, parse_toml
from charlie.house.errors import BadConfig
from charlie.house.section import Section
from charlie.house.settings import Config, HouseSettings, Limits, TableConfig
from charlie.plugin.specs import Spec
from charlie.protocol.bodies import Chips

FILE_NAME = "charlie.toml"
DEFAULT_FILE = Path(__file__).with_name("default.toml")
_MAX_BYTES = 1 << 20
_MAX_DEPTH = 32
_MAX_BITS = 256

S = TypeVar("S", bound=Section)


def _names_a_plugin(value: object) -> object:
    if not isinstance(value, str | dict):
        raise ValueError(f'name a plugin as "name" or {{ plugin = "name" }}, not {brief(value)}')
    return value


_Plugin = Annotated[str | dict[str, Any], BeforeValidator(_names_a_plugin)]


class _File(Section):
    version: int = Field(default=1, ge=1, le=1)
    house: dict[str, Any] = Field(default_factory=dict)
    limits: dict[str, Any] = Field(default_factory=dict)
    private_tables: dict[str, Any] = Field(default_factory=dict)
    tables: list[dict[str, Any]] | None = Field(default=None, min_length=1)


class TableSection(Section):
    """`[[tables]]`"""

    id: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=32)
    name: str | None = Field(default=None, min_length=1, max_length=80)
    preset: str = "classic"
    rules: dict[str, Any] = Field(default_factory=dict)
    min_bet: Chips = 5
    max_bet: Chips = 500
    shoe: _Plugin = "standard"
    bots: list[_Plugin] = Field(default_factory=list, max_length=MAX_SEATS - 1)
    advisor: _Plugin = "basic"
    side_bets: list[_Plugin] = Field(default_factory=list)
    bet_seconds: float = Field(default=15, ge=0, le=86_400)
    turn_seconds: float = Field(default=30, gt=0, le=86_400)
    pace: float = Field(default=1.0, ge=0, le=100)

    def resolve(self, base: Path) -> TableConfig:
        def spec(plugin: str | dict[str, Any]) -> Spec:
            if isinstance(plugin, str):
                return Spec.parse(plugin, base)
            return Spec.from_table(plugin, base)

        return TableConfig(
            id=self.id,
            name=self.name or self.id,
            rules=Rules.preset(self.preset, **self.rules),
            min_bet=self.min_bet,
            max_bet=self.max_bet,
            shoe=spec(self.shoe),
            bots=tuple(map(spec, self.bots)),
            advisor=spec(self.advisor) if self.advisor else None,
            side_bets=tuple(map(spec, self.side_bets)),
            bet_seconds=self.bet_seconds,
            turn_seconds=self.turn_seconds,
            pace=self.pace,
        )


def load_config(path: Path | None = None) -> Config:
    """Read `path`, else `charlie.toml` in the working directory, else the built-in defaults."""
    if path is None:
        path = Path(FILE_NAME) if Path(FILE_NAME).exists() else DEFAULT_FILE
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            raise BadConfig("the file is over 1 MB")
        return parse_config(decode_text(data), path.absolute().parent)
    except OSError as error:
        raise BadConfig(f"cannot read {path}: {error.strerror}") from None
    except (CharlieError, UnicodeError) as error:
        raise BadConfig(f"{path}: {error}") from None


def parse_config(text: str, base: Path) -> Config:
    """Check the text of a configuration file whose relative paths start at `base`."""
    try:
        document = parse_toml(text)
    except BadToml as error:
        raise BadConfig(str(error)) from None
    _check_bounds(document, "top level", 0)
    file = _section(_File, document, "top level")
    return Config(
        house=_section(HouseSettings, file.house, "[house]"),
        limits=_section(Limits, file.limits, "[limits]"),
        tables=_tables(file.tables, base) if file.tables else load_config(DEFAULT_FILE).tables,
        private_tables=_section(PrivateLimits, file.private_tables, "[private_tables]"),
    )


def _check_bounds(value: object, key: str, depth: int) -> None:
    """TOML allows values that Python cannot even quote in an error."""
    if depth > _MAX_DEPTH:
        raise BadConfig(f"{brief(key)} is nested more than {_MAX_DEPTH} deep")
    if isinstance(value, int) and value.bit_length() > _MAX_BITS:
        raise BadConfig(f"the number for {brief(key)} is too large")
    if isinstance(value, dict):
        for inner_key, inner in value.items():
            _check_bounds(inner, inner_key, depth + 1)
    elif isinstance(value, list):
        for inner in value:
            _check_bounds(inner, key, depth + 1)


def _tables(sections: list[dict[str, Any]], base: Path) -> tuple[TableConfig, ...]:
    tables: dict[str, TableConfig] = {}
    for number, values in enumerate(sections, 1):
        where = f"table {brief(values.get('id', number))}"
        if misplaced := [key for key in values if key in RULE_KEYS]:
            raise BadConfig(f"{where}: write rules = {{ {misplaced[0]} = ... }}, as it is a rule")
        section = _section(TableSection, values, where)
        if section.id in tables:
            raise BadConfig(f"two tables have the id {section.id!r}")
        try:
            tables[section.id] = section.resolve(base)
        except CharlieError as error:
            raise BadConfig(f"{where}: {error}") from None
    return tuple(tables.values())


def _section(model: type[S], values: Mapping[str, Any], where: str) -> S:
    for key in values:
        if key not in model.model_fields:
            raise BadConfig(f"{where}: {unknown('key', key, model.model_fields)}")
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise BadConfig(f"{where}: {explain(error.errors())}") from None
