"""What is recorded of a writer's work: three scores for a letter, and what each guard stopped."""

from earned.domain.claim import CheckReport, Verdict
from earned.domain.edits import Tailoring
from earned.domain.fit import Fit, MatchStatus
from earned.domain.writing import Authorship
from earned.language.words import find_phrase
from earned.letter.builtin import Draft
from earned.telemetry import count, score
from earned.telemetry.tally import Measure


def record_letter(draft: Draft, check: CheckReport, authorship: Authorship, fit: Fit) -> None:
    score(lambda: letter_scores(draft, check, authorship, fit))
    for claim in draft.left_out:
        count(Measure.GUARD, claim.objections[0].rule, letter=1)


def record_tailoring(tailoring: Tailoring) -> None:
    for guard, rejected in tailoring.rejected_by_guard.items():
        count(Measure.GUARD, guard, tailoring=rejected)


def letter_scores(
    draft: Draft, check: CheckReport, authorship: Authorship, fit: Fit
) -> dict[str, float]:
    """Of the draft, since the finished letter has no overclaim left and its fidelity is 1."""
    strong = (each for each in fit.requirements if each.status is MatchStatus.STRONG_MATCH)
    skills = {skill.casefold() for each in strong for skill in each.found_keywords}
    verified = [claim.text for claim in check.claims if claim.verdict is Verdict.VERIFIED]
    claimed, fidelity = "\n".join(verified), authorship.first_draft_fidelity
    if fidelity is None:
        fidelity = CheckReport(claims=(*check.claims, *draft.left_out)).fidelity
    return {
        "overclaim_count": len(draft.left_out) + len(authorship.lowered),
        "strong_skills_used": sum(find_phrase(skill, claimed) is not None for skill in skills),
        "grounding_fidelity": round(fidelity, 4),
    }
