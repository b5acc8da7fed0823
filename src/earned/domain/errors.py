class EarnedError(Exception):
    """Something a user can cause and fix. The message is one sentence that names the remedy."""


class ModelUnavailableError(EarnedError):
    """A local model could not be had. Callers carry on with rules alone, and say so."""
