"""The documents: as resources on every transport, and in a folder on stdio."""

from typing import Annotated

from mcp.server.mcpserver.exceptions import ResourceError
from mcp.types import CallToolResult, ResourceLink, TextContent
from pydantic import Field

from earned import settings
from earned.domain.design import Paper, Typeface
from earned.domain.errors import EarnedError
from earned.domain.history import media_type
from earned.mcp.arguments import (
    ApplicationId,
    PostingArgument,
    ResumeArgument,
    kept_case,
    local_path,
    storable,
)
from earned.mcp.caller import Call, context_of
from earned.mcp.views import Result, Sentence
from earned.workflow.messages import shown_error

FILE_URI = "earned://applications/{application_id}/files/{name}"


class Exported(Result):
    application_id: str
    files: list[str] = Field(description="Paths if a folder was given, else resource URIs.")
    left_out: list[Sentence] = Field([], description="Kept out of the documents.")
    letter: str = Field("", description="As printed, if anything was left out.")


async def export_documents(
    call: Call,
    letter: Annotated[
        str, Field(description="Your validated letter. Default: the stored one, if there is one.")
    ] = "",
    application_id: ApplicationId = "",
    resume: ResumeArgument = "",
    posting: PostingArgument = "",
    folder: Annotated[
        str, Field(description='On stdio, where to save them, such as "~/Documents/Acme".')
    ] = "",
    paper: Annotated[Paper | None, Field(description="Default: by where they live.")] = None,
    typeface: Typeface | None = None,
    accent: Annotated[str | None, Field(description="A name such as teal, or #1f3a5f.")] = None,
) -> Annotated[CallToolResult, Exported]:
    """Make the letter and the tailored resume as PDF and DOCX, and store them with the application.

    The letter is checked again, and a blocked sentence is left out and listed. Earned adds the
    letterhead, date and name. In `folder` it replaces only its own unedited files for this
    application.
    """
    from earned.workflow.assistant import exporting

    context = context_of(call)
    out = local_path(call, folder, "leave out `folder` and read the resources") if folder else None
    case = await kept_case(call, resume, posting, application_id)
    choices = {"paper": paper, "typeface": typeface, "accent": accent}
    made = await exporting.export(context, case, letter, choices, out)
    links = [
        ResourceLink(
            uri=FILE_URI.format(application_id=case.id, name=name),
            name=name,
            mime_type=media_type(name),
            size=len(data),
        )
        for name, data in made.files.items()
    ]
    exported = Exported(
        application_id=case.id,
        files=[str(out / link.name) if out else link.uri for link in links],
        left_out=[Sentence.of(claim) for claim in made.left_out],
        letter=made.letter if made.left_out else "",
        notices=list(made.notices),
        next_step="" if out else _where_to_download(case.id),
    )
    return CallToolResult(
        content=[TextContent(text=exported.model_dump_json()), *([] if out else links)],
        structured_content=exported.model_dump(mode="json"),
    )


def _where_to_download(application_id: str) -> str:
    if settings.is_hosted():
        page = f"{settings.public_url()}/applications/{application_id}"
        return f"The person can download them at {page}."
    return "The person can download them from this application in the Earned web app."


async def exported_file(application_id: str, name: str, call: Call) -> bytes:
    """The newest file of that name that was exported for an application."""
    from earned.workflow.history import sent_files

    try:
        files = await sent_files(context_of(call), storable(application_id), None)
    except EarnedError as error:
        raise ResourceError(shown_error(error)) from error
    if name not in files:
        raise ResourceError(f"There is no such file; choose from: {', '.join(files)}.")
    return files[name]
