"""Each seat's view holds its own secrets and nobody else's."""

from charlie.core.events import Left, Seated
from charlie.core.match_view import MatchView
from charlie.core.view import Views
from charlie.games import MatchStarted, held_face_down


def test_the_next_player_in_a_seat_does_not_inherit_its_secrets():
    views = Views(MatchView())
    views.apply([Seated(seat, f"p{seat}", "P", False, 0) for seat in (0, 1)])
    views.apply([MatchStarted(1, [0, 1], [5, 5]), held_face_down(0, "K"), held_face_down(1, "J")])
    held = {seat: [each.cards for each in views.of(seat).seats] for seat in (0, 1, None)}
    assert held == {0: [["K"], [None]], 1: [[None], ["J"]], None: [[None], [None]]}
    views.apply([Left(0, "p0"), Seated(0, "heir", "P", False, 0)])
    assert "'K'" not in repr(views.of(0))
