"""The house's refusals."""

from charlie.core.errors import CharlieError
from charlie.protocol.messages import Error


class Refused(Exception):
    """A well-formed request that cannot be granted now. `table_id` says where to go instead."""

    def __init__(self, code: str, message: str, table_id: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.table_id = table_id


REFUSALS = (CharlieError, Refused)


def error_message(refusal: CharlieError | Refused) -> Error:
    table_id = refusal.table_id if isinstance(refusal, Refused) else None
    return Error(refusal.code, str(refusal), table_id)
