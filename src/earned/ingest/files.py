"""Any supported file as plain text."""

from pathlib import Path

from earned.domain.errors import EarnedError
from earned.domain.limits import MAX_FILE_BYTES, require_text_within_limit


def read_text(path: str | Path, what: str) -> str:
    """The file's text, one paragraph or list item a line. `what` names it in messages."""
    from charset_normalizer import from_bytes

    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise EarnedError(
            f"Cannot open the {what} {path} ({error.strerror}); check the path."
        ) from error
    if len(data) > MAX_FILE_BYTES:
        raise EarnedError(f"The {what} is larger than 10 MB; save a smaller copy.")
    text = "\n".join(str(from_bytes(data).best() or "").splitlines()).strip()
    if not text:
        raise EarnedError(f"The {what} has no text; choose another file.")
    require_text_within_limit(text, what)
    return text
