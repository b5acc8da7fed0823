"""Model files, pinned by revision and SHA-256, from the Hub's cache or the user's folder."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from earned import settings
from earned.domain.errors import ModelUnavailableError

REACH_SECONDS = 30


@dataclass(frozen=True)
class ModelFile:
    repository: str
    revision: str
    name: str
    sha256: str

    def fetch(self) -> Path:
        """The checked file, downloaded first if it has to be."""
        folder = settings.model_folder()
        path = folder / self.repository / self.name if folder else self._from_hub()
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

    def _from_hub(self) -> Path:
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
            return Path(hub.hf_hub_download(**where))
        except Exception as error:  # The client raises its own, its transport's and the OS's.
            raise ModelUnavailableError(
                f"{self.repository} could not be downloaded ({type(error).__name__}); run "
                "`earned doctor --download` when you are online."
            ) from error
