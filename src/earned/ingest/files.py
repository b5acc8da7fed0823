"""Opening a file and judging what it is by its first bytes, never by its name."""

import re
from pathlib import Path

from earned.domain.errors import EarnedError
from earned.domain.limits import MAX_FILE_BYTES, MAX_TEXT_CHARACTERS, require_text_within_limit
from earned.ingest.document import Document
from earned.ingest.formats.docx import read_docx
from earned.ingest.formats.html import read_html

PDF = re.compile(rb"(?:^|[\r\n\xbf])%PDF-\d")
PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP", re.DOTALL)
HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|meta|!-- saved)", re.I)
ENCODINGS = ["utf_8", "cp1252", "utf_32", "utf_16", "utf_16_le"]


def read_text(path: str | Path, what: str) -> str:
    """A file's text, one paragraph or list item a line. `what` names it in messages.

    A text file comes back as it was written, hard wrapping included.
    """
    return file_text(read_bytes(path, what), what)


def file_text(data: bytes, what: str) -> str:
    content = read_content(data, what)
    return content if isinstance(content, str) else content.text


def read_pdf_text(data: bytes) -> str:
    """The visible text of a PDF, in reading order."""
    from earned.ingest.formats.pdf import read_pdf

    return read_pdf(data, "PDF").text


def read_bytes(path: str | Path, what: str) -> bytes:
    file = Path(path).expanduser()
    try:
        if file.is_dir():
            raise EarnedError(f"{path} is a folder; name the {what} file inside it.")
        with file.open("rb") as stream:
            return stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise EarnedError(
            f"The {what} {path} cannot be opened ({error.strerror}); check the path."
        ) from error


def require_file_within_limit(data: bytes, what: str) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise EarnedError(
            f"The {what} is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB; "
            "save a smaller copy, without pictures."
        )


def read_content(data: bytes, what: str) -> str | Document:
    """The text of a text file, or the paragraphs of a formatted one."""
    require_file_within_limit(data, what)
    content = _by_format(data, what)
    text = content if isinstance(content, str) else content.text
    if not text.strip():
        raise EarnedError(f"The {what} has no visible text; check that it is the right file.")
    require_text_within_limit(text, what)
    return content


def _by_format(data: bytes, what: str) -> str | Document:
    if PDF.search(data[:1024]):
        from earned.ingest.formats.pdf import read_pdf

        return read_pdf(data, what)
    if PICTURE.match(data):
        from earned.ingest.formats.ocr import read_picture

        return read_picture(data, what)
    if data.startswith(b"PK\x03\x04"):
        return read_docx(data, what)
    if reason := _unsupported(data):
        raise EarnedError(f"The {what} {reason}.")
    text = _decoded(data, what)
    return read_html(text, what) if HTML.match(text) else text


def _unsupported(data: bytes) -> str | None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            return "is protected by a password; save a copy without one"
        return (
            "is an old Word (.doc) file; open it in Word or LibreOffice and save it as DOCX or PDF"
        )
    if data.startswith(b"{\\rtf"):
        return "is an RTF file; open it in Word or LibreOffice and save it as DOCX or PDF"
    if data[4:11] == b"ftyphei":
        return "is an HEIC photo; export it as JPEG, or use the original PDF or DOCX"
    return None


def _decoded(data: bytes, what: str) -> str:
    from charset_normalizer import from_bytes

    # Left to itself, the library can take UTF-8 for Windows-1252 and garble "™" or "é".
    best = min(
        from_bytes(data, cp_isolation=ENCODINGS, threshold=1),
        key=lambda match: ("\0" in str(match)[:99], ENCODINGS.index(match.encoding)),
        default="\0",
    )
    text = str(best).removeprefix("\ufeff")
    sample = text[:MAX_TEXT_CHARACTERS]
    if len(re.findall(r"[\x00-\x08\x0e-\x19]", sample)) > len(sample) / 100:
        raise EarnedError(
            f"The {what} is not a file that Earned can read; use PDF, DOCX or UTF-8 text."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")
