"""How well a resume fits a posting, requirement by requirement."""

from collections.abc import Sequence
from datetime import date

from earned.domain.fact import ConfirmedFact
from earned.domain.fit import FAIR_FIT, POINTS, STRONG_FIT, Fit, MatchStatus
from earned.domain.job import Job, Requirement, RequirementKind
from earned.domain.resume import Resume
from earned.inference.embeddings import Embedder
from earned.match.finding import Finding, listed, missing
from earned.match.lookup import is_name
from earned.match.record import Record
from earned.match.requirement import as_match, judge

SHARE_THAT_SOFT_SKILLS_NEED = 0.25


def analyze_fit(
    resume: Resume,
    job: Job,
    *,
    today: date,
    embedder: Embedder | None,
    confirmed: Sequence[ConfirmedFact] = (),
) -> Fit:
    """Matches every requirement to quoted evidence. With no embedder, words alone are compared."""
    record = Record(resume, confirmed, today, embedder)
    return fit_from([(ask, judge(ask, job.title, record)) for ask in job.requirements], job, record)


def fit_from(findings: list[tuple[Requirement, Finding]], job: Job, record: Record) -> Fit:
    findings = _without_lone_soft_skills(findings)
    fit = Fit(
        requirements=tuple(as_match(*pair, record) for pair in findings),
        blockers=tuple(ask.text for ask, finding in findings if ask.required and finding.bars),
        conditions=job.conditions,
        notices=_notices(job),
    )
    return fit.model_copy(update={"assessment": _assessment(fit) + _tools_lacked(fit)})


def _without_lone_soft_skills(
    findings: list[tuple[Requirement, Finding]],
) -> list[tuple[Requirement, Finding]]:
    general = (RequirementKind.SOFT_SKILL, RequirementKind.DEGREE)
    hard = [finding for ask, finding in findings if ask.kind not in general]
    met = sum(finding.points >= POINTS[MatchStatus.PARTIAL_MATCH] for finding in hard)
    if met and met >= len(hard) * SHARE_THAT_SOFT_SKILLS_NEED:
        return findings
    uncounted = missing("Soft skills count only beside the skills that the job needs.")
    return [
        (ask, uncounted if ask.kind is RequirementKind.SOFT_SKILL and finding.evidence else finding)
        for ask, finding in findings
    ]


def _notices(job: Job) -> tuple[str, ...]:
    kinds = {requirement.kind for requirement in job.requirements}
    if RequirementKind.DUTY in kinds:
        return ("The posting lists few requirements, so some of its duties were scored too.",)
    return ()


def _assessment(fit: Fit) -> str:
    if all(match.kind is RequirementKind.SOFT_SKILL for match in fit.requirements):
        return "The posting names no skill or qualification, so the fit cannot be judged."
    musts = [match for match in fit.requirements if match.required]
    counted, noun = (musts, "must-have") if musts else (list(fit.requirements), "requirement")
    full = sum(match.status is MatchStatus.STRONG_MATCH for match in counted)
    partly = sum(match.status is MatchStatus.PARTIAL_MATCH for match in counted)
    tally = f"your resume meets {full} of {len(counted)} {noun}{'s' * (len(counted) > 1)}"
    tally += f" in full and {partly} in part" if partly else ""
    if fit.is_poor:
        return f"A poor fit: {tally}, so an application is unlikely to succeed."
    if fit.blockers:
        return f"A doubtful fit: {tally}, but does not show a mandatory qualification."
    weighted = fit.weighted_score
    is_strong = weighted >= STRONG_FIT and fit.score >= FAIR_FIT and full * 2 >= len(counted)
    word = "strong" if is_strong else "fair" if weighted >= FAIR_FIT else "weak"
    return f"A {word} fit: {tally}."


def _tools_lacked(fit: Fit) -> str:
    """A must-have tool that earned some points for related work is still not on the resume."""
    lacked = [
        name
        for match in fit.requirements
        if match.required and match.status is MatchStatus.TRANSFERABLE
        if match.kind is RequirementKind.SKILL
        for name in filter(is_name, match.missing_keywords)
    ]
    return f" It shows related work, but not {listed(lacked, 'or')}." if lacked else ""
