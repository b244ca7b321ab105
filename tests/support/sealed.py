"""What a live table would publish, without a server."""

from random import Random

from charlie import Rules, events
from charlie.game.stakes import Stake
from charlie.game.view import TableView
from charlie.house.notary import Notary, SealedPack
from charlie_plugins.shoes import StandardShoe

# Seven seats and a cut card near the end make the shoe run dry within rounds.
DEEP = Rules.preset("vegas", decks=1, penetration=0.95)


def published(rounds=14, shoe=None, *, void=False):
    """With `void`, each round in which the shoe runs dry is called off."""
    pack, choices = SealedPack(shoe or StandardShoe(), DEEP, Random(1)), Random(2)
    notary = Notary(pack)
    heard = [events.Seated(seat, f"p{seat}", "P", False, 10**8) for seat in range(7)]
    for _ in range(rounds):
        heard += notary.stamp([*filter(None, [pack.shuffle_if_due()]), events.BettingOpened()])
        round_ = pack.new_round([Stake(seat, 5, None, {}) for seat in range(7)])
        told = notary.stamp(round_.deal())
        while round_.turn:
            assert notary.close(view_after(heard + told)) == []
            told += notary.stamp(round_.play(choices.choice(round_.turn.actions)))
        if not round_.voided:
            ran_dry = any(event.type == "shuffled" for event in told)
            told += notary.stamp(round_.void("a fault") if void and ran_dry else round_.settle())
        pack.discard(round_)
        heard += told
    return heard + notary.stamp(notary.close(view_after(heard)))


def view_after(heard):
    view = TableView()
    view.apply_all(heard)
    return view
