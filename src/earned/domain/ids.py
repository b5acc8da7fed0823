from collections import Counter
from hashlib import sha256

from earned.domain.resume import Passage


class Ids:
    """Ids drawn from content, so that reading a resume twice, or reordered, gives the same ones."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def new(self, prefix: str, *content: str) -> str:
        words = " ".join(content).casefold().split()
        name = f"{prefix}-{sha256(' '.join(words).encode('utf-8', 'replace')).hexdigest()[:8]}"
        self._uses[name] += 1
        return name if self._uses[name] == 1 else f"{name}-{self._uses[name]}"

    def passage(self, owner_id: str, text: str) -> Passage:
        return Passage(id=self.new("line", owner_id, text), text=" ".join(text.split()))
