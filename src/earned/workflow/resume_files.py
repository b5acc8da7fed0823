"""A version of a resume as files, each of which can be traced back to its master."""

from asyncio import to_thread
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from earned.domain.design import Design
from earned.domain.errors import EarnedError
from earned.domain.history import Application, File, Version, content_digest, wording_digest
from earned.domain.identity import Person
from earned.domain.job import Job
from earned.domain.resume import Resume
from earned.export.docx import resume_docx
from earned.export.docx_edits import edit_docx
from earned.export.pdf import Pdf, resume_pdf
from earned.ingest.resume import resume_from_bytes
from earned.store.applications import file_digests, keep_files
from earned.store.masters import original_file, remember_exports
from earned.store.records import Records
from earned.store.versions import get_version
from earned.tailor.arrangement import least_relevant_first
from earned.workflow.context import Context
from earned.workflow.results import OWN_LAYOUT, RESUME_NAMES
from earned.workflow.tailor import Workspace, warnings

ZIP_MAGIC = b"PK"


@dataclass(frozen=True)
class ResumeFiles:
    files: dict[str, bytes]
    pdf: Pdf
    notices: tuple[str, ...]


async def resume_files(
    context: Context,
    application: Application,
    version: Version,
    design: Design,
    least_relevant_first: Sequence[str] = (),
) -> ResumeFiles:
    master = (await context.read(get_version, application.master_id)).content
    pdf = await to_thread(resume_pdf, version.content, design, least_relevant_first)
    docx = await to_thread(resume_docx, version.content, design)
    files, notices = {"resume.pdf": pdf.data, "resume.docx": docx}, [pdf.notice]
    original = await context.read(original_file, application.master_id)
    if version.application_id and original.data.startswith(ZIP_MAGIC):
        try:
            edited = await to_thread(edit_docx, original.data, master, version.content)
        except EarnedError as error:
            notices.append(str(error))
        else:
            files[OWN_LAYOUT] = edited.data
            notices += [f"Change this by hand in {OWN_LAYOUT}: {each}" for each in edited.missed]
    fingerprints = await to_thread(_fingerprints, files, master, version.content)
    await context.write(remember_exports, application.master_id, fingerprints)
    return ResumeFiles(files, pdf, tuple(filter(None, notices)))


async def tailored_files(context: Context, workspace: Workspace, design: Design) -> ResumeFiles:
    order = await to_thread(
        least_relevant_first, workspace.version.content, workspace.job, workspace.fit
    )
    made = await resume_files(context, workspace.application, workspace.version, design, order)
    return replace(made, notices=(*await warnings(workspace), *made.notices))


async def export_tailored(context: Context, workspace: Workspace, design: Design) -> ResumeFiles:
    made = await tailored_files(context, workspace, design)
    await context.write(keep_sent, workspace.application.id, made.files)
    return made


async def written_digests(context: Context, resume: Resume, job: Job) -> set[str]:
    """Of this application's earlier resume files, which may be replaced without asking."""
    return await context.read(file_digests, Person.of(resume), job, RESUME_NAMES)


def keep_sent(records: Records, application_id: str, files: Mapping[str, bytes]) -> None:
    keep_files(records, application_id, (File(name=n, data=data) for n, data in files.items()))


def _fingerprints(files: Mapping[str, bytes], master: Resume, exported: Resume) -> set[str]:
    """Word changes a file's bytes at every save, so a tailored one is also known by its text."""
    found = {File(name=name, data=data).sha256 for name, data in files.items()}
    for name, data in files.items():
        if exported != master and name.endswith(".docx"):
            with suppress(EarnedError):  # What cannot be read cannot be uploaded either.
                read = resume_from_bytes(data)
                found |= {content_digest(read), wording_digest(read)}
    return found - {content_digest(master), wording_digest(master)}
