import re
from pathlib import Path
from random import Random

import pytest

import charlie
from charlie import Action, Betting, Card, CharlieError, Hand, Rules, Turn, parse_cards
from charlie.blackjack.game.rules import PRESETS
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.strategy.counts import HI_LO
from charlie_plugins.counters import HiLo

REGISTRY = BlackjackRegistry.discover()
PAGE = (Path(__file__).parents[2] / "docs" / "counting.md").read_text("utf-8")
ZEN = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
CLASSIC, S17, H17 = Rules(), Rules(surrender="late"), Rules.preset("vegas")
NO_SURRENDER = "hit stand double split"

# Cards, upcard, the play from the index up, the play under it, and the S17 and H17 indices.
INDICES = [
    ("T 6", "T", "stand", "hit", 0, 0),
    ("T 2 4", "T", "stand", "hit", 0, 0),
    ("T 5", "T", "stand", "hit", 4, 4),
    ("T 6", "9", "stand", "hit", 5, 5),
    ("T 2", "2", "stand", "hit", 3, 3),
    ("T 2", "3", "stand", "hit", 2, 2),
    ("T 2", "4", "stand", "hit", 0, 0),
    ("T 2", "5", "stand", "hit", -2, -2),
    ("T 2", "6", "stand", "hit", -1, -3),
    ("T 3", "2", "stand", "hit", -1, -1),
    ("T 3", "3", "stand", "hit", -2, -2),
    ("7 4", "A", "double", "hit", 1, -1),
    ("6 4", "T", "double", "hit", 4, 4),
    ("5 5", "T", "double", "hit", 4, 4),
    ("6 4", "A", "double", "hit", 4, 3),
    ("5 4", "2", "double", "hit", 1, 1),
    ("5 4", "7", "double", "hit", 3, 3),
    ("T K", "5", "split", "stand", 5, 5),
    ("T K", "6", "split", "stand", 4, 4),
    ("T 4", "T", "surrender", "hit", 3, 3),
    ("7 7", "T", "surrender", "hit", 3, 3),
    ("T 5", "T", "surrender", "hit", 0, 0),
    ("T 5", "9", "surrender", "hit", 2, 2),
    ("T 5", "A", "surrender", "hit", 2, -1),
]


def seen_at(running, cards=260):
    """Cards with this Hi-Lo running count. By default one of six decks is left."""
    tagged = [Card("5" if running > 0 else "K")] * abs(running)
    return (*tagged, *[Card("8")] * (cards - len(tagged)))


def turn(cards, upcard, seen, rules=CLASSIC, actions=NO_SURRENDER + " surrender"):
    hand = Hand.of(cards)
    offered = tuple(Action(a) for a in actions.split() if a != "split" or hand.is_pair)
    return Turn(rules, seen, 10**6, Random(1), hand, Card(upcard), offered, 5, (hand,))


def bets(spec, counts, rules=CLASSIC, max_bet=500):
    bot = REGISTRY.create_bot(spec)
    return [bot.bet(Betting(rules, seen_at(n), 10**7, None, 10, max_bet, ())) for n in counts]


def shoe_at(count, cards=""):
    """Five decks at an even Hi-Lo true count, plus `cards`."""
    shoe = [20 + count // 2, *[20 - count // 2] * 5, 20, 20, 20, 80 + 2 * count]
    for card in parse_cards(cards):
        shoe[card.value - 1] += 1
    return shoe


@pytest.fixture
def system(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "mine.toml").write_text(text, encoding)
        return str(tmp_path / "mine.toml")

    return write


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("name", ["basic", "n6", "b9", "dealer"])
def test_a_chart_bots_playbook_is_its_play(name, preset):
    rules, bot = Rules.preset(preset), REGISTRY.create_bot(name)
    playbook, random = bot.playbook(rules, 5, 500), Random(1)
    for _ in range(1500):
        cards = " ".join(random.choices("A23456789T", k=random.choice((2, 2, 3, 4))))
        offered = random.choice(("hit stand", NO_SURRENDER))
        asked = turn(cards, random.choice("A23456789T"), (), rules, offered)
        if asked.hand.total <= 21:
            assert playbook.chart.action(asked.hand, asked.upcard, asked.actions) == bot.play(asked)
    assert (playbook.charts_from, playbook.ramp, playbook.insure_at) == ({}, {}, None)


@pytest.mark.parametrize("rules", [S17, H17], ids=["S17", "H17"])
def test_every_index_turns_where_published_and_near_the_solvers_turn(rules):
    bot = HiLo()
    for cards, upcard, above, under, *indices in INDICES:
        index = indices[rules.hit_soft_17]
        actions = NO_SURRENDER + " surrender" * (above == "surrender")
        asked = [turn(cards, upcard, seen_at(n), rules, actions) for n in (index, index - 1)]
        assert [bot.play(each) for each in asked] == [above, under], (cards, upcard)
        even = index + index % 2
        for count, better, worse in ((even + 2, above, under), (even - 4, under, above)):
            shoe = shoe_at(count, f"{cards} {upcard}")
            evs = charlie.solve_hand(cards, upcard, rules, shoe).actions
            assert evs[Action(better)] > evs[Action(worse)], (cards, upcard, count)


@pytest.mark.parametrize(("cards", "upcard"), [("T 6", "T"), ("T 5", "T"), ("T 6", "9")])
def test_a_stand_index_never_overrides_a_surrender(cards, upcard):
    assert HiLo().play(turn(cards, upcard, seen_at(9), H17)) == "surrender"
    assert HiLo().play(turn(cards, upcard, seen_at(9), H17, "hit stand")) == "stand"


def test_an_index_changes_only_its_own_decision():
    bot = HiLo()
    assert bot.play(turn("8 8", "T", seen_at(9))) == "split"
    assert bot.play(turn("6 6", "4", seen_at(-9))) == "split"
    assert bot.play(turn("6 6", "4", seen_at(-9), actions="hit stand")) == "hit"
    assert bot.play(turn("5 3 2", "T", seen_at(9), actions="hit stand")) == "hit"
    assert bot.play(turn("9 3 2", "T", seen_at(9), H17, "hit stand")) == "hit"
    european = Rules.preset("european")
    assert bot.play(turn("6 6", "2", seen_at(9), european, "hit stand")) == "stand"
    assert bot.play(turn("7 4", "A", seen_at(9), european)) == "hit"
    assert bot.play(turn("4 4 4 4", "T", seen_at(9), Rules.preset("charlie"), "hit stand")) == "hit"
    early = Rules(hole_card="none", surrender="early")
    assert bot.play(turn("T 5", "A", seen_at(-3), early)) == "surrender"


@pytest.mark.parametrize("preset", ["charlie", "european", "vegas"])
def test_index_plays_gain_on_the_chart(preset):
    rules = Rules.preset(preset)
    playbook = HiLo().playbook(rules, 5, 500)
    for count in (-4, 4):
        charts = (playbook.chart_at(count), solved_game(rules).chart)
        indexed, plain = (charlie.score_chart(c, rules, shoe_at(count)).ev for c in charts)
        assert indexed > plain


def test_the_true_count_is_exact_and_floored():
    assert HI_LO.after(seen_at(-3, 260), 6) == -3
    assert bets("hi-lo:sit_out_below=-3", [-3, -4]) == [10, 0]
    bot = HiLo()
    assert bot.play(turn("T 6", "T", seen_at(-1, 3), actions="hit stand")) == "hit"
    insures = [bot.insure(turn("T 6", "A", seen_at(*at))) for at in ((3,), (3, 259), (1, 312))]
    assert insures == [True, False, True]


def test_the_count_depends_on_the_seen_cards_alone():
    bot, random = HiLo(spread=12), Random(2)
    for _ in range(60):
        shoe = tuple(Card(rank) for rank in random.choices("A5K29", k=300))
        for seen in (shoe[:200], shoe[:280], shoe[:280], shoe[:100]):
            expected = {2: 40, 3: 70, 4: 90, 5: 120}.get(min(HI_LO.after(seen, 6), 5), 10)
            assert bot.bet(Betting(CLASSIC, seen, 10**7, None, 10, 500, ())) == expected


class Watched(HiLo):
    def __init__(self, **options):
        super().__init__(**options)
        self.bets, self.running = [], []

    def bet(self, betting):
        self.bets.append(super().bet(betting))
        self.running.append(HI_LO.running(betting.seen))
        return self.bets[-1]

    def play(self, turn):
        self.running.append(HI_LO.running(turn.seen))
        return super().play(turn)


def test_the_hole_card_counts_only_once_shown():
    bot = Watched()
    charlie.simulate(bot, 2, shoe="scripted:cards=9 7 8 K 9 7 8 K")
    assert bot.running == [0, 0, -1, -1]


def test_a_bot_keeps_counting_while_it_sits_out():
    bot = Watched(sit_out_below=1)
    charlie.simulate(["dealer", bot], 2, shoe="scripted:cards=" + "6 " * 20)
    assert (bot.bets, bot.running[:2]) == ([0, 5], [0, 6])


@pytest.mark.parametrize(
    ("options", "chips"),
    [
        ("", [10, 10, 30, 50, 60, 80, 80]),
        ("spread=12", [10, 10, 40, 70, 90, 120, 120]),
        ("spread=1", [10] * 7),
        ("spread=100", [10, 10, 260, 500, 500, 500, 500]),
        ("ramp=[2,4,8]", [10, 10, 20, 40, 80, 80, 80]),
        ("ramp={4=8,1=1.5}", [10, 15, 15, 15, 80, 80, 80]),
        ("ramp={-1=0,2=3}", [0, 0, 30, 30, 30, 30, 30]),
        ("sit_out_below=1,spread=1", [0, 10, 10, 10, 10, 10, 10]),
        ("kelly=0.5,bankroll=10000", [10, 10, 24, 44, 64, 84, 163]),
        ("kelly=0.5,bankroll=10000,spread=5", [10, 10, 24, 44, 50, 50, 50]),
    ],
)
def test_bets(options, chips):
    assert bets(f"hi-lo:{options}", [-2, 1, 2, 3, 4, 5, 9]) == chips


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("sprad=3", "did you mean 'spread'"),
        ("spread=0", "spread must be"),
        ("spread=nan", "spread must be"),
        ("spread=1-12", "spread must be"),
        ("ramp=[]", "ramp must be"),
        ("ramp=[1,-2]", "each bet of ramp"),
        ("ramp={x=2}", "each key of ramp"),
        ("ramp=[2],spread=3", "cannot go with"),
        ("kelly=0.5", "needs a bankroll"),
        ("bankroll=100", "needs kelly"),
        ("sit_out_below=0.5", "whole count"),
        ("indices=no", "true or false"),
    ],
)
def test_bad_options_name_the_cause(options, cause):
    with pytest.raises(CharlieError, match=cause):
        REGISTRY.create_bot(f"hi-lo:{options}")


def test_without_indices_it_plays_the_chart():
    playbook = HiLo(indices=False).playbook(CLASSIC, 5, 500)
    assert (playbook.chart_at(9), playbook.insure_at) == (solved_game(CLASSIC).chart, None)


def test_knock_out():
    bot = REGISTRY.create_bot("ko")
    assert bot.playbook(Rules.preset("single-deck"), 5, 500).count.initial == 0
    assert bot.playbook(CLASSIC, 5, 500).count.after(parse_cards("7 8 2 K"), 6) == -19
    assert bets("ko:spread=10", [15, 16, 23, 24, 30]) == [10, 20, 90, 100, 100]
    assert [bot.insure(turn("T 6", "A", seen_at(n))) for n in (21, 22)] == [False, True]
    for cards, upcard, count in (("T 6", "T", 14), ("T 2", "2", 23)):
        asked = [turn(cards, upcard, seen_at(n), actions="hit stand") for n in (count - 1, count)]
        assert [bot.play(each) for each in asked] == ["hit", "stand"]
    assert bot.play(turn("7 4", "A", (), H17)) == "double"


def test_advice_gives_the_count_and_marks_index_plays():
    advise = REGISTRY.create_advisor("hi-lo").advise
    assert advise(turn("T 2", "2", seen_at(6, 208))).reason == (
        "The running count is +6 and the true count +3. "
        "An index play stands on hard 12 against a 2."
    )
    assert "Basic strategy hits" in advise(turn("T 2", "2", ())).reason
    assert advise(turn("T 2", "A", seen_at(3), actions="insure decline")).action == "insure"
    advice = REGISTRY.create_advisor("ko").advise(turn("T 2", "A", (), actions="insure decline"))
    assert advice.action == "decline"
    assert advice.reason.startswith("The running count is -20.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_documented_file(system, encoding):
    path = system(ZEN, encoding)
    assert bets(path, [1, 2, 3, 4, 5]) == [10, 20, 40, 80, 120]
    assert bets(f"{path}:spread=1", [5]) == [10]
    bot = REGISTRY.create_bot(path)
    assert [bot.play(turn("T 2", "4", seen_at(n))) for n in (-1, 0)] == ["hit", "stand"]
    assert [bot.play(turn("T T", "6", seen_at(n))) for n in (3, 4)] == ["stand", "split"]
    assert (
        "index play"
        in REGISTRY.create_advisor(path).advise(turn("T 6", "T", (), S17, "hit stand")).reason
    )


def test_a_file_with_halves_a_running_count_and_its_own_chart(system, tmp_path):
    simple = REGISTRY.create_bot("b9").chart_for(CLASSIC)
    charlie.write_chart(simple, tmp_path / "simple.csv")
    path = system(
        'version = 1\ncount = "running"\ninitial = 4\ninitial_per_deck = -2\nchart = "simple.csv"\n'
        "tags = { 5 = 1.5, 10 = -1, k = -1 }\nraise_from = 0\ntop_at = 1\nspread = 3\n"
        'indices = [{ hand = "pair 8", upcard = 10, play = "split", below = 6 }]'
    )
    playbook = REGISTRY.create_bot(path).playbook(CLASSIC, 5, 500)
    assert playbook.count.after(parse_cards("5 Q"), 6) == -8
    assert (playbook.chart, playbook.chart_at(6).pairs[8][8]) == (simple, "H")
    assert [playbook.bet_at(count, 5) for count in (-1, 0, 1)] == [5, 10, 15]


@pytest.mark.parametrize(
    ("typed", "hand"),
    [("A7", "soft 18"), ("88", "pair 8"), ("T,T", "pair T"), ("hard\u00a016", "hard 16")],
)
def test_an_index_takes_a_hand_as_people_type_it(system, typed, hand):
    one, other = (
        REGISTRY.create_bot(system(ZEN.replace("hard 16", text))).system(CLASSIC).plays
        for text in (typed, hand)
    )
    assert one == other


def test_a_spread_is_placed_by_the_tags(system):
    path = system("version = 1\ntags = { 2=1, 3=1, 4=1, 5=1, 6=1, T=-1, A=-1 }\nspread = 12")
    assert bets(path, range(7)) == bets("hi-lo:spread=12", range(7))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version = 1", "", "version = 1"),
        ("version = 1", "version = 2", "only version 1"),
        ("version = 1", 'version = "1"', "without quotes"),
        ("insure_at", "insure", "did you mean 'insure_at'"),
        ("A = -1", "X = -1", "unknown rank in tags: 'X'"),
        ("A = -1", "A = 0.3", "tag of 'A' must be a whole or half"),
        ("A = -1", "K = -1", "two values"),
        ('"true"', "true", "in quotes"),
        ("hard 16", "hard 26", "index 1: hand must be"),
        ('"stand"', '"split"', "only a pair"),
        ('"double"', '"dubble"', "index 3: unknown play"),
        (", from = 8", "", "index 4: it needs a count"),
        ('12", upcard = "4"', '16", upcard = "K"', "decided twice"),
        ("count =", 'chart = "missing.csv"\ncount =', "missing.csv"),
        ("count =", "count", "not valid TOML.*line 3"),
        pytest.param("count =", "#" * 300_000, "at most 256 KB", id="large"),
    ],
)
def test_a_bad_file_names_the_cause(system, old, new, cause):
    with pytest.raises(CharlieError, match=f"mine.toml.*{cause}"):
        REGISTRY.create_bot(system(ZEN.replace(old, new)))
