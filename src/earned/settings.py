"""Settings, read from `EARNED_*` variables each time they are asked for."""

import os
from hashlib import sha256
from pathlib import Path

from platformdirs import user_data_path

from earned.domain.errors import EarnedError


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


def chosen_models_file() -> Path:
    return home() / "models.txt"


def language_models() -> str:
    """The cascade, as `provider:model,...`. `EARNED_MODELS`, even empty, outranks the set-up."""
    if "EARNED_MODELS" in os.environ:
        return os.environ["EARNED_MODELS"]
    file = chosen_models_file()
    return file.read_text("utf-8-sig", "replace") if os.path.isfile(file) else ""  # noqa: PTH113


def model_deadline() -> float:
    """Seconds for one request, over every model and retry."""
    typed = os.environ.get("EARNED_MODEL_DEADLINE", "").strip() or "180"
    if not typed.replace(".", "", 1).isdecimal() or not float(typed):
        raise EarnedError(f'EARNED_MODEL_DEADLINE is "{typed}"; give seconds, such as 180.')
    return float(typed)


def private_hosts() -> frozenset[str]:
    """Hosts, each with or without a port, that may be fetched though they are not public."""
    return frozenset(os.environ.get("EARNED_PRIVATE_HOSTS", "").lower().replace(",", " ").split())


def service_url(name: str) -> str:
    """Another address for an outside service, such as `EARNED_TAVILY_URL`, or ""."""
    variable = f"EARNED_{name.upper().replace(' ', '')}_URL"
    return os.environ.get(variable, "").strip().rstrip("/")


def service_key(variable: str) -> str:
    return os.environ.get(variable, "").strip()
