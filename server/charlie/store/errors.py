"""What can go wrong with the database."""

from charlie.game.errors import CharlieError


class StoreUnavailable(CharlieError):
    """The database cannot be opened, read or written."""

    code = "unavailable"


class NameTaken(CharlieError):
    """Another registered account has the name."""

    code = "name_taken"
