"""Model files, pinned by revision and SHA-256, from the Hub's cache or the user's folder."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from typing import Any

from earned import settings
from earned.domain.errors import ModelUnavailableError

REACH_SECONDS = 30
PERCENT_STEP = 5


@dataclass(frozen=True)
class ModelFile:
    repository: str
    revision: str
    name: str
    sha256: str

    def fetch(self, progress: Callable[[int], None] | None = None) -> Path:
        """The checked file, downloaded first if it has to be. `progress` hears the percentage."""
        folder = settings.model_folder()
        path = folder / self.repository / self.name if folder else self._from_hub(progress)
        try:
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise ModelUnavailableError(
                f"{path} cannot be read; put the model there or unset EARNED_MODEL_DIR."
            ) from error
        if digest != self.sha256:
            raise ModelUnavailableError(
                f"{path} is not the expected file (its SHA-256 differs); delete it and run "
                "`earned doctor --download`."
            )
        return path

    def _from_hub(self, progress: Callable[[int], None] | None) -> Path:
        import huggingface_hub as hub

        where: dict[str, Any] = {
            "repo_id": self.repository,
            "filename": self.name,
            "revision": self.revision,
        }
        try:
            if not isinstance(hub.try_to_load_from_cache(**where), str):
                # One quick question first: offline, a download retries for half a minute.
                hub.get_hf_file_metadata(hub.hf_hub_url(**where), timeout=REACH_SECONDS)
            # With a commit as the revision, a cached file is returned without any request.
            return Path(hub.hf_hub_download(**where, tqdm_class=progress and _bar(progress)))
        except Exception as error:  # The client raises its own, its transport's and the OS's.
            raise ModelUnavailableError(
                f"{self.repository} could not be downloaded ({type(error).__name__}); run "
                "`earned doctor --download` when you are online."
            ) from error


def _bar(progress: Callable[[int], None]) -> Any:
    """The Hub's client reports only to progress bars, and may keep two for one file."""
    from huggingface_hub.utils.tqdm import tqdm

    told = 0

    class Unseen(tqdm):
        def __init__(self, **options: Any) -> None:
            options |= {"disable": False, "file": StringIO()}
            super().__init__(**options)  # type: ignore[no-untyped-call]

        def update(self, n: float = 1) -> None:
            nonlocal told
            self.n += n
            percent = int(100 * self.n / self.total) if self.total else 0
            if percent >= told + PERCENT_STEP:
                told = percent
                progress(percent)

    return Unseen
