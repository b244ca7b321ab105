"""The bundled game."""

from charlie import hookimpl


@hookimpl
def charlie_games() -> dict[str, str]:
    # It is named by text, so that commands which run no table do not pay to import it.
    return {"blackjack": "charlie.blackjack.live.game:Blackjack"}
