"""A table drawn as text. Nothing here is markup, so names stay text."""

from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.view import HandView, SeatView, TableView
from charlie.blackjack.protocol.messages import TableInfo
from charlie.core.money import format_chips
from charlie.protocol.messages import Advice

_SUITS = dict(zip("shdc", "♠♥♦♣", strict=True))


def plain(text: str, style: str = "") -> Text:
    return Text("".join(c if c.isprintable() else "?" for c in text), style)


def welcome(info: TableInfo) -> Text:
    lines = [
        plain(f"{info.name}: bets of {info.min_bet:,} to {info.max_bet:,} chips", "bold"),
        Text("Type a bet and Enter. Enter alone bets the same again, 0 sits out, q quits.", "dim"),
    ]
    if info.boxes > 1:
        example = " / ".join([str(info.min_bet)] * 2)
        lines.append(Text(f"Up to {info.boxes} boxes: type {example}", "dim"))
    for side_bet in info.side_bets:
        example = f"{info.min_bet} {side_bet.name}=1"
        lines.append(plain(f"Side bet {side_bet.label}: type {example}", "dim"))
    return Text("\n").join(lines)


def felt(view: TableView, my_seat: int | None) -> Panel:
    grid = Table.grid(padding=(0, 2))
    if view.dealer:
        grid.add_row("", "Dealer", "", _cards(view.dealer), _total(view.dealer))
    for seat in view.seats:
        name = plain(seat.name, "bold cyan" if view.owner_of(seat.seat) == my_seat else "")
        for hand in seat.hands:
            marker = "▶" if view.turn and view.turn.hand_id == hand.hand_id else ""
            result = Text.assemble(f"{hand.outcome or ''} ", _net(hand.net_cents))
            stake = Text(format_chips(hand.stake_cents), "yellow")
            grid.add_row(marker, name, stake, _cards(hand), _total(hand), result)
            name = Text()
        for label, net_cents in _extras(seat):
            grid.add_row("", "", "", plain(label, "dim"), "", _net(net_cents))
    return Panel(grid, title=f"Round {view.round}", border_style="green", expand=False)


def advice(given: Advice | None) -> Text:
    if given is None or given.action is None:
        return Text("There is no advice.", "dim")
    lines = [plain(f"Advice: {given.action}. {given.reason or ''}", "bold magenta")]
    for action, value in sorted((given.evs or {}).items(), key=lambda price: -price[1]):
        lines.append(Text(f"  {action:<10}{value:+.3f} of the bet"))
    return Text("\n").join(lines)


def _extras(seat: SeatView) -> list[tuple[str, int | None]]:
    extras = [(side.line or name, side.net_cents) for name, side in seat.side_bets.items()]
    return extras + ([("insurance", seat.insurance_net_cents)] if seat.insurance_cents else [])


def _cards(hand: HandView) -> Text:
    return Text(" ").join(map(_card, hand.cards))


def _card(card: Card | None) -> Text:
    if card is None:
        return Text(" ?? ", "white on blue")
    face = f" {card.rank.replace('T', '10')}{_SUITS[card.suit]} "
    return Text(face, f"{'red3' if card.is_red else 'grey0'} on bright_white")


def _total(hand: HandView) -> str:
    shown = hand.face_up()
    return f"soft {shown.total}" if shown.soft and shown.total < 21 else str(shown.total)


def _net(cents: int | None) -> Text:
    if cents is None:
        return Text()
    return Text(format_chips(cents, signed=True), "green" if cents > 0 else "red" if cents else "")
