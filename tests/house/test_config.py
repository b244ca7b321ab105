from pathlib import Path

import pytest

from charlie.blackjack.game.rules import PRESETS, Rules
from charlie.blackjack.live.private_limits import PrivateLimits
from charlie.blackjack.live.settings import BlackjackSettings
from charlie.core.errors import BadConfig
from charlie.house.config import DEFAULT_FILE, TableSection, load_config
from charlie.house.settings import HouseSettings, Limits, PrivateTablesSection

ROOT = Path(__file__).parents[2]
TABLE = '[[tables]]\nid = "main"\n'


def load(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "charlie.toml"
    path.write_bytes(text.encode(encoding))
    return load_config(path)


def test_the_built_in_defaults_are_the_checked_in_file(tmp_path, monkeypatch):
    assert DEFAULT_FILE.read_text() == (ROOT / "charlie.toml").read_text()
    monkeypatch.chdir(tmp_path)
    *tables, briscola, holdem = load_config().tables
    assert (briscola.game.name, holdem.game.name) == ("briscola", "holdem")
    assert [table.game.terms.rules for table in tables] == [Rules.preset(name) for name in PRESETS]
    assert [bot.name for bot in tables[0].bots] == ["b9", "n6"]


def test_a_table_needs_only_an_id_and_the_working_directory_is_read(tmp_path, monkeypatch):
    (tmp_path / "charlie.toml").write_text(TABLE)
    monkeypatch.chdir(tmp_path)
    [table] = load_config().tables
    assert (table.name, table.game.terms.rules, table.game.terms.shoe.name) == (
        "main",
        Rules(),
        "standard",
    )


def test_a_file_without_tables_keeps_the_default_ones(tmp_path):
    config = load(tmp_path, "[house]\nbankroll = 50\n")
    assert (config.house.bankroll, config.tables[0].id) == (50, "charlie")


def test_paths_are_relative_to_the_file(tmp_path):
    (tmp_path / "mine.py").touch()
    [table] = load(tmp_path, TABLE + 'bots = ["mine.py:Mine"]').tables
    assert table.bots[0].path == tmp_path / "mine.py"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_reads_however_it_was_saved(tmp_path, encoding, ending):
    text = (TABLE + 'name = "Café"\n').replace("\n", ending)
    assert load(tmp_path, text, encoding).tables[0].name == "Café"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[huose]", "did you mean 'house'"),
        ("[house]\nbankrol = 5", "did you mean 'bankroll'"),
        ("[house]\nbankroll = 10.5", "bankroll"),
        ("[limits]\nmessages_per_second = -1", "messages_per_second"),
        ('[house]\norigins = ["cards.example"]', "origins: an origin looks like"),
        ('[house]\norigins = ["https://cards.example/play"]', "origins: an origin looks like"),
        ("[house", "line 1|end of document"),
        ('[[tables]]\nname = "x"', "id: Field required"),
        ('[[tables]]\nid = "a/b"', "id"),
        (TABLE * 2, "two tables have the id 'main'"),
        (TABLE + "min_bets = 5", "table 'main'.*did you mean 'min_bet'"),
        (TABLE + "min_bet = 600", "above max_bet"),
        (TABLE + "decks = 2", r"rules = \{ decks"),
        (TABLE + "rules = { dekcs = 2 }", "did you mean 'decks'"),
        (TABLE + "rules = { decks = 0 }", "decks must be"),
        (TABLE + 'preset = "vagas"', "did you mean 'vegas'"),
        (TABLE + "turn_seconds = nan", "turn_seconds"),
        (TABLE + "shoe = 3", "shoe: name a plugin"),
        (TABLE + 'shoe = { cards = "A" }', "plugin"),
        (TABLE + 'bots = ["b9", "b9", "b9", "b9", "b9", "b9", "b9"]', "bots.*at most 6"),
        (TABLE + 'side_bets = ["21+3", "21+3"]', "twice"),
        ("[private_tables]\nmax_bets = 5", "did you mean 'max_bet'"),
        ("[private_tables]\nmax_edge = 2", "max_edge"),
        ("[private_tables.rules]\ndekcs = [6]", "did you mean 'decks'"),
        ("[private_tables.rules]\ndecks = []", "decks needs at least one"),
        ('[private_tables.rules]\nblackjack_pays = ["9:1"]', "blackjack_pays must be odds"),
        ('[private_tables.rules]\nsurrender = "early"\nhole_card = "peek"', "can go with"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, cause):
    with pytest.raises(BadConfig, match=f"charlie.toml: .*({cause})"):
        load(tmp_path, text)


def test_origins_are_spelled_as_browsers_send_them(tmp_path):
    config = load(tmp_path, '[house]\norigins = ["https://Cards.example:443/", "http://[::1]:443"]')
    assert config.house.origins == ["https://cards.example", "http://[::1]:443"]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BadConfig, match=r"cannot read .*absent\.toml"):
        load_config(tmp_path / "absent.toml")


def test_every_setting_is_documented():
    manual = (ROOT / "docs/configuration.md").read_text()
    models = (
        HouseSettings,
        Limits,
        PrivateLimits,
        PrivateTablesSection,
        TableSection,
        BlackjackSettings,
    )
    keys = [key for model in models for key in model.model_fields]
    assert [key for key in keys if f"`{key}`" not in manual] == []
