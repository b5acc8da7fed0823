"""A JSON Resume file, as people write them by hand."""

import json
import re
from typing import Any

from earned.domain.errors import EarnedError
from earned.domain.json_resume import from_json_resume
from earned.domain.resume import Entry, Resume
from earned.language.dates import find_period

OPENING = re.compile(r"""(?:(?://|#|/\*).*\n\s*)?(?:\[\s*)?\{\s*(?:["'}/]|$)""")
SCHEMA_KEYS = """basics work volunteer education awards certificates publications skills languages
    interests references projects meta name label email phone url summary location city region
    countryCode profiles network position startDate endDate highlights organization institution
    area studyType score courses title date awarder issuer publisher releaseDate level keywords
    language fluency reference description entity roles"""
SPELLINGS = {key.lower(): key for key in SCHEMA_KEYS.split()}


def is_json(text: str) -> bool:
    return bool(OPENING.match(_unfenced(text)))


def _unfenced(text: str) -> str:
    """A chat assistant hands JSON over inside a code fence."""
    return text.strip().removeprefix("```json").removeprefix("```").removesuffix("```").strip()


def read_json_resume(text: str) -> Resume:
    try:
        document = json.loads(_unfenced(text), strict=False, object_hook=_with_schema_spelling)
        resume = from_json_resume(document if isinstance(document, dict) else {})
    except json.JSONDecodeError as error:
        raise EarnedError(
            f"The resume is not valid JSON at line {error.lineno}, column {error.colno} "
            f"({error.msg}); correct it there."
        ) from error
    except (RecursionError, ValueError) as error:
        raise EarnedError("The resume's JSON is unlike any resume; check the file.") from error
    if not resume.sections:
        raise EarnedError(
            "The resume is JSON with no work, education or skills in it; "
            "use the JSON Resume format (jsonresume.org/schema)."
        )
    sections = tuple(
        section.model_copy(update={"entries": tuple(map(_with_dates_read, section.entries))})
        for section in resume.sections
    )
    return resume.model_copy(update={"sections": sections})


def _with_schema_spelling(fields: dict[str, Any]) -> dict[str, Any]:
    return {SPELLINGS.get(key.strip().lower(), key): value for key, value in fields.items()}


def _with_dates_read(entry: Entry) -> Entry:
    """The schema asks for ISO dates, and gets "Jan 2020" and "Present"."""
    found = find_period(entry.period.text)
    return entry.model_copy(update={"period": found.period}) if found else entry
