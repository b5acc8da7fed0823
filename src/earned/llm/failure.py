class ModelFailureError(Exception):
    """One request gave nothing usable. Its message is ours: a server's may echo text or a key."""

    def __init__(self, reason: str, *, retry: bool = True, delay: float | None = None) -> None:
        super().__init__(reason)
        self.retry = retry
        self.delay = delay
        """How long the server asked us to wait."""
