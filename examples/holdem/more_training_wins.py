"""Seat players that trained for different times at one table, and plot their bankrolls.

Run it as `python more_training_wins.py [HANDS]`, where HANDS is the longest training.
"""

import sys

from matplotlib.figure import Figure
from sklearn.ensemble import GradientBoostingRegressor

from charlie_holdem import StrongLearner, run

most = int(sys.argv[1]) if sys.argv[1:] else 20_000
lessons = [0, most // 100, most // 10, most]
players = [
    StrongLearner(
        GradientBoostingRegressor(max_features=0.3, min_samples_leaf=5, random_state=1),
        name=f"trained on {hands:,} hands",
        exploration=0.1,
    )
    for hands in lessons
]

# They learn from each other, and one by one they stop.
played = 0
for player, hands in zip(players, lessons, strict=True):
    if more := hands - played:
        run(players, more, first_fit=more // 3, fit_every=more // 3, cash_out_every=1, seed=hands)
    player.stop_training()
    played = hands

for player in players:
    player.bankroll = player.first_bankroll
bankrolls = run(players, most // 2, cash_out_every=1, seed=1)
print(bankrolls.iloc[-1].rename("Final bankroll").to_string(float_format="{:,.0f}".format))

figure = Figure(figsize=(8, 4.5), layout="constrained")
axes = bankrolls.plot(ax=figure.subplots(), title="More training wins", grid=True)
axes.set(xlabel="Hands", ylabel="Bankroll in chips")
axes.yaxis.set_major_formatter("{x:,.0f}")
figure.savefig("bankrolls.png")
print("Wrote bankrolls.png.")
