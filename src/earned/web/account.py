"""One's own account on a hosted Earned: credits, API tokens and signing out."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from earned.domain.account import NewToken, Statement, Token
from earned.domain.errors import ForbiddenError
from earned.web.api.bodies import Body
from earned.web.context import UserContext, bearer_token
from earned.web.pages.render import render
from earned.web.sessions import keep_session, session_of
from earned.workflow import accounts

router = APIRouter(tags=["account"])
API = "/api/v1/account"


class NamedToken(Body):
    name: str = Field(description="What it is for.")


@router.get("/account", include_in_schema=False)
async def account_page(request: Request, context: UserContext) -> HTMLResponse:
    return render(
        request,
        "account.html",
        statement=await accounts.own_statement(context),
        tokens=await accounts.list_tokens(context),
        is_operator=await accounts.is_operator(context),
    )


@router.get(API)
async def show_account(context: UserContext) -> Statement:
    """The balance, and the last 50 lines of the ledger."""
    return await accounts.own_statement(context)


@router.get(f"{API}/tokens")
async def list_tokens(context: UserContext) -> list[Token]:
    return await accounts.list_tokens(context)


@router.post(f"{API}/tokens", status_code=201)
async def create_token(request: Request, context: UserContext, body: NamedToken) -> NewToken:
    """Needs a session: a leaked token must not be able to outlive its revocation."""
    if bearer_token(request) is not None:
        raise ForbiddenError("A token cannot make another; make it on your account page.")
    return await accounts.create_token(context, body.name)


@router.delete(f"{API}/tokens/{{token_id}}", status_code=204)
async def revoke_token(context: UserContext, token_id: str) -> None:
    await accounts.revoke_token(context, token_id)


@router.delete(f"{API}/session", status_code=204, include_in_schema=False)
async def sign_out(request: Request, response: Response, context: UserContext) -> None:
    await accounts.sign_out(context, session_of(request))
    keep_session(response, "")


@router.delete(f"{API}/sessions", status_code=204)
async def sign_out_everywhere(response: Response, context: UserContext) -> None:
    """Ends every browser's session. Tokens are left alone."""
    await accounts.sign_out(context, None)
    keep_session(response, "")
