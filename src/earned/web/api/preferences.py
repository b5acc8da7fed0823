from fastapi import APIRouter, Request, Response
from pydantic import Field, SecretStr

from earned.domain.history import File
from earned.domain.views import Readiness, SettingsView
from earned.web.api.bodies import Body
from earned.web.api.downloads import attachment, described
from earned.web.context import UserContext
from earned.workflow import data, preferences
from earned.workflow.desk import background

router = APIRouter(tags=["settings"])


class ChosenModels(Body):
    models: str = Field(max_length=2000, description="`provider:model, ...`, or empty for none.")
    agreed: bool = Field(False, description="To what a hosted model is sent; a 422 says what.")


class NewKey(Body):
    key: SecretStr


@router.get("/status")
async def show_status(context: UserContext, request: Request) -> Readiness:
    """Whether the checking models have been downloaded and loaded."""
    readiness: Readiness = request.app.state.models.readiness
    return readiness


@router.get("/settings")
async def show_settings(context: UserContext) -> SettingsView:
    return await preferences.show_settings(context)


@router.put("/settings/models")
async def choose_models(context: UserContext, body: ChosenModels) -> SettingsView:
    return await preferences.choose_models(context, body.models, body.agreed)


@router.post("/settings/models/ping")
async def ping_models(context: UserContext) -> dict[str, str]:
    """Sends each model a test that holds nothing of the user's."""
    return await preferences.ping_models(context)


@router.put("/settings/keys/{name}")
async def save_key(context: UserContext, name: str, body: NewKey) -> SettingsView:
    """It is kept in a file that only its owner can read, and no reply ever holds it."""
    return await preferences.set_key(context, name, body.key.get_secret_value())


@router.delete("/settings/keys/{name}")
async def forget_key(context: UserContext, name: str) -> SettingsView:
    return await preferences.set_key(context, name, None)


@router.get("/data", **described("application/json"))
async def export_data(context: UserContext) -> Response:
    """Everything stored for the user, but for keys."""
    name = f"earned-export-{context.today}.json"
    return attachment(File(name=name, data=await data.export_data(context)))


@router.delete("/data", status_code=204)
async def delete_data(context: UserContext) -> None:
    """Every resume, application, fact, file, cache and saved key. It cannot be undone."""
    background.stop_all(context)
    await data.delete_data(context)
