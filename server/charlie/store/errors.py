"""What can go wrong with the database."""

from charlie.core.errors import CharlieError


class StoreUnavailable(CharlieError):
    """The database cannot be opened, read or written."""

    code = "unavailable"


class LeaseLost(StoreUnavailable):
    """This node no longer owns the table."""

    def __init__(self) -> None:
        super().__init__("the table is moving to another node; try again shortly")


class NameTaken(CharlieError):
    """Another registered account has the name."""

    code = "name_taken"
