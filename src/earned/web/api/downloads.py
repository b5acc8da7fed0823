"""Files as replies."""

from typing import Any
from urllib.parse import quote

from fastapi import Response

from earned.domain.history import BYTES, File, media_type


def described(kind: str = BYTES) -> dict[str, Any]:
    """A route's arguments, for OpenAPI."""
    content = {kind: {"schema": {"type": "string", "format": "binary"}}}
    return {"response_class": Response, "responses": {200: {"content": content}}}


def attachment(file: File) -> Response:
    """Never shown in place."""
    plain = quote(file.name.encode("ascii", "ignore"), " ")
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(file.name)}"
    return Response(
        file.data, headers={"Content-Disposition": disposition}, media_type=media_type(file.name)
    )
