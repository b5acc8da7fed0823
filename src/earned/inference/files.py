"""Model files, pinned by revision and SHA-256, from the Hub's cache or the user's folder."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from earned import settings
from earned.domain.errors import ModelUnavailableError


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
        from huggingface_hub import hf_hub_download

        try:
            # With a commit as the revision, a cached file is returned without any request.
            return Path(hf_hub_download(self.repository, self.name, revision=self.revision))
        except Exception as error:  # The client raises its own, its transport's and the OS's.
            raise ModelUnavailableError(
                f"{self.repository} could not be downloaded ({type(error).__name__}); run "
                "`earned doctor --download` when you are online."
            ) from error
