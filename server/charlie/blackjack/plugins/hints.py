"""Explanations of the first mistakes that blackjack bots make."""

import re
from difflib import get_close_matches

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.turn import Betting, Turn
from charlie.core.errors import IllegalAction
from charlie.plugin.hints import Hint

_CARDS_NUMBER = "A card is text such as '7h'. Its number is `card.value`, where an ace is 1."

_OTHER_WORDS = {
    Action.STAND: "stay stick hold pass stop s",
    Action.HIT: "draw twist card take h",
    Action.DOUBLE: "doubledown dd d",
    Action.SPLIT: "p sp",
    Action.SURRENDER: "fold r",
}
_ACTION_OF_WORD = {
    word: action for action, words in _OTHER_WORDS.items() for word in (action, *words.split())
}

# By class: a pattern for the attributes that it lacks, and what to write instead.
_INSTEAD: dict[type, dict[str, str]] = {
    Turn: {
        "dealer|up_?card|showing": "The dealer's card is `turn.upcard`.",
        "total|value|score|sum": "The hand's total is `turn.hand.total`.",
        "^(my_|player_?)?(cards|hand)$|^player$": "The hand is `turn.hand`, with its `cards`.",
        "soft": "Write `turn.hand.soft`.",
        "^can_|legal|options|moves|allowed": "The plays on offer are in `turn.actions`.",
        "count": "The cards shown since the shuffle are in `turn.seen`.",
    },
    Betting: {"bankroll|balance|money|chips": "Write `betting.bankroll_cents`, 100 to a chip."},
    Hand: {"value|score|sum|points": "Write `hand.total`.", "soft": "Write `hand.soft`."},
    Card: {"total|points|number|score": _CARDS_NUMBER, "ace": "An ace has `card.rank == 'A'`."},
}

_TYPE_ERRORS = {
    r"'Hand' (object )?is not (iterable|subscriptable|reversible|a container)": (
        "A hand's cards are in `hand.cards`, as in `for card in turn.hand.cards`."
    ),
    r"(instances of|operand type).*'Hand'": "A hand is not a number. Write `hand.total`.",
    r"(instances of|operand type).*('Card' and 'int'|'int' and 'Card')": _CARDS_NUMBER,
    r"'(int|bool)' object is not callable": (
        "`total`, `soft`, `is_pair` and `value` are attributes, so write them without `()`."
    ),
}


def add_hint(error: Exception) -> None:
    """Put a note on an error that a beginner often meets, which says what to write."""
    if not hasattr(error, "__notes__") and (hint := _hint_for(error)):
        error.add_note(Hint(hint))


def _hint_for(error: Exception) -> str | None:
    if isinstance(error, IllegalAction):
        return _hint_for_answer(str(error))
    if isinstance(error, AttributeError):
        if error.obj is Action:
            action = _action_meant(error.name or "")
            return action and f"Write `Action.{action.name}`."
        patterns = next((v for kind, v in _INSTEAD.items() if isinstance(error.obj, kind)), {})
        return _first_match(patterns, error.name or "")
    if isinstance(error, KeyError) and error.args and isinstance(error.args[0], Card):
        return _CARDS_NUMBER
    if isinstance(error, ValueError) and re.search(r"for int\(\).*: Card\(", str(error)):
        return _CARDS_NUMBER
    return _first_match(_TYPE_ERRORS, str(error)) if isinstance(error, TypeError) else None


def _hint_for_answer(message: str) -> str | None:
    answer = re.match(r"'(.*)' is not on offer", message)
    action = answer and _action_meant(answer[1])
    if not (answer and action) or action == answer[1]:
        return None
    return f'Charlie calls that play "{action}", or `charlie.Action.{action.name}`.'


def _action_meant(word: str) -> Action | None:
    letters = re.sub("[^a-z]", "", word.lower())
    close = get_close_matches(letters, _ACTION_OF_WORD, n=1, cutoff=0.8)
    return _ACTION_OF_WORD[close[0]] if close else None


def _first_match(hints: dict[str, str], text: str) -> str | None:
    return next((hint for pattern, hint in hints.items() if re.search(pattern, text)), None)
