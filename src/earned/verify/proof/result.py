from dataclasses import dataclass

from earned.domain.fact import Fact


@dataclass(frozen=True)
class Proof:
    facts: tuple[Fact, ...]
    """Empty for a sentence that claims nothing."""
    is_final: bool = True
    """Certain. Otherwise the model, if there is one, has the last word."""
