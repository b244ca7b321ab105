"""The shipped networks, and the search of `expert`."""

import json
import subprocess
import sys
from random import Random

import numpy as np
import pytest

from charlie_briscola import DECK, Card, Turn
from charlie_briscola.learning import batch, guessing
from charlie_briscola.learning.files import load_network
from charlie_briscola.learning.players import NetworkPlayer, play_out
from charlie_briscola.learning.positions import positions_of
from charlie_briscola.learning.run import shares
from charlie_briscola.trained import DATA, Expert, Gru, Mlp
from tests.briscola.learning.plain_games import plain_game, random_game


def network(name):
    return load_network(DATA / f"{name}.safetensors")


@pytest.mark.parametrize(("name", "least"), [("gru", (0.91, 0.80)), ("mlp", (0.93, 0.84))])
def test_a_shipped_network_is_small_and_wins_its_share(name, least):
    assert (DATA / f"{name}.safetensors").stat().st_size < 2e6
    assert (network(name).training.kind, network(name).training.seed) == (name, 1)
    for bot, share in zip(("random", "greedy"), least, strict=True):
        assert shares(network(name), bot, 10_000, np.random.default_rng(0))[0] >= share


@pytest.mark.parametrize(("name", "bot"), [("gru", Gru()), ("mlp", Mlp())])
def test_a_bot_plays_as_its_network_does_in_a_batch(name, bot):
    decks = batch.shuffled_decks(20, np.random.default_rng(1))
    games = batch.deal(decks)
    play_out(games, [NetworkPlayer(network(name), 40)], np.zeros((20, 2), np.int64))
    plain = [plain_game([DECK[n] for n in deck], lambda _, turn: bot.play(turn)) for deck in decks]
    assert [points for _, points in plain] == games["points"].tolist()


def test_the_bots_play_without_jax():
    program = (
        "import sys; sys.modules.update(jax=None, optax=None);"
        "from charlie.cli.main import main; main()"
    )
    words = ["arena", "--game=briscola", "--rounds=2", "--workers=1", "--seed=1", "--json"]
    words += ["--bot=mlp", "--bot=gru", "--bot=expert"]
    done = subprocess.run([sys.executable, "-c", program, *words], capture_output=True, check=True)
    standings = json.loads(done.stdout)["standings"]
    assert [(each["status"], each["faults"]) for each in standings] == [("ranked", 0)] * 3


def best_result(hands, points, mover, led, trumps):
    """Seat 0's result under best play, by plain recursion: 1, 0 or -1."""
    if not hands[mover]:
        return np.sign(points - 60)
    results = (result_of(card, hands, points, mover, led, trumps) for card in hands[mover])
    return min(results) if mover else max(results)


def result_of(card, hands, points, mover, led, trumps):
    hands = [[each for each in hand if each != card] for hand in hands]
    if led is None:
        return best_result(hands, points, 1 - mover, card, trumps)
    winner = mover if card.beats(led, trumps) else 1 - mover
    points += 0 if winner else card.points + led.points
    return best_result(hands, points, winner, None, trumps)


def test_the_expert_is_exact_once_the_stock_is_gone():
    expert, mattered = Expert(), 0
    for seed in range(150):
        for _, turn, _ in random_game(seed)[1][34:]:
            others = [card for card in DECK if card not in {*turn.hand, *turn.played, turn.led}]
            state = ([turn.hand, others], turn.points[0], 0, turn.led, turn.trump.suit)
            results = {card: result_of(card, *state) for card in turn.hand}
            mattered += len(set(results.values())) > 1
            assert results[expert.play(turn)] == max(results.values())
    assert mattered > 30


def guessed(turn):
    player, random = NetworkPlayer(network("expert"), 0), np.random.default_rng(0)
    return guessing.guesses(player, positions_of(turn), 400, 200, random)


def test_every_guess_is_a_whole_deck_that_fits_the_turn():
    for _, turn, _ in random_game(7)[1][:34]:
        for game in guessed(turn)[::20]:
            cards = [*game["hands"].ravel(), *game["stock"][34 - turn.cards_left :], game["led"]]
            cards += list(np.flatnonzero(game["played"]))
            assert sorted(card for card in cards if card != batch.NO_CARD) == list(range(40))
            assert game["stock"][-1] == game["turned"]


def test_one_who_lets_an_ace_go_is_thought_to_lack_trumps():
    def trumps_guessed(led):
        hand, played = (tuple(map(Card.parse, t.split())) for t in ("4b 5c 6d", f"{led} 2d"))
        points = (played[0].points, 0)
        turn = Turn(hand, Card.parse("7s"), None, played, (True,), points, 32, Random(0))
        return (guessed(turn)["hands"][:, 1] >= batch.FIRST_TRUMP).sum(axis=1).mean()

    assert trumps_guessed("Ab") < 0.6 * trumps_guessed("2b")


def test_the_expert_repeats_by_seed():
    cards, expert = random_game(3)[0], Expert()
    games = [plain_game(cards, lambda _, turn: expert.play(turn))[0] for _ in range(2)]
    assert [card for *_, card in games[0]] == [card for *_, card in games[1]]
