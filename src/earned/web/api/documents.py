from typing import Annotated, Literal

from fastapi import APIRouter, Path, Response

from earned.domain.design import Design
from earned.web.api.bodies import Body
from earned.web.api.downloads import attachment, described
from earned.web.context import UserContext
from earned.workflow.desk import files

router = APIRouter(prefix="/applications/{application_id}", tags=["documents"])


class ChosenDesign(Design, Body):
    pass


@router.put("/design")
async def set_design(context: UserContext, application_id: str, body: ChosenDesign) -> Design:
    return await files.set_design(context, application_id, body)


@router.get("/previews/{document}.png", **described("image/png"))
async def show_preview(
    context: UserContext, application_id: str, document: Literal["letter", "resume"]
) -> Response:
    """The PDF's pages as they now stand, one above another."""
    return Response(await files.preview(context, application_id, document), media_type="image/png")


@router.get("/files/{name}", **described())
async def download_file(context: UserContext, application_id: str, name: str) -> Response:
    """One of the application's `downloads`. After any change, a new set of files is recorded."""
    return attachment(await files.download(context, application_id, name))


@router.get("/file-sets/{number}/{name}", **described())
async def download_earlier_file(
    context: UserContext, application_id: str, number: Annotated[int, Path(ge=1)], name: str
) -> Response:
    """Byte for byte as it was first downloaded."""
    return attachment(await files.earlier_file(context, application_id, number, name))
