"""Headline tools: those the posting asks for and the applicant has both listed and used."""

import re

from earned.domain.job import Job
from earned.domain.resume import Resume, SectionKind
from earned.language.grammar import parts_of_speech
from earned.language.words import find_phrase
from earned.tailor.paths import ENTRY_KINDS
from earned.tailor.phrases import Rewording

MOST_ADDED = 3
HEADLINE_TOOLS = 5


def name_headline_tools(text: str, resume: Resume, job: Job) -> Rewording | None:
    """`text` is the summary's last passage."""
    summary = " ".join(line.text for line in resume.lines(SectionKind.SUMMARY))
    tools = _tools_used(resume, job)[:HEADLINE_TOOLS]
    omitted = [tool for tool in tools if not find_phrase(tool, summary)]
    if not omitted or len(tools) - len(omitted) >= MOST_ADDED:
        return None
    *first, last = omitted[:MOST_ADDED]
    names = f"{', '.join(first)} and {last}" if first else last
    stop = "" if text.endswith((".", "!", "?")) else "."
    subject = "My experience" if re.search(r"\b(?:I|[Mm]y)\b(?![/&-])", summary) else "Experience"
    return Rewording(
        f"{text}{stop} {subject} includes {names}.",
        f"The posting asks for {names}, which your work shows and your summary leaves out.",
    )


def _tools_used(resume: Resume, job: Job) -> list[str]:
    skills = "\n".join(line.text for line in resume.lines(SectionKind.SKILLS))
    work = [passage.text for entry in resume.entries(*ENTRY_KINDS) for passage in entry.passages]
    asked = (keyword for need in job.requirements if need.required for keyword in need.keywords)
    return [
        keyword
        for keyword in dict.fromkeys(asked)
        if find_phrase(keyword, skills) and any(_names(keyword, text) for text in work)
    ]


def _names(keyword: str, text: str) -> bool:
    """As a name, not as an everyday word or the bullet's opening verb."""
    span = find_phrase(keyword, text)
    said = text[slice(*span)] if span and span[0] else ""
    return bool(said) and not (said.islower() and parts_of_speech(said.split()[0]))
