"""Whom a request acts for. Every page and endpoint gets its `Context` here."""

from typing import Annotated

from fastapi import Depends, Request

from earned.workflow.context import Context
from earned.workflow.serving import server_context


async def acting_context(request: Request) -> Context:
    return server_context(request.app.state.models)


UserContext = Annotated[Context, Depends(acting_context)]
