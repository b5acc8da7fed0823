import re


class EarnedError(Exception):
    """Something a user can cause and fix. The message is one sentence that names the remedy."""


class ModelUnavailableError(EarnedError):
    """A local model could not be had. Callers carry on with rules alone, and say so."""


class StoreUnavailableError(EarnedError):
    """The database is down, locked or damaged."""


class NotFoundError(EarnedError):
    """Nothing of this user's has that id."""


class ConflictError(EarnedError):
    """What the user acted on has moved on since they saw it. Nothing was changed."""


class ForbiddenError(EarnedError):
    """This user may not do that."""


class SignInNeededError(EarnedError):
    """A hosted Earned was sent no session or token that works."""


class OutOfCreditsError(EarnedError):
    """An account cannot pay for a language model. The built-in writer is still free."""


_COMMAND = r"(?:--[a-z][a-z-]*|`earned [^`]*`)"
_TERMINAL_ONLY = re.compile(rf" \({_COMMAND}\)|; [^;`(]{{0,80}}`earned [^`]*`[^;.]{{0,80}}")


def without_commands(message: str) -> str:
    """For someone who is not at a terminal. Messages keep an option in brackets: "(--why)"."""
    return _TERMINAL_ONLY.sub("", message)
