"""Confirming a fact. The person types it into a form; no argument can."""

from typing import Annotated, Any, Literal

from mcp.server.elicitation import AcceptedElicitation, ElicitationResult
from mcp.server.mcpserver import Elicit, Resolve
from pydantic import BaseModel, Field, create_model

from earned.domain.errors import EarnedError
from earned.domain.resume import Resume
from earned.mcp.arguments import ApplicationId, ResumeArgument, read_papers
from earned.mcp.caller import Call, can_ask_person, context_of
from earned.mcp.views import Result

NO_ROLE = "No particular role"
CANNOT_ASK = (
    "Only the person can confirm a fact, and this client cannot show them a form. They can add it "
    "on their resume's page in the Earned web app, or in a terminal with earned facts add; "
    "until then, leave the claim out."
)


class Confirmation(Result):
    confirmed: bool
    fact: str = Field("", description="The person's own words, which are now evidence.")
    role: str = ""


async def _resume(call: Call, resume: str, application_id: str) -> Resume:
    return (await read_papers(call, resume, "", application_id)).applicant.resume


def _roles(resume: Resume) -> dict[str, str]:
    """Entry ids, by how the form names them."""
    return {
        ", ".join(filter(None, (entry.label or entry.heading, entry.period.text))): entry.id
        for entry in resume.entries()
    }


def _ask(call: Call, theirs: Annotated[Resume, Resolve(_resume)], topic: str) -> Elicit[BaseModel]:
    """The box starts empty, so that a model's wording cannot be waved through."""
    if not can_ask_person(call):
        raise EarnedError(CANNOT_ASK)
    choices: Any = (*_roles(theirs), NO_ROLE)
    role: Any = Literal[choices]
    form = create_model(
        "Fact",
        fact=(str, Field(title="What you did, in your own words")),
        role=(role, Field(title="Where you did it")),
    )
    message = (
        f"Your assistant asks about “{' '.join(topic.split())}”, which your resume does not show. "
        "If there is something true to add, type it. It will count as evidence from now on."
    )
    return Elicit(message, form)


async def confirm_fact(
    call: Call,
    theirs: Annotated[Resume, Resolve(_resume)],
    answer: Annotated[ElicitationResult[BaseModel], Resolve(_ask)],
    topic: Annotated[
        str, Field(description='A few words, such as "Terraform".', min_length=1, max_length=80)
    ],
    resume: ResumeArgument = "",
    application_id: ApplicationId = "",
) -> Confirmation:
    """Ask the person, in a form, to state a true fact that their resume leaves out.

    What they type becomes evidence for all of their applications; what they told you in the chat
    does not. Use it for a blocked claim or a missing requirement that may be true, then rewrite
    from the fact that comes back and validate again.
    """
    from earned.workflow import facts

    if not isinstance(answer, AcceptedElicitation):
        return Confirmation(confirmed=False, next_step="The person declined; leave the claim out.")
    typed = answer.data.model_dump()
    entry_id = _roles(theirs).get(typed["role"])
    fact = await facts.confirm_about(context_of(call), theirs, typed["fact"], entry_id)
    return Confirmation(confirmed=True, fact=fact.text, role=fact.role.label if fact.role else "")
