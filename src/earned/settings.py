"""Settings, read from `EARNED_*` variables each time they are asked for."""

import hmac
import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from platformdirs import user_data_path

from earned.domain.errors import EarnedError

GOOGLE = "https://accounts.google.com"
THIS_MACHINE = ("127.0.0.1", "localhost", "::1")
"""The addresses that a server may listen on without a sign-in or a token."""


def read_variable(variable: str) -> str:
    return os.environ.get(variable, "").strip()


def home() -> Path:
    """The folder that holds all state. It may not exist yet."""
    return Path(os.environ.get("EARNED_HOME") or user_data_path("earned")).expanduser()


def model_folder() -> Path | None:
    """A folder of model files to use instead of the Hugging Face Hub."""
    folder = os.environ.get("EARNED_MODEL_DIR")
    return Path(folder).expanduser() if folder else None


def database_url() -> str:
    """Where the store is: a SQLite file in the home folder unless `EARNED_DATABASE_URL` is set."""
    return read_variable("EARNED_DATABASE_URL") or f"sqlite:///{home() / 'earned.db'}"


def sqlite_file(url: str) -> Path | None:
    """Not parsed as a URL, since a folder's name may hold "?" or "%"."""
    path = url.removeprefix("sqlite:///")
    return None if path == url else Path(path).expanduser()


def user_folder(user: str) -> Path:
    """Where a user's caches and checkpoints go, since deleting their data removes it."""
    return home() / "users" / sha256(user.encode()).hexdigest()[:16]


def chosen_models_file() -> Path:
    return home() / "models.txt"


def keys_file() -> Path:
    return home() / "keys.json"


def saved_keys() -> dict[str, str]:
    """Those typed into the web app. A hosted server has only its operator's environment."""
    with suppress(OSError, ValueError, TypeError):
        return {} if is_hosted() else dict(json.loads(keys_file().read_bytes()))
    return {}


def vendor_key(variable: str) -> str:
    return saved_keys().get(variable) or read_variable(variable)


def language_models() -> str:
    """The cascade, as `provider:model,...`. `EARNED_MODELS`, even empty, outranks the set-up."""
    if "EARNED_MODELS" in os.environ:
        return os.environ["EARNED_MODELS"]
    file = chosen_models_file()
    return file.read_text("utf-8-sig", "replace") if os.path.isfile(file) else ""  # noqa: PTH113


def model_deadline() -> float:
    """Seconds for one request, over every model and retry."""
    typed = read_variable("EARNED_MODEL_DEADLINE") or "180"
    if not typed.replace(".", "", 1).isdecimal() or not float(typed):
        raise EarnedError(f'EARNED_MODEL_DEADLINE is "{typed}"; give seconds, such as 180.')
    return float(typed)


def private_hosts() -> frozenset[str]:
    """Hosts, each with or without a port, that may be fetched though they are not public."""
    return frozenset(os.environ.get("EARNED_PRIVATE_HOSTS", "").lower().replace(",", " ").split())


def service_url(name: str) -> str:
    """Another address for an outside service, such as `EARNED_TAVILY_URL`, or ""."""
    variable = f"EARNED_{name.upper().replace(' ', '')}_URL"
    return read_variable(variable).rstrip("/")


def trace_collectors() -> tuple[str, ...]:
    """Naming one is the only consent to send it traces: its key alone is not."""
    names = os.environ.get("EARNED_TRACING", "").lower().replace(",", " ").split()
    return tuple(dict.fromkeys(names))


def is_text_recorded() -> bool:
    """Whether traces and logs may hold what is sent to models, and the messages of errors."""
    return read_variable("EARNED_TELEMETRY_TEXT").lower() in ("1", "true", "yes")


def log_level() -> str:
    level = read_variable("EARNED_LOG_LEVEL").upper()
    if level not in ("", "INFO", "WARNING", "ERROR"):
        raise EarnedError(f'EARNED_LOG_LEVEL is "{level}"; give info, warning or error.')
    return level


def is_hosted() -> bool:
    """Whether sign-in is set up. Everyone then needs an account, and there is no local user."""
    return bool(read_variable("EARNED_OIDC_CLIENT_ID"))


def public_url() -> str:
    """Where a hosted Earned's users find it, or ""."""
    return service_url("public").lower()


def redis_url() -> str:
    return service_url("redis")


def issuer() -> str:
    return read_variable("EARNED_OIDC_ISSUER") or GOOGLE


def shared_secret(purpose: str) -> bytes:
    """A key that every replica has, drawn from the one secret that they must share anyway."""
    secret = read_variable("EARNED_OIDC_CLIENT_SECRET")
    if not secret:
        raise EarnedError("Sign-in needs EARNED_OIDC_CLIENT_SECRET; copy it from your provider.")
    return hmac.digest(secret.encode(), purpose.encode(), "sha256")


def email_list(variable: str) -> frozenset[str]:
    return frozenset(read_variable(variable).lower().replace(",", " ").split())


def whole_number(variable: str, default: int, least: int = 0) -> int:
    typed = read_variable(variable) or str(default)
    if not typed.isdecimal() or not least <= int(typed) <= 1_000_000:
        raise EarnedError(f'{variable} is "{typed}"; give a whole number, such as {default}.')
    return int(typed)


def uses_queue() -> bool:
    """Whether background steps are left to `earned worker`."""
    typed = read_variable("EARNED_QUEUE").lower()
    if typed not in ("", "postgresql"):
        raise EarnedError(f'EARNED_QUEUE is "{typed}"; set it to postgresql, or leave it unset.')
    return bool(typed)


def trusted_proxies() -> list[str]:
    """Addresses or networks whose X-Forwarded-For and X-Forwarded-Proto are believed."""
    return read_variable("EARNED_TRUSTED_PROXIES").replace(",", " ").split()


def rate_limit() -> str:
    """For each address."""
    return read_variable("EARNED_RATE_LIMIT") or "1200/minute"
