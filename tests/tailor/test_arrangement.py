from datetime import date

from earned.domain.edits import Hide
from earned.ingest.resume import parse_resume
from earned.match.fit import analyze_fit
from earned.tailor.applying import apply_changes
from earned.tailor.arrangement import propose_arrangements
from tests.tailor.samples import JOB, RESUME, RESUME_TEXT

CHORES = ("Watered the plants", "Booked the summer party", "Ordered snacks", "Sorted the post")
LONG = parse_resume(
    RESUME_TEXT.replace("Present\n", "Present\n" + "".join(f"- {chore}\n" for chore in CHORES))
)


def arrangements(resume):
    fit = analyze_fit(resume, JOB, today=date(2026, 1, 1), embedder=None)
    return propose_arrangements(resume, JOB, fit)


def test_a_short_resume_that_leads_with_its_evidence_is_left_alone():
    assert arrangements(RESUME) == []


def test_a_long_role_leads_with_its_evidence_and_hides_only_what_is_idle():
    offered = arrangements(LONG)
    hidden = {each.before for each in offered if isinstance(each, Hide)}
    assert len(hidden) == 2
    assert hidden < {*CHORES, "Responsible for managing the release calendar"}
    arranged = apply_changes(LONG, offered)
    assert {bullet.text.split()[0] for bullet in arranged.roles[0].bullets[:2]} == {
        "Moved",
        "Successfully",
    }
    assert arrangements(arranged) == []
