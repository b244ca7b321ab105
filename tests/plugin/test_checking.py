"""`charlie plugins check`, `charlie plugins new` and `charlie.testing`."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

import charlie
from charlie.blackjack.checking import edge
from charlie.blackjack.checking.run import check_plugin
from charlie.blackjack.game.records import result_of
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator.replay import replay_record, retell_record
from charlie.cli.main import app
from charlie.cli.scaffold import write_package
from charlie.testing import bet, insure, play, winning_line

STANDS = "def play(self, turn): return 'stand'"
SHOE = "def wants_shuffle(self): return True\ndef draw(self): return self.cards.pop()\n"
SHOE += "def shuffle(self, cards, rules, _): "
ORDER = SHOE + "self.cards = cards; _.shuffle(cards)\ndef order(self): "
SHUFFLED = "def wants_shuffle(self): return True\n"
SHUFFLED += "def draw(self): return self.cards.pop() if self.cards else None\n"
SHUFFLED += "def shuffle(self, cards, rules, _):\n"
SHUFFLED += "  self.cards = self.pick(cards, _); _.shuffle(self.cards)\n"
SHUFFLED += "def pick(self, cards, _): return "
NO_TEN_SPOTS = "\ndef declare_cards(self, rules):\n"
NO_TEN_SPOTS += "  return [c for c in super().declare_cards(rules) if c.rank != 'T']"
VIEW = "view = charlie.SideBetView('V', {'Won': '1:1'})\ndef winning_line(self, round): "


@pytest.fixture
def source(tmp_path):
    def write(body, base="Bot", after=""):
        body = body.replace("\n", "\n    ")
        head = f"import charlie, os, random, time\nclass Mine(charlie.{base}):"
        (tmp_path / "mine.py").write_text(f"{head}\n    {body}\n{after}\n")
        return str(tmp_path / "mine.py")

    return write


def check(spec):
    return check_plugin(spec, None, charlie.Rules(), 1)


@pytest.mark.parametrize(
    ("base", "body", "problems"),
    [
        ("Bot", "def play(self, turn): print('{'); return 'stand'", []),
        ("Bot", f"{STANDS}\ndef bet(self, betting): return 7.5", ["illegal-bet"]),
        ("Bot", f"{STANDS}\ndef obsreve(self, event): pass", ["misspelled"]),
        ("Bot", "def Play(self, turn): pass", ["misspelled", "exception"]),
        ("Bot", f"async {STANDS}", ["async"]),
        ("Bot", f"{STANDS}\ndef __init__(self): self.bet = 10", ["hidden-method"]),
        ("Bot", "def play(self turn)", ["exception"]),
        ("Bot", "def play(self, turn): time.sleep(0.11); return 'stand'", ["slow"]),
        ("Bot", "def play(self, turn): os._exit(0)", ["crash"]),
        ("Bot", "def play(self, turn): time.sleep(600)", ["hang"]),
        ("Advisor", "def advise(self, turn): return 'fold'", ["illegal-play"]),
        ("Advisor", "def advise(self, hand, upcard=None): pass", ["wrong-parameters"]),
        ("Advisor", "def advise(self, h, d=None): pass", ["wrong-parameters"]),
        ("Advisor", "def advise(self, turn, verbose=False): pass", []),
        ("Bot", "def play(self, hand, upcard): pass", ["wrong-parameters"]),
        ("Bot", f"{STANDS}\ndef bet(self, bankroll): return 5", ["wrong-parameters"]),
        ("SideBet", VIEW + "return 'Lost'", ["bad-answer"]),
        ("Shoe", SHOE + "self.cards = ['As'] * 99", ["bad-card"]),
        ("Shoe", SHOE + "self.cards = cards; random.shuffle(cards)", ["unrepeatable"]),
        ("Shoe", SHUFFLED + "[c for c in cards if c.rank != 'T']", ["undeclared-cards"]),
        ("Shoe", SHUFFLED + "[c for c in cards if c != 'As']", ["undeclared-cards"]),
        ("Shoe", SHUFFLED + "cards * 2", ["undeclared-cards", "extra-card"]),
        ("Shoe", SHUFFLED + "cards[:52]", ["undeclared-cards"]),
        ("Shoe", SHUFFLED + "_.sample(cards, len(cards) - 1)", []),
        ("Shoe", SHUFFLED + "cards" + NO_TEN_SPOTS, []),
        ("Shoe", SHUFFLED + "cards\ndef declare_cards(self, rules): return ['As']", ["bad-answer"]),
        ("Shoe", ORDER + "return self.cards[::-1]", []),
        ("Shoe", ORDER + "return self.cards", ["wrong-order"]),
        ("Shoe", ORDER + "return self.cards[:0:-1]", ["wrong-order"]),
        ("Shoe", ORDER + "return reversed(self.cards)", ["bad-answer"]),
        ("Shoe", ORDER + "return self.pile", ["exception"]),
    ],
)
def test_faults_are_found_once_with_records_that_replay(source, base, body, problems):
    findings = check(source(body, base)).findings
    assert [finding.problem for finding in findings] == problems
    for finding in findings:
        assert finding.record or finding.method not in ("play", "advise", "winning_line")
        assert str(Path(charlie.__file__).parent) not in (finding.traceback or "")
        if finding.problem == "hang":
            assert finding.traceback.endswith("time.sleep(600)\n")
        if finding.record:
            assert (
                result_of(replay_record(finding.record, BlackjackRegistry()))
                == finding.record["expect"]
            )


def test_an_advisor_that_expects_a_hand_and_an_upcard_does_not_load(source):
    spec = source("def advise(self, hand, upcard=None): pass", "Advisor")
    with pytest.raises(charlie.CharlieError, match=r"calls `advise\(turn\)`.*`turn.hand`"):
        BlackjackRegistry().create_advisor(spec)


def test_the_record_shows_the_awkward_hand(source):
    spec = source("def play(self, turn): return 'hit' if turn.hand.total < 17 else 'stand'")
    done = CliRunner().invoke(app, ["plugins", "check", spec, "--json"])
    (finding,) = json.loads(done.stdout)["findings"]
    assert (done.exit_code, finding["problem"], finding["table"]) == (1, "illegal-play", "vegas")
    assert retell_record(finding["record"]).decisions[1].turn.actions == ("stand", "split")


def test_a_traceback_and_a_misspelled_hook_are_shown(source):
    spec = source("def play(self, turn): 1 / 0", after="@charlie.hookimpl\ndef charlie_bot(): pass")
    printed = CliRunner().invoke(app, ["plugins", "check", spec]).stdout
    assert "did you mean 'charlie_bots'" in printed
    assert 'mine.py", line 3, in play' in printed


@pytest.mark.parametrize("spec", ["nobody", "nowhere.py", "dealer:shy=1"])
def test_a_bad_spec_is_an_error(spec):
    with pytest.raises(charlie.CharlieError):
        check(spec)


def test_the_edge_is_exact_on_the_first_cards(source):
    found = check(source(VIEW + "return 'Won' if round.upcard.rank == 'A' else None", "SideBet"))
    assert (found.house_edge["edge"], found.house_edge["exact"]) == (11 / 13, True)


def test_any_other_edge_is_simulated(source, monkeypatch):
    monkeypatch.setattr(edge, "SIMULATED_ROUNDS", 3000)
    spec = source(VIEW + "return 'Won' if round.dealer.cards[0].rank == 'A' else None", "SideBet")
    found = edge.house_edge(BlackjackRegistry().create_side_bet(spec), charlie.Rules(), 1)
    assert not found["exact"]
    assert abs(found["edge"] - 11 / 13) < 4 * found["se"] < 0.1


def test_a_new_package_overwrites_nothing(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(charlie.CharlieError, match="already exists"):
        write_package(tmp_path, Kind.BOT)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]
    assert write_package(tmp_path / "basic", Kind.BOT).name == "my-basic"


class Doubler(charlie.Bot):
    def play(self, turn):
        return "double"


def test_one_liners_offer_what_the_table_would():
    assert play(Doubler, "6 5", "6", from_split=True) == "double"
    assert (bet(Doubler()), insure(Doubler, "A K")) == (5, False)
    assert winning_line("super-seven", "7 T 9")
    for options in ({"bankroll": 4}, {"rules": "single-deck", "from_split": True}):
        with pytest.raises(charlie.CharlieError, match="is not on offer; choose hit, stand"):
            play(Doubler, "6 5", "6", **options)
    for hand in ("A K", "T 6 9"):
        with pytest.raises(charlie.CharlieError, match="offers no play"):
            play(Doubler, hand, "6")
    with pytest.raises(charlie.CharlieError, match="did you mean 'seen'"):
        play(Doubler, "6 5", "6", sen="2")
