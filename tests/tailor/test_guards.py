import asyncio
from datetime import date

import pytest
from pydantic import ValidationError

from earned.domain.edits import Edit, Guard, Proposal
from earned.domain.fact import ConfirmedFact
from earned.inference.models import LocalModels
from earned.tailor.applying import apply_changes
from earned.tailor.guards import Guards
from earned.tailor.proposer import RuleProposer
from earned.verify.verifier import Verifier
from tests.tailor.samples import JOB, RESUME, edit, proposal, texts

MODELS = LocalModels()
DEGREE = RESUME.entries()[-1]
SKILLS = RESUME.lines()[-1]
MOVED = "Moved 40 customer databases to Postgres"


def guards(resume=RESUME, confirmed=()):
    verifier = Verifier(RESUME, JOB, (), confirmed, today=date(2026, 1, 1), models=MODELS)
    return Guards(resume, RESUME, verifier)


def test_the_built_in_edits_all_pass():
    proposed = asyncio.run(RuleProposer().propose(RESUME, JOB))
    edits, rejected = guards().screen(proposed)
    assert (len(edits), rejected) == (6, [])


@pytest.mark.parametrize(
    ("after", "guard"),
    [
        (f"{MOVED}  with no downtime", Guard.NO_OP),
        (f"{MOVED} in 2019 with no downtime", Guard.FABRICATED_DATE),
        (f"{MOVED} with a team of 12", Guard.FABRICATED_NUMBER),
        (f"{MOVED}, cutting page loads by 35%", Guard.FABRICATED_NUMBER),
        (f"{MOVED} on Kubernetes with no downtime", Guard.FABRICATED_PROPER_NOUN),
        ("Led the move of 40 customer databases to Postgres with no downtime", Guard.UNSUPPORTED),
        (" ", Guard.UNSUPPORTED),
    ],
)
def test_each_fault_lands_in_its_own_bucket_and_is_not_offered(after, guard):
    edits, [rejection] = guards().screen([proposal(MOVED, after)])
    assert (edits, rejection.guard) == ([], guard)
    assert rejection.reasons


def test_a_stale_before_is_rejected():
    stale = proposal(MOVED, MOVED).model_copy(update={"before": "Moved 400 databases"})
    assert guards().judge(stale).guard is Guard.STALE_BEFORE


@pytest.mark.parametrize(
    "fields",
    [
        {"path": f"education/{DEGREE.id}/{DEGREE.bullets[0].id}"},
        {"path": f"skills/{SKILLS.id}"},
        {"path": "contact/name"},
        {"after": f"{MOVED}\nWon an award"},
        {"after": f"{MOVED}\u2028Won an award"},
        {"new_section": "Awards"},
    ],
)
def test_the_schema_refuses_other_sections_and_added_lines(fields):
    with pytest.raises(ValidationError):
        Proposal(**dict(proposal(MOVED, MOVED)) | fields)


@pytest.mark.parametrize(
    ("path", "before"),
    [
        (f"education/{DEGREE.id}/{DEGREE.bullets[0].id}", DEGREE.bullets[0].text),
        (f"experience/{DEGREE.id}/{DEGREE.bullets[0].id}", DEGREE.bullets[0].text),
        (f"summary/{SKILLS.id}", SKILLS.text),
        (f"experience/{RESUME.roles[0].id}/new", ""),
        (f"experience/{RESUME.roles[1].id}/{RESUME.roles[0].bullets[0].id}", texts(RESUME)[1]),
    ],
)
def test_the_path_validator_refuses_them_without_the_schema(path, before):
    unchecked = Proposal.model_construct(path=path, before=before, after="Python", rationale="")
    assert guards().judge(unchecked).guard is Guard.INVALID_PATH


def test_at_most_eight_are_offered_and_none_passes_as_the_user_s_own():
    posing = Edit(**dict(proposal(MOVED, MOVED)), typed_by_user=True)
    edits, _ = guards().screen([posing] * 20)
    assert [each.typed_by_user for each in edits] == [False] * 8


def test_five_rounds_cannot_drift_past_the_original():
    """Each step is applied regardless, so the next is close to the resume that it edits."""
    resume, words = RESUME, "payments dashboard"
    steps = ("Helped build", "Built", "Led the build of", "Led 3 people to build", "Founded")
    passed = []
    for step in steps:
        change = edit(words, f"{step} the {words}", resume)
        passed.append(guards(resume).judge(change) is None)
        resume = apply_changes(resume, [change])
    assert passed == [True, False, False, False, False]


def test_five_rounds_of_built_in_edits_end_where_one_does():
    rounds = [RESUME]
    for _ in range(5):
        proposed = asyncio.run(RuleProposer().propose(rounds[-1], JOB))
        rounds.append(apply_changes(rounds[-1], guards(rounds[-1]).screen(proposed)[0]))
    assert RESUME != rounds[1] == rounds[5]


def test_a_confirmed_fact_supports_an_edit_in_its_own_role_only():
    counted = proposal("payments dashboard", "Helped build the payments dashboard for 9 banks")
    text = "I helped build the payments dashboard for 9 banks."
    facts = [ConfirmedFact(id="fact", text=text, entry_id=role.id) for role in RESUME.roles]
    assert [guards(confirmed=[fact]).judge(counted) is None for fact in facts] == [False, True]
