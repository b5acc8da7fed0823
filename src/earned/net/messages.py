"""What the fetcher is asked, what it answers, and how it fails."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from earned.domain.errors import EarnedError

Shape = TypeVar("Shape")


class FetchError(EarnedError):
    """Its message is the cause alone, as a clause: the caller knows the remedy."""

    @classmethod
    def of(cls, error: EarnedError) -> "FetchError":
        cause = str(error).partition(";")[0]
        return cls(cause[0].lower() + cause[1:])


class RefusedAddressError(FetchError):
    """No request was sent, and no other service should be asked to send one."""


@dataclass(frozen=True)
class Request:
    url: str
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    """Never follow a redirect to another origin, since they may hold a key."""
    json: Mapping[str, object] | None = None
    """Makes it a POST."""
    is_configured: bool = False
    """The address comes from the operator's own setting, so it may be a private one."""


@dataclass(frozen=True)
class Reply:
    url: str
    """After redirects."""
    status: int
    headers: Mapping[str, str]
    """With names in lower case."""
    data: bytes

    @property
    def problem(self) -> object:
        """What a failure's body says, if it is JSON."""
        try:
            return None if self.status == 200 else json.loads(self.data)
        except (ValueError, RecursionError):
            return None

    def json(self, shape: type[Shape]) -> Shape:
        if self.status != 200:
            raise FetchError(f"it answered with error {self.status}")
        try:
            return TypeAdapter(shape).validate_json(self.data)
        except ValidationError as error:
            raise FetchError("its reply was not in the expected form") from error
