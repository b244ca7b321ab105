"""What a live table would publish, without a server."""

from random import Random

from charlie import Rules, events
from charlie.blackjack.game.stakes import Stake
from charlie.blackjack.game.view import TableView
from charlie.blackjack.live.commitments import CommittedPack, ShoeCommitments
from charlie_plugins.shoes import StandardShoe

# Seven seats and a cut card near the end make the shoe run dry within rounds.
DEEP = Rules.preset("vegas", decks=1, penetration=0.95)


def published(rounds=14, shoe=None, *, void=False):
    """With `void`, each round in which the shoe runs dry is called off."""
    pack, choices = CommittedPack(shoe or StandardShoe(), DEEP, Random(1)), Random(2)
    commitments = ShoeCommitments(pack)
    heard = [events.Seated(seat, f"p{seat}", "P", False, 10**8) for seat in range(7)]
    for _ in range(rounds):
        heard += commitments.stamp([*filter(None, [pack.shuffle_if_due()]), events.BettingOpened()])
        round_ = pack.new_round([Stake(seat, 5, None, {}) for seat in range(7)])
        told = commitments.stamp(round_.deal())
        while round_.turn:
            assert commitments.close(view_after(heard + told)) == []
            told += commitments.stamp(round_.play(choices.choice(round_.turn.actions)))
        if not round_.voided:
            ran_dry = any(event.type == "shuffled" for event in told)
            told += commitments.stamp(
                round_.void("a fault") if void and ran_dry else round_.settle()
            )
        pack.discard(round_)
        heard += told
    return heard + commitments.stamp(commitments.close(view_after(heard)))


def view_after(heard):
    view = TableView()
    view.apply_all(heard)
    return view
