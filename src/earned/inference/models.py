"""The local models, each loaded on first use. One that cannot be had is None, with a notice."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from earned.domain.errors import ModelUnavailableError

if TYPE_CHECKING:
    from earned.inference.embeddings import Embedder
    from earned.inference.entailment import Entailment

T = TypeVar("T")


class LocalModels:
    def __init__(self, notify: Callable[[str], None] = lambda message: None) -> None:
        self._notify = notify
        self.problem = ""

    @cached_property
    def embedder(self) -> "Embedder | None":
        from earned.inference.embeddings import Embedder

        return self._load(Embedder)

    @cached_property
    def entailment(self) -> "Entailment | None":
        """It was tuned on the embedder's choice of evidence, so it needs the embedder."""
        from earned.inference.entailment import Entailment

        return self._load(lambda: Entailment(self._notify)) if self.embedder else None

    @property
    def notices(self) -> tuple[str, ...]:
        if not self.problem:
            return ()
        return (f"Running on rules alone, which pass only close restatements: {self.problem}",)

    def _load(self, make: Callable[[], T]) -> T | None:
        try:
            return make()
        except ModelUnavailableError as error:
            self.problem = str(error)
            return None
