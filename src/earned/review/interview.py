"""Interview defence: the question behind each claim, and an honest answer to each gap."""

import re
from collections.abc import Iterator, Sequence

from earned.domain.claim import CheckReport, Claim, Verdict
from earned.domain.fact import Fact, Origin, applicant_facts
from earned.domain.fit import Fit, MatchStatus, RequirementMatch
from earned.domain.job import Job, RequirementKind
from earned.domain.resume import Resume, SectionKind
from earned.domain.review import GapAdvice, InterviewPrep, InterviewQuestion
from earned.ingest.posting.casing import is_everyday, is_known_tool
from earned.language.openings import phrase_pattern
from earned.language.quantities import Hedge, Quantity, Unit, quantities
from earned.language.words import find_phrase, keys
from earned.verify.cues import cues

CHANGE = re.compile(
    r"\bfrom (?:[a-z]+ )?[$£€]?\d\S*(?: [^\s,;]+){0,3}? to (?:[a-z]+ )?[$£€]?\d(?:[.,]?[\w%])*"
    r"(?: (?:second|minute|hour|day|week|month)s?\b)?"
)
OWN_WORDS = {
    "why": "Why does that matter to you, and why here rather than elsewhere?",
    "referrer": "How do you know the person who referred you, and what did they tell you?",
}
PAPER_QUESTIONS: dict[SectionKind | None, str] = {
    SectionKind.EDUCATION: "What from your studies would you use most in this job?",
    SectionKind.CERTIFICATIONS: "Is that in good standing today, and when is it due for renewal?",
}
FOLLOW_UPS = (
    "What was hardest about your own part?",
    "What would you do differently now?",
    "Who else was involved, and what did they do?",
)
COUNTED = re.compile(r" (?:(?!(?:a|an|per|of|on|in|to|for)\b)[\w-]+ ){0,3}?\w\w+[^s\W]s\b")
LISTS = (SectionKind.SKILLS, SectionKind.LANGUAGES)
RESULTS = (Unit.PERCENT, Unit.MONEY, Unit.TIMES)
PAPERS = (RequirementKind.LICENCE, RequirementKind.CLEARANCE)
MOST_NAMED = 3


def prepare_interview(check: CheckReport, fit: Fit, resume: Resume, job: Job) -> InterviewPrep:
    found = dict.fromkeys(name for ask in fit.requirements for name in ask.found_keywords)
    tools = list(filter(_is_tool, found))
    claims = (c for c in check.claims if c.verdict is Verdict.VERIFIED and c.evidence)
    unmet = [ask for ask in fit.requirements if ask.status is MatchStatus.TRANSFERABLE]
    unmet += [ask for ask in fit.requirements if _is_short_of_a_must(ask)]
    work = [fact for fact in applicant_facts(resume) if fact.entry_id and not fact.is_heading]
    return InterviewPrep(
        questions=tuple(_question(claim, tools, job, turn) for turn, claim in enumerate(claims)),
        gaps=tuple(
            _gap(ask, work, fit)
            for ask in sorted((*fit.gaps, *unmet), key=lambda ask: not ask.required)
        ),
    )


def _is_short_of_a_must(ask: RequirementMatch) -> bool:
    is_hard = ask.required and ask.kind is not RequirementKind.SOFT_SKILL
    return is_hard and ask.status is MatchStatus.PARTIAL_MATCH


def _is_tool(name: str) -> bool:
    """ "Kafka" and "AWS", but not "Spanish" or "Unit Testing"."""
    is_word = name.islower() or all(map(is_everyday, name.split())) or name.endswith(("ish", "ese"))
    return is_known_tool(name) or not is_word


def _question(claim: Claim, tools: Sequence[str], job: Job, turn: int) -> InterviewQuestion:
    own = [fact for fact in claim.evidence if fact.origin.is_applicant]
    named = [tool for tool in tools if find_phrase(tool, claim.text)]
    if not own:
        question, caution = _about_employer(claim, job)
    elif named and any(fact.section in LISTS for fact in own):
        question, caution = _about_tools(named, own)
    elif own[0].origin is Origin.CONFIRMED and not quantities(claim.text):
        question = OWN_WORDS.get(own[0].id, "What exactly was your part in that?")
        caution = "No document backs these words of yours, so add nothing that you cannot show."
    elif own[0].section in (SectionKind.EDUCATION, SectionKind.CERTIFICATIONS):
        question = PAPER_QUESTIONS[own[0].section]
        caution = "Give its exact name and date, and have the document to hand: they may check."
    elif own[0].is_heading or own[0].section is SectionKind.SUMMARY:
        question, caution = _about_career(own)
    else:
        question = _about_work(claim.text, own[0], named, turn)
        caution = " ".join(list(_cautions(own[0]))[:2])
    return InterviewQuestion(
        claim=claim.text, question=question, evidence=claim.evidence, caution=caution
    )


def _about_employer(claim: Claim, job: Job) -> tuple[str, str]:
    quote = claim.evidence[0].quote
    asks = (*job.duties, *(ask.text for ask in job.requirements))
    if claim.evidence[0].origin is Origin.POSTING and any(
        find_phrase(text, quote) or find_phrase(quote, text) for text in asks
    ):
        return (
            f"Your letter says “{claim.text.rstrip('.')}”. What is the closest you have done?",
            "Answer with work from your resume, at its real scale, and say what would be new.",
        )
    return (
        f"What interests you about that, and what else do you know of {job.company or 'us'}?",
        f"You know this only from {claim.evidence[0].place.lower().replace('post', 'the post')}; "
        "say that you read it, and ask rather than assume the rest.",
    )


def _about_tools(named: Sequence[str], own: Sequence[Fact]) -> tuple[str, str]:
    question = f"What is the hardest problem you have solved with {_either(named)}?"
    if work := next((fact for fact in own if fact.section not in LISTS), None):
        return question, f"Keep to what you did ({work.place}): having used it is not mastery."
    return question, "This rests on your list of skills alone: say where you used each, and when."


def _about_career(own: Sequence[Fact]) -> tuple[str, str]:
    if not own[0].is_heading:
        return (
            "Which roles does that description of you rest on?",
            "It comes from your summary, so be ready to match it to dated roles.",
        )
    caution = "Give titles and dates exactly as the resume does: a reference check will."
    if len(own) > 1:
        return f"How did your work differ between {own[0].place} and {own[1].place}?", caution
    return f"What were you answerable for in that role ({own[0].place})?", caution


def _about_work(text: str, fact: Fact, tools: Sequence[str], turn: int) -> str:
    figure = _main_figure(fact.quote)
    if change := CHANGE.search(text):
        first = f"How was the change {change[0]} measured, and over what period?"
    elif figure and figure.unit in RESULTS:
        first = f"How did you arrive at {figure.text}, and what does it include?"
    elif figure and (counted := COUNTED.match(fact.quote, figure.end)):
        first = f"Tell me more about the {figure.text}{counted[0]}."
    else:
        first = f"Take me through one case of this: “{fact.quote.rstrip('.')}”."
    if _opens_with(fact, "took_part"):
        return f"{first} Which part was yours, and who led?"
    if _opens_with(fact, "led"):
        return f"{first} Which decisions were yours?"
    if tools:
        return f"{first} What did you do with {tools[0]} yourself?"
    return f"{first} {FOLLOW_UPS[turn % len(FOLLOW_UPS)]}"


def _cautions(fact: Fact) -> Iterator[str]:
    """Most pressing first."""
    quote, figure = fact.quote, _main_figure(fact.quote)
    if share := _opens_with(fact, "took_part"):
        yield f"Your resume says “{share}”: do not let that become leading or owning it."
    if trial := phrase_pattern("cues", "trial").search(quote):
        yield f"It was a {trial[0].lower()}: do not speak of it as rolled out."
    if "; " in quote and figure and figure.start > quote.index("; "):
        yield "The resume puts the result beside your work, and does not say that you caused it."
    if figure and figure.hedge is not Hedge.EXACT and not CHANGE.search(quote):
        yield f"{figure.text} is approximate on your resume; say so, and do not round it up."
    elif change := CHANGE.search(quote):
        yield f"Give both ends, {change[0]}, and name anything else that helped."
    elif figure:
        yield f"Keep to {figure.text}, which belongs to this work alone ({fact.place})."
    if _opens_with(fact, "led"):
        yield "Say which work you did yourself and which you directed."
    if not figure:
        yield "Your resume gives no exact figure for this, so offer none that you cannot show."


def _opens_with(fact: Fact, rung: str) -> str:
    """The opening words, if they stand on this rung of the ownership ladder."""
    if fact.quote.lower().startswith("co-"):
        return fact.quote.partition(" ")[0] if rung == "took_part" else ""
    opening = (cue for cue in cues(fact.quote, rung, "ladder") if cue.start <= len("Was a "))
    return next((cue.text for cue in opening), "")


def _main_figure(text: str) -> Quantity | None:
    """A result before a count. "Halving" and the size in "32-bed unit" are none to quote back."""
    figures = [
        each
        for each in quantities(text)
        if each.unit is not Unit.YEAR and not each.is_rough
        if not re.search(r"\w-[a-z]", text[each.start : each.end + 2]) or each.is_spelled
    ]
    return max(figures, key=lambda each: (each.unit in RESULTS, not each.is_spelled), default=None)


def _gap(ask: RequirementMatch, work: Sequence[Fact], fit: Fit) -> GapAdvice:
    quoted, missing = f"“{ask.text.rstrip('.')}”", ask.missing_keywords
    # Everyday words lose their sense outside the posting's sentence.
    names = (
        list(filter(_is_tool, missing))
        if len(missing) > 1
        else [m for m in missing if " " in m or _is_tool(m)]
    )
    lacked = _either(names) if names else f"this: {quoted}"
    nearest = ask.evidence[:2] or _nearest(ask, work)
    example = f" The nearest thing you have is “{_one_line(nearest[0])}”" if nearest else ""
    if ask.kind in (*PAPERS, RequirementKind.DEGREE):
        question = f"Do you meet this requirement: {quoted}?"
        advice = "Say exactly what you hold today, and give a date for anything under way."
        if ask.text in fit.blockers:
            advice += " It is mandatory, so ask before you apply whether anything else will do."
        nearest = ask.evidence[:2]
    elif ask.kind is RequirementKind.SOFT_SKILL:
        question = f"Tell me about a time that shows this: {quoted}."
        advice = "A resume seldom shows this, so prepare one true story with its outcome."
    elif ask.status is MatchStatus.PARTIAL_MATCH:
        question = f"How close do you come to {quoted}?"
        advice = f"{ask.reason} Give the real extent first, then your best example of it."
    else:
        question = f"What experience do you have with {lacked}?"
        advice = "Your resume does not show this; if you have none, say so first."
        if example:
            advice += f"{example}: say what carries over and what you would have to learn."
        else:
            advice += " Nothing on it comes close, so say what you would do first to learn it."
    return GapAdvice(requirement=ask.text, question=question, advice=advice, evidence=nearest)


def _nearest(ask: RequirementMatch, work: Sequence[Fact]) -> tuple[Fact, ...]:
    """The line that shares most words with the requirement, if that is more than chance."""
    wanted = keys(ask.text) - keys("experience years work team ability skills")
    best = max(work, key=lambda fact: len(wanted & keys(fact.quote)), default=None)
    return (best,) if best and len(wanted & keys(best.quote)) > 1 else ()


def _one_line(fact: Fact) -> str:
    return fact.place if fact.is_heading else fact.quote.rstrip(".")


def _either(names: Sequence[str]) -> str:
    *first, last = names[:MOST_NAMED]
    return f"{', '.join(first)} or {last}" if first else last
