"""The example that ships in the package. A test holds its inputs equal to `examples/`."""

from pathlib import Path

from earned.domain.history import File
from earned.domain.source import Page

FOLDER = Path(__file__).parent
RESUME_NAME = "earned-example-resume.pdf"


def resume() -> File:
    return File(name=RESUME_NAME, data=(FOLDER / "resume.pdf").read_bytes())


def posting() -> str:
    return (FOLDER / "job.txt").read_text("utf-8")


def stretched_letter() -> str:
    """Written to overclaim as AI drafts do, which Earned's own letter never gets to show."""
    return (FOLDER / "stretched.txt").read_text("utf-8")


def source() -> Page:
    return Page("", "About the employer", (FOLDER / "source.txt").read_text("utf-8"))
