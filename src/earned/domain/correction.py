from typing import Literal

from earned.domain.base import Model


class Correction(Model):
    """The user's fix to what was read from their resume."""

    target: str
    """`contact`, or the id of a section, an entry or a passage."""
    field: Literal[
        "name", "email", "phone", "location", "headline",
        "heading", "kind", "add_line", "add_entry",
        "title", "organization", "detail", "dates", "add_bullet",
        "text", "remove",
    ]  # fmt: skip
    value: str = ""
