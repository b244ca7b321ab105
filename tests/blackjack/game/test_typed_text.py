"""Hands and TOML files as people type or paste them."""

import pytest

from charlie import Card, CharlieError, Hand, parse_cards
from charlie.blackjack.strategy.count_files import read_count_file
from charlie.core.errors import BadCard
from charlie.files.text import parse_toml
from charlie.house.config import load_config
from charlie.plugin.specs import Spec
from charlie.testing import play


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("A7", "As 7s"),
        ("ak", "As Ks"),
        ("T6", "Ts 6s"),
        ("106", "Ts 6s"),
        ("610", "6s Ts"),
        ("1010", "Ts Ts"),
        ("88", "8s 8s"),
        ("AsKd", "As Kd"),
        ("A♥\ufe0f10♦", "Ah Td"),
        ("754", "7s 5s 4s"),
        ("A-7", "As 7s"),
        ("10+6", "Ts 6s"),
        ("A\u00a07 2", "As 7s 2s"),
    ],
)
def test_a_hand_may_be_written_together(typed, cards):
    assert str(Hand.of(typed)) == cards


@pytest.mark.parametrize("typed", ["16", "11", "20", "21", "soft 18", "hard16", "s18", "pair 8"])
def test_a_total_is_refused_with_examples_of_hands(typed):
    with pytest.raises(BadCard, match="name the cards, such as T6"):
        parse_cards(typed)


@pytest.mark.parametrize("typed", ["A1", "AX", "100", "A7ss", "sA"])
def test_no_part_of_a_word_is_dropped(typed):
    with pytest.raises(BadCard, match=f"'{typed}' is not a card"):
        parse_cards(typed)


def test_an_upcard_is_one_card():
    with pytest.raises(BadCard, match="one rank"):
        Card("AK")


def test_the_command_and_the_test_helpers_take_a_hand_written_together(command):
    assert command("solve", "hand", "A7", "9") == command("solve", "hand", "A,7", "9")
    assert play("basic", "88", "6") == "split"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a\u00a0= 1", r"column 2 has a no-break space \(U\+00A0\); type an ordinary space"),
        ("\u00a0\u00a0a = 1", "column 1 has a no-break space"),
        ('a = "é"\u00a0# é', "column 8 has a no-break space"),
        ("a = 1\u202f000", "column 6 has a narrow no-break space"),
        ("a = tr\u200bue", "column 7 has a zero width space .* invisible"),
        ("\ufeffa = 1", "column 1 has a zero width no-break space"),
        ("a = \u201cb\u201d", "column 5 has a left double quotation mark .* straight quote"),
        ('a = "é\u201d', "column 7 has a right double quotation mark"),
        ("a = \u20131", "column 5 has an en dash .* hyphen"),
        ("a = \u22121", "column 5 has a minus sign"),
        ("a \uff1d 1", "column 3 has a fullwidth equals sign"),
    ],
)
@pytest.mark.parametrize("ending", ["", "\r\n"])
def test_a_character_that_only_looks_right_is_named(line, cause, ending):
    with pytest.raises(CharlieError, match=f"line 2, {cause}"):
        parse_toml(f"version = 1\r\n{line}{ending}")


def test_strings_and_comments_may_hold_any_character():
    assert parse_toml('a = "\u201cb\u00a0c" # \u2013') == {"a": "\u201cb\u00a0c"}
    for faulty in ('a = "b\u00a0c" d # \u00a0', 'a = "café'):
        with pytest.raises(CharlieError, match=r"not valid TOML: (?!line)"):
            parse_toml(faulty)


@pytest.mark.parametrize("read", [load_config, read_count_file])
def test_every_toml_file_names_a_no_break_space(tmp_path, read):
    (tmp_path / "my.toml").write_text("# Mine\nversion\u00a0= 1\n", "utf-8")
    with pytest.raises(CharlieError, match=r"my\.toml.*line 2.*no-break space"):
        read(tmp_path / "my.toml")


def test_a_spec_copied_from_a_page():
    assert Spec.parse("bot:ramp=[1,\u00a02],at=\u22121").options == {"ramp": [1, 2], "at": -1}
