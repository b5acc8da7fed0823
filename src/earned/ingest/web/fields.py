"""Reading JSON whose shape nobody promises."""

from earned.ingest.document import clean


def at(value: object, *path: str) -> object:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_at(value: object, *path: str) -> str:
    found = at(value, *path)
    return clean(found).strip() if isinstance(found, str) else ""


def list_at(value: object, *path: str) -> list[object]:
    """A lone value counts as a list of one."""
    found = at(value, *path)
    return found if isinstance(found, list) else [] if found is None else [found]
