"""Settings, read from `EARNED_*` variables each time they are asked for."""

import os
from hashlib import sha256
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The folder that holds all state. It may not exist yet."""
    return Path(os.environ.get("EARNED_HOME") or user_data_path("earned")).expanduser()


def model_folder() -> Path | None:
    """A folder of model files to use instead of the Hugging Face Hub."""
    folder = os.environ.get("EARNED_MODEL_DIR")
    return Path(folder).expanduser() if folder else None


def database_url() -> str:
    """Where the store is: a SQLite file in the home folder unless `EARNED_DATABASE_URL` is set."""
    return os.environ.get("EARNED_DATABASE_URL", "").strip() or f"sqlite:///{home() / 'earned.db'}"


def sqlite_file(url: str) -> Path | None:
    """Not parsed as a URL, since a folder's name may hold "?" or "%"."""
    path = url.removeprefix("sqlite:///")
    return None if path == url else Path(path).expanduser()


def user_folder(user: str) -> Path:
    """Where a user's caches and checkpoints go, since deleting their data removes it."""
    return home() / "users" / sha256(user.encode()).hexdigest()[:16]
