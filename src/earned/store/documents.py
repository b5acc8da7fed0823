"""Column types: domain objects as versioned JSON, and times that are always UTC."""

from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json
from sqlalchemy import DateTime, Dialect, Text, TypeDecorator

from earned.domain.errors import EarnedError

FORMAT = 1
"""A new field with a default needs nothing. To rename or drop one, raise this and convert here."""


def require_known_format(number: object, what: str) -> None:
    if number != FORMAT:
        raise EarnedError(f"{what} was written by a newer Earned; upgrade Earned to read it.")


class Document(TypeDecorator[Any]):
    """Stored as text, `{"format": 1, "data": ...}`, since JSONB cannot hold every string."""

    impl = Text
    cache_ok = True

    def __init__(self, holds: Any) -> None:
        super().__init__()
        self.holds = holds

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.holds)

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        if value is None:
            return None
        data = self.adapter.dump_python(value, mode="json", round_trip=True)
        return to_json({"format": FORMAT, "data": data}).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        if value is None:
            return None
        stored = from_json(value)
        require_known_format(stored["format"], "Your saved data")
        try:
            return self.adapter.validate_python(stored["data"])
        except ValidationError as error:
            raise EarnedError(
                "Your saved data holds something this Earned cannot read; upgrade Earned."
            ) from error


class Moment(TypeDecorator[datetime]):
    """SQLite keeps no time zone, so neither database is given one."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)
