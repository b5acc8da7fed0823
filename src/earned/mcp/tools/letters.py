"""Checking, writing and exporting a letter."""

from typing import Annotated

from mcp.server.elicitation import AcceptedElicitation, ElicitationResult
from mcp.server.mcpserver import Elicit, Resolve
from pydantic import BaseModel, Field

from earned.domain.letter import Answers, Length, LetterOptions, Tone
from earned.mcp.arguments import (
    ApplicationId,
    BuiltIn,
    PostingArgument,
    ResumeArgument,
    kept_case,
    read_papers,
)
from earned.mcp.caller import Call, can_ask_person, context_of
from earned.mcp.views import Result, Sentence

REVISE = (
    "Rewrite each sentence that has reasons so that it says no more than its evidence, or delete "
    "it, and validate again. If a point may be true but is not shown, "
    "confirm_fact asks the person."
)
CANNOT_ASK = "This client cannot show the person a form, so the questions were skipped."


class Validation(Result):
    ready: bool = Field(description="No sentence has reasons against it.")
    fidelity: float = Field(description="Verified sentences over those that claim something.")
    sentences: list[Sentence]


async def evidence_validator(
    call: Call,
    text: Annotated[str, Field(description="A whole letter, a form answer or a single sentence.")],
    resume: ResumeArgument = "",
    posting: PostingArgument = "",
    application_id: ApplicationId = "",
) -> Validation:
    """Give each sentence of a draft a verdict, with its evidence and the reasons if it is blocked.

    Call it on everything you write for the applicant before you show it, and revise until `ready`.
    It needs only `text` and `resume`; add `posting` so that sentences about the employer can pass.
    Send the whole draft, since a sentence is read in its context. Nothing is stored.
    """
    from earned.workflow.assistant.letters import validate

    papers = await read_papers(call, resume, posting, application_id)
    report, unfit = await validate(context_of(call), papers, text)
    sentences = [
        Sentence.of(claim).model_copy(
            update={"reasons": [*claim.reasons] or [*unfit.get(" ".join(claim.text.split()), ())]}
        )
        for claim in report.claims
    ]
    ready = not any(sentence.reasons for sentence in sentences)
    return Validation(
        ready=ready,
        fidelity=round(report.fidelity, 2),
        sentences=sentences,
        notices=[*papers.applicant.notices, *report.notices],
        next_step="" if ready else REVISE,
    )


class OwnWords(BaseModel):
    why: str = Field("", title="Why this employer?")
    proud_of: str = Field("", title="What result are you proudest of?")
    referrer: str = Field("", title="Who referred you?")


def _own_words(call: Call, ask_questions: bool) -> Elicit[OwnWords] | None:
    if ask_questions and can_ask_person(call):
        return Elicit(
            "Each is optional. What you type goes into the letter as your own word.", OwnWords
        )
    return None


class WrittenLetter(Result):
    application_id: str
    letter: str
    written_by: str
    left_out: list[Sentence] = Field([], description="Drafted, but blocked.")


async def cover_letter_generator(
    call: Call,
    typed: Annotated[ElicitationResult[OwnWords], Resolve(_own_words)],
    resume: ResumeArgument = "",
    posting: PostingArgument = "",
    application_id: ApplicationId = "",
    length: Length = Length.STANDARD,
    tone: Tone = Tone.PLAIN,
    name_gap: Annotated[bool, Field(description="Name one missing skill honestly.")] = False,
    addressee: Annotated[str, Field(description="Whom to greet by name.", max_length=80)] = "",
    ask_questions: Annotated[
        bool, Field(description="First ask the person why they want the job and who referred them.")
    ] = False,
    built_in: BuiltIn = False,
) -> WrittenLetter:
    """Have Earned write a cover letter in which every sentence is checked, and store it.

    It becomes the application's letter. Your own draft, checked with evidence_validator, usually
    reads better; this is a sound start for one. With a language model set up on the server, it
    sends that model the redacted resume, and on a hosted server costs a credit.
    """
    from earned.workflow.assistant.letters import write

    context = context_of(call)
    case = await kept_case(call, resume, posting, application_id)
    said = typed.data.model_dump() if isinstance(typed, AcceptedElicitation) and typed.data else {}
    options = LetterOptions(length=length, tone=tone, name_gap=name_gap)
    sheet = await write(context, case, Answers(**said, addressee=addressee), options, built_in)
    was_skipped = ask_questions and not can_ask_person(call)
    return WrittenLetter(
        application_id=case.id,
        letter=sheet.text,
        written_by=sheet.authorship.writer,
        left_out=[Sentence.of(claim) for claim in sheet.left_out],
        notices=[*sheet.notices, *[CANNOT_ASK] * was_skipped],
        next_step="Check any change with evidence_validator. export_documents makes the files.",
    )
