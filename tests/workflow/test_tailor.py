import asyncio

import pytest

from earned.domain.errors import EarnedError
from earned.domain.history import File
from earned.inference.models import LocalModels
from earned.workflow import facts, history, tailor
from earned.workflow.applicant import Applicant
from earned.workflow.context import Context
from tests.tailor.samples import JOB, RESUME, RESUME_TEXT, edit, proposal

MODELS = LocalModels()
APPLICANT = Applicant(File(name="resume.txt", data=RESUME_TEXT.encode()), RESUME, ())
INVENTED = "Managed the release calendar for a team of 12"


class Inventor:
    name = "inventor"

    async def propose(self, resume, job):
        return [proposal("release calendar", INVENTED)]


@pytest.fixture
def context():
    return Context(MODELS)


@pytest.fixture
def workspace(context):
    return asyncio.run(tailor.propose(context, APPLICANT, JOB, Inventor()))


def test_another_proposer_meets_the_same_guards_and_is_logged(context, workspace):
    assert workspace.tailoring.edits == ()
    assert workspace.tailoring.rejected_by_guard["fabricated_number"] == 1
    [entry] = asyncio.run(history.dossier(context, workspace.application.id)).log
    [blocked] = entry.generation.blocked
    assert (entry.generation.writer, blocked.bucket) == ("inventor", "fabricated_number")


def test_an_edit_that_was_not_offered_cannot_be_slipped_into_a_batch(context, workspace):
    with pytest.raises(EarnedError, match="nothing was applied"):
        asyncio.run(tailor.accept(context, workspace, [edit("release calendar", INVENTED)]))
    assert asyncio.run(history.list_versions(context, workspace.application.id)) == []


@pytest.mark.usefixtures("workspace")
def test_a_blocked_draft_cannot_be_confirmed_as_a_fact(context):
    with pytest.raises(EarnedError, match="your own words"):
        asyncio.run(facts.confirm_fact(context, RESUME, f"{INVENTED.lower()}.", "senior"))
