"""Files as replies."""

from typing import Any
from urllib.parse import quote

from fastapi import Response

from earned.domain.history import File

MEDIA_TYPES = {
    "pdf": "application/pdf",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "txt": "text/plain; charset=utf-8",
    "json": "application/json",
}
BYTES = "application/octet-stream"


def described(media_type: str) -> dict[str, Any]:
    """A route's arguments, for OpenAPI."""
    content = {media_type: {"schema": {"type": "string", "format": "binary"}}}
    return {"response_class": Response, "responses": {200: {"content": content}}}


def attachment(file: File) -> Response:
    """Never shown in place, and HTML is not called so: an upload must not run as our page."""
    media_type = MEDIA_TYPES.get(file.name.rpartition(".")[2].lower(), BYTES)
    plain = quote(file.name.encode("ascii", "ignore"), " ")
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(file.name)}"
    return Response(file.data, headers={"Content-Disposition": disposition}, media_type=media_type)
