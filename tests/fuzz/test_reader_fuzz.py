"""A damaged chart or configuration is read, or refused with a CharlieError."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from charlie.blackjack.game.rules import RULE_KEYS, Rules
from charlie.blackjack.live.settings import BlackjackSettings
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.strategy.chart import Chart
from charlie.blackjack.strategy.chart_files import read_chart, write_chart
from charlie.core.errors import CharlieError
from charlie.house.config import DEFAULT_FILE, TableSection, load_config, parse_config
from charlie.house.settings import Config, HouseSettings, Limits

PIECES = [b"\0", b"\xff\xfe", b'"', b",", b";", b"\n", b"\r", b"[", b"-", b"A,A", b"9" * 5000]
PIECES += ["²".encode(), "٣".encode(), b"17+", b"nan", b""]
EDITS = st.lists(
    st.tuples(
        st.integers(0, 999), st.integers(0, 20), st.sampled_from(PIECES) | st.binary(max_size=6)
    ),
    min_size=1,
    max_size=4,
)
VALUES = ['""', '"\\u0000"', '"a\\u0000.py:B"', '"~nobody/a.py:B"', '"b:c=' + "9" * 5000 + '"']
VALUES += ["-1", "0", "9" * 400, "0x" + "f" * 5000, "1e308", "nan", "inf", "true", "1979-05-27"]
VALUES += ["[]", "[[]]", "[1]", '[""]', "{}", "{ plugin = 1 }", "[{ plugin = [] }]"]
VALUES += ["[" * 400 + "]" * 400, "{ " + "a." * 1200 + "a = 1 }"]
PLACES = [f"[house]\n{key}" for key in HouseSettings.model_fields]
PLACES += [f"[limits]\n{key}" for key in Limits.model_fields]
PLACES += [
    f'[[tables]]\nid = "a"\n{key}'
    for key in TableSection.model_fields | BlackjackSettings.model_fields
]
PLACES += [f'[[tables]]\nid = "a"\nrules.{key}' for key in RULE_KEYS]
PLACES += ["version", "house", "tables", "[[tables]]\nid"]


def damaged(data, edits):
    for thousandths, length, piece in edits:
        start = len(data) * thousandths // 1000
        data = data[:start] + piece + data[start + length :]
    return data


def assert_read_or_refused(read, kind):
    try:
        assert isinstance(read(), kind)
    except CharlieError as error:
        assert str(error)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_damaged_charts(tmp_path, suffix):
    path = tmp_path / f"chart.{suffix}"
    write_chart(solved_game(Rules.preset("charlie")).chart, path)
    whole = path.read_bytes()

    @settings(max_examples=60)
    @given(EDITS)
    def check(edits):
        path.write_bytes(damaged(whole, edits))
        assert_read_or_refused(lambda: read_chart(path, notes=lambda _: None), Chart)

    check()


def test_damaged_configurations(tmp_path):
    path = tmp_path / "charlie.toml"

    @settings(max_examples=150)
    @given(EDITS)
    def check(edits):
        path.write_bytes(damaged(DEFAULT_FILE.read_bytes(), edits))
        assert_read_or_refused(lambda: load_config(path), Config)

    check()


@pytest.mark.parametrize("value", VALUES, ids=lambda value: value[:16])
def test_an_awkward_value_for_every_setting(tmp_path, value):
    for place in PLACES:
        text = f"{place} = {value}"
        assert_read_or_refused(lambda text=text: parse_config(text, tmp_path), Config)
