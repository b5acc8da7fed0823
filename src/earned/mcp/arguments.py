"""The arguments that most tools share, and reading them."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit
from urllib.request import url2pathname

from pydantic import Field

from earned import settings
from earned.domain.errors import EarnedError
from earned.domain.history import File
from earned.domain.job import Job
from earned.domain.limits import require_text_within_limit
from earned.domain.typed import typed_text
from earned.ingest.address import typed_address
from earned.mcp.caller import Call, context_of, host_of

if TYPE_CHECKING:
    from earned.workflow.applicant import Applicant
    from earned.workflow.assistant.papers import Papers
    from earned.workflow.desk.case import Case

ResumeArgument = Annotated[
    str,
    Field(description="The whole resume, verbatim; or a resume_id; or, on stdio, a file's path."),
]
PostingArgument = Annotated[
    str, Field(description="The job posting's text or URL; or, on stdio, a file's path.")
]
ApplicationId = Annotated[
    str, Field(description="From an earlier result. It replaces resume and posting.")
]
BuiltIn = Annotated[
    bool, Field(description="Use no language model of the server's, and so no credit.")
]

STORED_ID = re.compile(r"[0-9a-f]{8}")
DOCUMENT_NAME = re.compile(
    r"[^\n\0]{1,1000}\.(?:pdf|docx?|rtf|md|markdown|txt|html?|json|png|jpe?g)", re.IGNORECASE
)
PASTED_NAME = "Resume from your assistant.txt"
"""Its own name, so that it cannot become a new version of one that the user added."""
LONGEST_NAME = 200


async def read_papers(call: Call, resume: str, posting: str, application_id: str) -> "Papers":
    """Stores nothing. The posting may be left out."""
    from earned.workflow.assistant.papers import given_papers, stored_papers

    context = context_of(call)
    if application_id.strip():
        return await stored_papers(context, storable(application_id))
    if not resume.strip():
        raise EarnedError("Give `resume` (the resume's whole text), or an `application_id`.")
    applicant = await read_resume(call, resume)
    job = await read_posting(call, posting) if posting.strip() else None
    return await given_papers(context, applicant, job)


async def kept_case(
    call: Call, resume: str, posting: str, application_id: str, company: str = "", title: str = ""
) -> "Case":
    """The application, which is started if it is new."""
    from earned.workflow.assistant.papers import keep

    papers = await read_papers(call, resume, posting, application_id)
    return await keep(context_of(call), papers, storable(company), storable(title))


def storable(name: str) -> str:
    return typed_text(name, "id or name", LONGEST_NAME)


async def read_resume(call: Call, resume: str) -> "Applicant":
    from earned.workflow import applicant
    from earned.workflow.resumes import applicant_of

    context = context_of(call)
    if STORED_ID.fullmatch(resume.strip()):
        return await context.read(applicant_of, resume.strip())
    if typed_address(resume):
        raise EarnedError("A resume is not fetched from the web; give its text.")
    if path := _named_file(call, resume, "resume"):
        return await applicant.read_applicant(context, path)
    require_text_within_limit(resume, "resume")
    upload = File(name=PASTED_NAME, data=resume.encode(errors="replace"))
    return await applicant.uploaded_applicant(context, upload)


async def read_posting(call: Call, posting: str, company: str = "", title: str = "") -> Job:
    from earned.workflow import analyze

    if not posting.strip():
        raise EarnedError("Give `posting` (its text or URL), or an `application_id`.")
    if not typed_address(posting) and (path := _named_file(call, posting, "posting")):
        return await analyze.read_posting(context_of(call), str(path), company, title)
    return await analyze.given_posting(context_of(call), posting, company, title)


def local_path(call: Call, name: str, remedy: str) -> Path:
    """The one way from an argument to the file system."""
    if not host_of(call).shares_files:
        raise EarnedError(f"Over HTTP, Earned reads and writes no files; {remedy}.")
    typed = name.strip().strip("\"'")
    if typed.startswith("file://"):  # As clients name an attachment.
        typed = url2pathname(urlsplit(typed).path)
    path = Path(os.path.expanduser(typed))  # noqa: PTH111  (Path's raises for an unknown user)
    if "\0" in str(path) or not path.is_absolute():
        raise EarnedError(f'"{name}" is not a full path; start it from the root or from "~".')
    return path


def _named_file(call: Call, value: str, what: str) -> Path | None:
    """Only a document's name is taken for a path, so no other file can be read back."""
    is_name = DOCUMENT_NAME.fullmatch(value.strip().strip("\"'"))
    if not is_name:
        return None
    path = local_path(call, value, f"give the {what}'s text")
    with suppress(OSError):
        if path.samefile(settings.keys_file()):
            raise EarnedError(f"That file holds Earned's keys; give the {what}.")
    return path
