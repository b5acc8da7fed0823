"""Settings, read from `EARNED_*` variables each time they are asked for."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The folder that holds all state. It may not exist yet."""
    return Path(os.environ.get("EARNED_HOME") or user_data_path("earned")).expanduser()


def private_home() -> Path:
    """The home folder, created readable by its owner alone."""
    folder = home()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def model_folder() -> Path | None:
    """A folder of model files to use instead of the Hugging Face Hub."""
    folder = os.environ.get("EARNED_MODEL_DIR")
    return Path(folder).expanduser() if folder else None


def database_url() -> str:
    """Where the store is: a SQLite file in the home folder unless `EARNED_DATABASE_URL` is set."""
    return os.environ.get("EARNED_DATABASE_URL", "").strip() or f"sqlite:///{default_database()}"


def default_database() -> Path:
    return home() / "earned.db"
