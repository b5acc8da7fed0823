"""The models that the user named, and where each is reached. Naming one is the only consent."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from earned import settings
from earned.domain.errors import EarnedError

OFFERED = (
    "gemini:gemini-3.5-flash-lite,gemini:gemini-3.1-flash-lite,"
    "openrouter:nvidia/nemotron-3-super-120b-a12b:free"
)
ADDRESS = re.compile(r"https?://(?:[^/@\s]*@)?(\[[\da-f:]+\]|[\w.-]+)(?::\d{1,5})?(?:/\S*)?", re.I)
LOOPBACK = re.compile(r"localhost|127(?:\.\d+){3}|\[::1\]", re.IGNORECASE)


class Provider(NamedTuple):
    url_variable: str
    url: str
    key_variables: tuple[str, ...]
    may_be_keyless: bool = False


PROVIDERS = {
    "gemini": Provider(
        "GOOGLE_GEMINI_BASE_URL",
        "https://generativelanguage.googleapis.com",
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
    ),
    "openrouter": Provider(
        "OPENROUTER_BASE_URL", "https://openrouter.ai/api/v1", ("OPENROUTER_API_KEY",)
    ),
    "ollama": Provider("OLLAMA_BASE_URL", "http://localhost:11434/v1", ("OLLAMA_API_KEY",), True),
    "openai": Provider("OPENAI_BASE_URL", "https://api.openai.com/v1", ("OPENAI_API_KEY",), True),
}


@dataclass(frozen=True)
class Tier:
    provider: str
    model: str
    url: str
    host: str
    key: str = field(repr=False)

    @property
    def name(self) -> str:
        return f"{self.provider}:{self.model}"

    @property
    def setting(self) -> str:
        """With its address, so that a local model never turns hosted when a variable is unset."""
        return f"{self.name}={self.url}" if PROVIDERS[self.provider].may_be_keyless else self.name

    @property
    def is_loopback(self) -> bool:
        return bool(LOOPBACK.fullmatch(self.host))

    @property
    def is_hosted(self) -> bool:
        """A local Ollama passes its "cloud" models on to its maker's servers."""
        is_relayed = self.provider == "ollama" and self.model.endswith("cloud")
        return is_relayed or not self.is_loopback or not PROVIDERS[self.provider].may_be_keyless

    @property
    def key_variable(self) -> str:
        return PROVIDERS[self.provider].key_variables[0]

    @property
    def key_problem(self) -> str:
        provider = PROVIDERS[self.provider]
        is_own_server = self.provider == "ollama" or self.url != provider.url
        if not self.key and not (provider.may_be_keyless and is_own_server):
            return f"{self.key_variable} is not set"
        is_sendable = re.fullmatch(r"[!-~]*", self.key)
        return "" if is_sendable else f"{self.key_variable} holds characters that no key has"


def parse_tiers(names: str) -> tuple[Tier, ...]:
    listed = re.sub(r":\s+", ":", names).replace(",", " ").split()
    return tuple(dict.fromkeys(map(_tier, listed)))


def disclosure(tiers: Sequence[Tier]) -> Iterator[str]:
    """What a user must know before these models are used."""
    hosted = [tier for tier in tiers if tier.is_hosted]
    if not hosted:
        return
    yield (
        f"Sent to {' and '.join(dict.fromkeys(tier.provider for tier in hosted))}: your resume's "
        "roles, employers, dates, bullets and skills, your confirmed facts, answers and writing "
        "sample, the posting and your sources. Your name, emails, phones, street addresses and "
        "profile links are replaced first, but a work history can still identify you."
    )
    yield from terms(hosted)


def terms(hosted: Sequence[Tier]) -> Iterator[str]:
    if any(tier.provider == "gemini" for tier in hosted):
        yield (
            "On Gemini's unpaid tier, Google may train on what is sent and people may read it, "
            "and its terms forbid sending personal information; a key with billing avoids that."
        )
    if any(tier.provider == "openrouter" for tier in hosted):
        yield "OpenRouter passes the text to the model's provider, whose own terms then apply."


def _tier(setting: str) -> Tier:
    name, _, given_url = setting.partition("=")
    kind, _, model = name.partition(":")
    provider = PROVIDERS.get(kind.lower())
    if provider is None or not re.fullmatch(r"[\w./:@+~-]+", model):
        raise EarnedError(
            f'"{name}" does not name a language model; write provider:model, '
            f"where the provider is one of {', '.join(PROVIDERS)}."
        )
    url = given_url or os.environ.get(provider.url_variable, "").strip() or provider.url
    if not (address := ADDRESS.fullmatch(url)):
        where = f"What follows {name}=" if given_url else provider.url_variable
        raise EarnedError(f"{where} is not a web address; begin it with http:// or https://.")
    if provider.may_be_keyless and url.rstrip("/").count("/") == 2:
        url = url.rstrip("/") + "/v1"  # Servers print their address without it.
    keys = map(settings.vendor_key, provider.key_variables)
    return Tier(kind.lower(), model, url, address[1], next(filter(None, keys), ""))
