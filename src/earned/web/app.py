"""The application: pages, API and what stands in front of them."""

from asyncio import get_running_loop
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI

from earned import settings
from earned.net.rate_limit import RateLimit
from earned.telemetry.requests import RequestLog
from earned.web import api, health, operator
from earned.web.pages import add_pages
from earned.web.problems import DESCRIBED, explain_errors
from earned.web.security import Guard
from earned.workflow.desk import background
from earned.workflow.serving import SharedModels, server_context

THREADS = 40
"""Most only wait: for the database, or for models that are still being downloaded."""


def create_app(models: SharedModels) -> FastAPI:
    """The caller warms `models`, so that the server need not wait for them to listen."""
    app = FastAPI(
        title="Earned",
        summary="Job applications that say only what the applicant earned.",
        version=version("earned"),
        docs_url=None,  # Both load their scripts from another site.
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        responses={"default": DESCRIBED},
        lifespan=_life,
        # FastAPI's own would record addresses and error messages, which may quote a document.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.models = models
    explain_errors(app)
    app.include_router(health.router)
    app.include_router(api.router)
    app.include_router(operator.router)
    add_pages(app)
    if settings.is_hosted():
        from earned.web import account, sign_in

        sign_in.add_sign_in(app)
        app.include_router(account.router)
    for middleware in (Guard, RateLimit, RequestLog):  # From the inside out.
        app.add_middleware(middleware)
    return app


@asynccontextmanager
async def _life(app: FastAPI) -> AsyncIterator[None]:
    get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
    await background.resume_all(server_context(app.state.models))
    yield
