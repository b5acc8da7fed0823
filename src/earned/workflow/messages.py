"""Errors and notices for someone who is not at the server's terminal."""

from earned import settings
from earned.domain.errors import EarnedError, StoreUnavailableError, without_commands


def shown_error(error: EarnedError) -> str:
    if isinstance(error, StoreUnavailableError) and settings.is_hosted():
        return "Earned's database is not answering; try again shortly."  # Its cause names the host.
    return without_commands(str(error))


def shown_notices(*notices: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(without_commands, filter(None, notices))))
