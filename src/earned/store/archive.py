"""All of a user's rows as one JSON document, which any Earned store can take in again."""

from functools import cache
from typing import Annotated, Any

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic_core import from_json
from sqlalchemy import Column, LargeBinary, Table
from sqlalchemy.exc import IntegrityError

from earned.domain.errors import EarnedError
from earned.store.documents import FORMAT, Document, Moment, require_known_format
from earned.store.records import Records
from earned.store.tables import OWNED

MARK = "earned_export"
STRICT = ConfigDict(extra="forbid", ser_json_bytes="base64", val_json_bytes="base64")
PlainText = Annotated[str, Field(pattern=r"^[^\x00]*$")]
DAMAGED = "The export is damaged, so nothing was imported; run `earned data export` again."


def count_rows(records: Records) -> dict[str, int]:
    return {table.name: records.count(table) for table in OWNED}


def export_rows(records: Records) -> bytes:
    rows = {table.name: [dict(row) for row in reversed(records.find(table))] for table in OWNED}
    archive = _archive_model().model_validate({MARK: FORMAT, **rows})
    return archive.model_dump_json(indent=1, round_trip=True).encode()


def import_rows(records: Records, data: bytes) -> dict[str, int]:
    """Adds the rows that are missing and counts them. What is here already is left alone."""
    try:
        mark = from_json(data)[MARK]
    except (ValueError, KeyError, TypeError):
        raise EarnedError(
            "That is not a whole Earned export; give the file that `earned data export` wrote."
        ) from None
    require_known_format(mark, "The export")
    try:
        archive = _archive_model().model_validate_json(data)
        return {
            table.name: sum(
                records.add_once(table, **dict(row)) for row in getattr(archive, table.name)
            )
            for table in OWNED
        }
    except (ValidationError, IntegrityError) as error:
        raise EarnedError(DAMAGED) from error


@cache
def _archive_model() -> type[BaseModel]:
    """Built from the tables, so that a new one cannot be left out."""
    lists: dict[str, Any] = {
        table.name: (list[_row_model(table)], [])  # type: ignore[misc]
        for table in OWNED
    }
    fields: dict[str, Any] = {MARK: int, **lists}
    return create_model("Archive", __config__=STRICT, **fields)


def _row_model(table: Table) -> type[BaseModel]:
    fields = {column.name: _held_by(column) for column in table.c if column.name != "user_id"}
    return create_model(table.name, __config__=STRICT, **fields)


def _held_by(column: Column[Any]) -> Any:
    match column.type:
        case Document():
            return column.type.holds
        case Moment():
            return AwareDatetime
        case LargeBinary():
            return bytes
    return column.info.get("holds", PlainText)
