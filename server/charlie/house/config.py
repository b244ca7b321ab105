"""Reading `charlie.toml`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import Field

from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import BadConfig, CharlieError, brief
from charlie.core.settings import PluginName, Section, SectionT, checked
from charlie.files.text import BadToml, decode_text, parse_toml
from charlie.house.settings import (
    Config,
    HouseSettings,
    Limits,
    PrivateTableRules,
    PrivateTablesSection,
    TableConfig,
)
from charlie.plugin.registry import Registry
from charlie.plugin.specs import Spec

FILE_NAME = "charlie.toml"
DEFAULT_FILE = Path(__file__).with_name("default.toml")
_MAX_BYTES = 1 << 20
_MAX_DEPTH = 32
_MAX_BITS = 256


class _File(Section):
    version: int = Field(default=1, ge=1, le=1)
    house: dict[str, Any] = Field(default_factory=dict)
    limits: dict[str, Any] = Field(default_factory=dict)
    private_tables: dict[str, Any] = Field(default_factory=dict)
    tables: list[dict[str, Any]] | None = Field(default=None, min_length=1)


class TableSection(Section):
    """The keys of `[[tables]]` that hold for every game. All others are the game's own."""

    id: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=32)
    name: str | None = Field(default=None, min_length=1, max_length=80)
    game: str = DEFAULT_GAME
    bots: list[PluginName] = Field(default_factory=list)
    advisor: PluginName | None = None
    bet_seconds: float = Field(default=15, ge=0, le=86_400)
    turn_seconds: float = Field(default=30, gt=0, le=86_400)
    pace: float = Field(default=1.0, ge=0, le=100)


def load_config(path: Path | None = None, registry: Registry | None = None) -> Config:
    """Read `path`, else `charlie.toml` in the working directory, else the built-in defaults."""
    if path is None:
        path = Path(FILE_NAME) if Path(FILE_NAME).exists() else DEFAULT_FILE
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            raise BadConfig("the file is over 1 MB")
        return parse_config(decode_text(data), path.absolute().parent, registry)
    except OSError as error:
        raise BadConfig(f"cannot read {path}: {error.strerror}") from None
    except (CharlieError, UnicodeError) as error:
        raise BadConfig(f"{path}: {error}") from None


def parse_config(text: str, base: Path, registry: Registry | None = None) -> Config:
    """Check the text of a configuration file whose relative paths start at `base`."""
    try:
        document = parse_toml(text)
    except BadToml as error:
        raise BadConfig(str(error)) from None
    _check_bounds(document, "top level", 0)
    registry = registry or Registry.discover()
    with _within("top level"):
        file = checked(_File, document)
    with _within("[house]"):
        house = checked(HouseSettings, file.house)
    with _within("[limits]"):
        limits = checked(Limits, file.limits)
    if file.tables:
        tables = _tables(file.tables, base, registry)
    else:
        tables = load_config(DEFAULT_FILE, registry).tables
    with _within("[private_tables]"):
        return Config(house, limits, tables, _private_tables(file.private_tables, registry))


def first_table_of(game: str, config: Config) -> TableConfig:
    """The first table that plays a game, or else one at which its own bot fills the seats."""
    for table in config.tables:
        if table.game.name == game:
            return table
    registry = Registry.discover()
    kind = registry.game(game)
    bots = kind.bot_names()[:1] * (kind.min_players - 1)
    return _table({"id": "own", "name": kind.title, "game": game, "bots": bots}, Path(), registry)


def _check_bounds(value: object, key: str, depth: int) -> None:
    """Refuse values that are too deep or too large.

    TOML allows values that Python cannot even quote in an error.
    """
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


def _tables(
    sections: list[dict[str, Any]], base: Path, registry: Registry
) -> tuple[TableConfig, ...]:
    tables: dict[str, TableConfig] = {}
    for number, values in enumerate(sections, 1):
        with _within(f"table {brief(values.get('id', number))}"):
            table = _table(values, base, registry)
        if tables.setdefault(table.id, table) is not table:
            raise BadConfig(f"two tables have the id {table.id!r}")
    return tuple(tables.values())


def _table(values: Mapping[str, Any], base: Path, registry: Registry) -> TableConfig:
    game = registry.game(values.get("game", DEFAULT_GAME))
    for key in values:
        if hint := game.hint_for(key):
            raise BadConfig(hint)
    section, own = _split(values, TableSection, game.Settings)
    advisor = game.default_advisor if section.advisor is None else section.advisor
    return TableConfig(
        id=section.id,
        name=section.name or section.id,
        game=game.configure(section.game, own, base),
        bots=tuple(Spec.of_setting(bot, base) for bot in section.bots),
        advisor=Spec.of_setting(advisor, base) if advisor else None,
        bet_seconds=section.bet_seconds,
        turn_seconds=section.turn_seconds,
        pace=section.pace,
    )


def _private_tables(values: Mapping[str, Any], registry: Registry) -> PrivateTableRules:
    """The keys that do not hold for every game are those of the default game."""
    model = registry.game(DEFAULT_GAME).PrivateLimits
    assert model is not None
    section, own = _split(values, PrivateTablesSection, model)
    for name in section.games or ():
        registry.game(name)
    return PrivateTableRules(section.games, section.max_bet, {DEFAULT_GAME: checked(model, own)})


def _split(
    values: Mapping[str, Any], common: type[SectionT], games_model: type[Any]
) -> tuple[SectionT, dict[str, Any]]:
    """A section's common keys as a model, and those that are left for a game to check."""
    own_keys = games_model.model_fields.keys() - common.model_fields.keys()
    rest = {key: value for key, value in values.items() if key not in own_keys}
    own = {key: value for key, value in values.items() if key in own_keys}
    return checked(common, rest, beside=sorted(own_keys)), own


@contextmanager
def _within(place: str) -> Iterator[None]:
    """Say where in the file an error is."""
    try:
        yield
    except CharlieError as error:
        raise BadConfig(f"{place}: {error}") from None
