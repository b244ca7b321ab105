"""What can go wrong between a client and a house."""

from charlie.core.errors import CharlieError

TRY_AGAIN = ("rate_limited", "unavailable")


class ClientError(CharlieError):
    """Any failure of the client."""

    code = "client_error"


class Unreachable(ClientError):
    """No house answers at the address."""

    code = "unreachable"


class Refused(ClientError):
    """The house said no. `code` is the protocol's; `table_id` is a table to go to instead."""

    def __init__(self, code: str, message: str, table_id: str | None = None) -> None:
        super().__init__(message)
        self.code = code  # type: ignore[misc]
        self.table_id = table_id


class BadToken(Refused):
    """The house does not know the token."""


class BetRefused(Refused):
    """The bet is outside the limits or the bankroll, or betting is closed."""


class PlayRefused(Refused):
    """The play is not on offer."""


class TurnOver(PlayRefused):
    """The decision is over, or is another seat's."""


class SeatRefused(Refused):
    """There is no seat for this account here."""


class Superseded(Refused):
    """A newer connection acts for this account."""


_BY_CODE: dict[str, type[Refused]] = {
    "bad_token": BadToken,
    "bad_bet": BetRefused,
    "insufficient_funds": BetRefused,
    "illegal_action": PlayRefused,
    "stale_turn": TurnOver,
    "not_your_turn": TurnOver,
    "table_full": SeatRefused,
    "already_seated": SeatRefused,
    "not_seated": SeatRefused,
    "superseded": Superseded,
}


def refusal(code: str, message: str, table_id: str | None = None) -> Refused:
    return _BY_CODE.get(code, Refused)(code, message, table_id)
