"""A posting, from text, a file or a web address, as a `Job`."""

import asyncio
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from earned.domain.errors import EarnedError
from earned.domain.job import Job
from earned.domain.limits import require_text_within_limit
from earned.ingest.address import web_address
from earned.ingest.files import read_text
from earned.ingest.posting.about import about_employer
from earned.ingest.posting.casing import with_usual_capitals
from earned.ingest.posting.lines import read_lines
from earned.ingest.posting.names import title_and_company, without_masthead
from earned.ingest.posting.requirements import read_requirements, working_conditions
from earned.ingest.posting.statements import Purpose, Statement, read_statements
from earned.language.english import require_english

MAX_CONDITIONS = 8
URL = re.compile(r"\s*(?:https?:/|www\.)\S+\s*", re.IGNORECASE)
DATE_RANGE = re.compile(
    r"\b(?:19|20)\d\d(?:-\d\d)? ?(?:[-–—]|to) ?"
    r"(?:[\w.]{1,9}[ /])?(?:(?:19|20)\d\d|present|current|now)",
    re.IGNORECASE,
)
RESUME_HEADING = re.compile(r"(?im)^\W*(?:\w+ )?(?:experience|employment|education|history)\W*$")
ADDRESSES_APPLICANT = re.compile(
    r"(?i)\b(?:you|your|we|candidates?|applicants?|must|apply)\b|^(?:\w+ )?requirements",
    re.MULTILINE,
)


def read_job(path_or_url: str | Path, *, company: str = "", title: str = "") -> Job:
    """Reads a posting from a file or the web. `company` and `title` replace what it gives."""
    if url := web_address(path_or_url):
        from earned.ingest.web.posting import fetch_job
        from earned.net.fetcher import Fetcher

        with ThreadPoolExecutor(1) as thread:  # The caller may be inside an event loop.
            fetching = fetch_job(Fetcher(), url, company=company, title=title)
            return thread.submit(asyncio.run, fetching).result()
    job = parse_job(read_text(path_or_url, "posting"), company=company, title=title)
    if is_resume(job.text):
        raise EarnedError(
            f"{Path(path_or_url).name} looks like a resume, not a job posting; "
            "give the resume first and the posting second."
        )
    return job


def parse_job(text: str, *, company: str = "", title: str = "") -> Job:
    """Reads a posting's text. `company` and `title` replace what the posting gives."""
    require_text_within_limit(text, "posting")
    _refuse_address(text)
    require_english(text, "posting")
    lines = read_lines(with_usual_capitals(text))
    if not lines:
        raise EarnedError("The posting is empty; paste the text of the job advertisement.")
    found_title, found_company = title_and_company(lines)
    title, company = title.strip() or found_title, company.strip() or found_company
    statements = read_statements(without_masthead(lines, found_title, found_company))
    return Job(
        title=title,
        company=company,
        text="\n".join(line.text for line in lines),
        requirements=read_requirements(statements, title),
        duties=tuple(dict.fromkeys(s.text for s in statements if s.purpose is Purpose.DUTY)),
        about=about_employer(statements, found_company or company),
        conditions=_conditions(statements),
    )


def _conditions(statements: Sequence[Statement]) -> tuple[str, ...]:
    limits = [statement.text for statement in statements if statement.purpose is Purpose.CONDITION]
    terms = [text for statement in statements for text in working_conditions(statement)]
    return tuple(dict.fromkeys(limits + terms))[:MAX_CONDITIONS]


def _refuse_address(text: str) -> None:
    if URL.fullmatch(text.replace("\\", "/")):
        raise EarnedError(
            "The posting holds only a web address; give that address itself, or the posting's text."
        )


def is_resume(text: str) -> bool:
    """Dated entries under a resume's headings, and next to nothing said to an applicant."""
    has_history = DATE_RANGE.search(text) and RESUME_HEADING.search(text)
    return bool(has_history) and len(ADDRESSES_APPLICANT.findall(text)) < len(text) / 1000 + 1
