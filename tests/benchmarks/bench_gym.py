"""Both forms of the environment beside Gymnasium's Blackjack-v1, hitting to 17."""

import sys
import time

import gymnasium

from tests.benchmarks.harness import Figure, report

NAME = "charlie.gym:Charlie-v0"
TURNS, ROUNDS, TABLES = 10, 5000, 4096


def play_single(env, total_at):
    for _ in range(ROUNDS):
        observation, done = env.reset()[0], False
        while not done:
            observation, _, done, _, _ = env.step(int(observation[total_at] < 17))
    return ROUNDS


def play_vector(env):
    observations, rounds = env.reset()[0], 0
    for _ in range(400):
        observations, _, done, _, _ = env.step(observations[:, 1] < 17)
        rounds += int(done.sum())
    return rounds


def figures():
    players = [
        (play_single, gymnasium.make("Blackjack-v1"), 0),
        (play_single, gymnasium.make(NAME), 1),
        (play_vector, gymnasium.make_vec(NAME, TABLES)),
    ]
    rounds, seconds = [0, 0, 0], [0.0, 0.0, 0.0]
    for turn in range(TURNS + 1):
        for index, (play, *arguments) in enumerate(players):
            start, played = time.process_time(), play(*arguments)
            if turn:  # The first compiles.
                rounds[index] += played
                seconds[index] += time.process_time() - start
    peer, single, vector = (n / s for n, s in zip(rounds, seconds, strict=True))
    yield Figure("Blackjack-v1", peer, "rounds/CPU s")
    yield Figure("Charlie-v0", single, "rounds/CPU s")
    yield Figure(f"Charlie-v0, {TABLES} tables", vector, "rounds/CPU s")
    yield Figure("single over the peer", single / peer, "times", at_least=1)
    yield Figure("vector over the peer", vector / peer, "times", at_least=50)


if __name__ == "__main__":
    sys.exit(report(list(figures())))
