"""Reading a resume, from a file, its bytes or pasted text."""

from pathlib import Path

from earned.domain.limits import require_text_within_limit
from earned.domain.resume import Resume
from earned.ingest.files import read_text
from earned.ingest.formats.plain import read_plain
from earned.ingest.resume.structure import structure


def read_resume(path: str | Path) -> Resume:
    return parse_resume(read_text(path, "resume"))


def parse_resume(text: str) -> Resume:
    require_text_within_limit(text, "resume")
    return structure(read_plain(text))
