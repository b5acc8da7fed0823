"""Degrees, licences and tools that the posting asks for, and one gap named honestly."""

import re
from collections.abc import Iterator

from earned.domain.fit import MatchStatus
from earned.domain.job import RequirementKind
from earned.domain.letter import Length
from earned.domain.resume import Entry, SectionKind
from earned.ingest.posting.cues import cue
from earned.language.credentials import DegreeLevel, degree_level, degrees
from earned.language.sentences import sentences
from earned.language.wordlists import word_set
from earned.language.words import find_phrase, keys
from earned.letter.articles import lowered, with_article, with_the
from earned.letter.brief import Brief, Line, listed, sentence, subjects
from earned.letter.needs import asked_tools, is_tool
from earned.verify.proof.holdings import GRADE, held_certificates, is_graduate, is_studying

DOCUMENT = re.compile(
    r"\b(?:licen[cs]e|certificate|card|diploma|clearance|permit|ticket|endorsement)\b", re.I
)
STATUS = re.compile(r"(?:Registered|Licensed|Certified|Admitted) (?:with|by|in|to|as) ")
MASS_NOUN = re.compile(r"\b(?:certification|registration|licensure|accreditation)s?\b", re.I)
BEFORE_FIELD = re.compile(r"(?: \(Hons\))?(?= (?!Degree)[A-Z])")
MOST_CERTIFICATES, MOST_TOOLS = 3, 4
SAYS_NOTHING = "certified certification license licensed current valid active state"


def studies(brief: Brief) -> list[Line]:
    """For an opening with no career to tell of."""
    entries = brief.resume.entries(SectionKind.EDUCATION)
    return brief.first(map(sentence, filter(None, (_study(entry, brief) for entry in entries))))


def qualifications(brief: Brief, already: str) -> list[Line]:
    """`already` is the rest of the letter, which is not repeated."""
    is_short = brief.options.length is Length.SHORT
    degree = "" if is_short else next((d for d in _asked_degrees(brief) if d not in already), "")
    certificates = _certificates(brief)
    both = f"{degree}, and {certificates}" if degree and certificates else ""
    if both and certificates.startswith("I hold"):
        both = f"{degree}, as well as {certificates.removeprefix('I hold ')}"
    if not degree.startswith("I hold"):
        both = ""
    held = brief.first(sentence(text) for text in (both, certificates, degree) if text)
    tools = [tool for tool in asked_tools(brief) if not find_phrase(tool, already)][:MOST_TOOLS]
    used = (
        f"Of the tools you mention, I have also worked with {listed(tools)}."
        if len(tools) > 1
        else ""
    )
    return [*([] if is_short else brief.first([used])), *held]


def public_work(brief: Brief) -> list[Line]:
    """The approved proof that has most in common with the posting, in its own first sentence."""
    asked = subjects(brief.job.text)
    records = [sentences(proof.text)[0].text for proof in brief.public_work]
    usable = (text for text in records if text.startswith("I published "))
    return brief.first(sorted(usable, key=lambda text: -len(subjects(text) & asked)))


def gap(brief: Brief) -> list[Line]:
    return brief.first(_admissions(brief)) if brief.options.name_gap else []


def _admissions(brief: Brief) -> Iterator[str]:
    lacked = [
        keyword
        for match in brief.fit.gaps
        if match.kind is RequirementKind.SKILL
        for keyword in match.missing_keywords[:1]
        if not any(find_phrase(keyword, fact.quote) for fact in brief.facts)
    ]
    for name in sorted(lacked, key=lambda name: not is_tool(name)):
        if is_tool(name):
            yield f"I have not yet worked with {name}, but I would be glad to learn it."
        elif " " in name or name.endswith("ing"):
            yield f"I do not yet have experience with {name}, but I would be glad to learn."


def _asked_degrees(brief: Brief) -> Iterator[str]:
    entries = {entry.id: entry for entry in brief.resume.entries(SectionKind.EDUCATION)}
    for match in brief.fit.requirements:
        if match.kind is RequirementKind.DEGREE and match.status is MatchStatus.STRONG_MATCH:
            for fact in match.evidence:
                entry = entries.get(fact.entry_id or "")
                if entry and degree_level(entry.title) is not DegreeLevel.SECONDARY:
                    yield from filter(None, [_study(entry, brief)])


def _study(entry: Entry, brief: Brief) -> str:
    named = degrees(entry.title)
    if not (named or re.search(r"\b(?:Diploma|Certificate)\b", entry.title)):
        return ""
    name = GRADE.split(entry.title)[0]
    name = re.sub(r",? \(?(?:in progress|expected|under ?way).*", "", name, flags=re.I)
    if named and (award := BEFORE_FIELD.match(name, named[0].end)):
        name = f"{name[: award.end()]} in{name[award.end() :]}"
    elif " in " not in name and not re.search(r"\d|Class|[Hh]ono|Distinction|Merit", name):
        name = name.replace(", ", " in ", 1)
    name, school = with_article(name.partition(", ")[0]), with_the(entry.organization)
    if is_graduate(entry, brief.today):
        return f"I hold {name}" + (f" from {school}" if school else "")
    if is_studying(entry, brief.today):
        return f"I am studying for {name}" + (f" at {school}" if school else "")
    return ""


def _certificates(brief: Brief) -> str:
    kinds = (RequirementKind.LICENCE, RequirementKind.CLEARANCE)
    names = []
    for match in brief.fit.requirements:
        if match.kind in kinds and match.status is MatchStatus.STRONG_MATCH:
            held = [
                name
                for fact in match.evidence
                for position, name in enumerate(held_certificates(fact, brief.today))
                if not (position and _is_detail(name))
            ]
            asked = subjects(match.text) - keys(SAYS_NOTHING)
            names += [name for name in held if asked & keys(name) or len(held) == 1]
    names = [name for name in dict.fromkeys(names) if name.lower() not in SAYS_NOTHING.split()]
    if not names:
        return ""
    if len(names) == 1 and _is_person(names[0]):
        return f"I am {with_article(names[0])}"
    statuses = [name for name in names if STATUS.match(name)]
    if statuses == names:
        return f"I am {names[0][0].lower()}{names[0][1:]}"
    names = [name for name in names if name not in statuses]
    documents = [name for name in names if DOCUMENT.search(name) or MASS_NOUN.search(name)]
    others = [name for name in names if name not in documents][:MOST_CERTIFICATES]
    parts = [lowered(name) for name in documents[:MOST_CERTIFICATES]]
    parts = [part if MASS_NOUN.search(part) else with_article(part) for part in parts]
    if others:
        parts.append(f"the {listed(others)} credential{'s' * (' and ' in listed(others))}")
    return f"I hold {listed(parts)}"


def _is_detail(name: str) -> bool:
    """What follows a credential's name after a comma: its state, its class, its terms."""
    is_term = re.match(r"(?i)(?:with|class|valid|expires?|issued|no|number)\b", name)
    return bool(is_term or cue("places", "regions").fullmatch(name))


def _is_person(name: str) -> bool:
    said = name.partition(" (")[0].lower().split()
    is_status = said[0] in ("certified", "licensed", "registered", "chartered")
    return is_status and said[-1] in word_set("roles", "titles")
