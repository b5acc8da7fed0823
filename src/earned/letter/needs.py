"""What the posting wants, in words that a sentence of the letter can repeat."""

import re
from collections.abc import Iterator
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from earned.domain.fit import MatchStatus
from earned.domain.job import RequirementKind
from earned.domain.resume import SectionKind
from earned.ingest.posting.duties import each_duty
from earned.ingest.posting.keywords import keywords
from earned.language.grammar import parts_of_speech, verb_base
from earned.language.wordlists import word_set
from earned.language.words import find_phrase, keys
from earned.letter.articles import lowered, with_articles
from earned.letter.brief import Brief, has, subjects
from earned.verify.proof.employer import addressed
from earned.verify.proof.holdings import listed_skills

UNQUOTABLE = re.compile(
    r"(?<![A-Za-z])\d|[():;*\[{<]|\w/[a-z]| / |\w- |\.\s|\b(?:years?|you|your|yourself|I|must|will"
    r"|should|is|are|preferred|preferably|required|plus|bonus|ideally|desirable|desired|essential"
    r"|advantage|helpful|other duties|etc|candidates?|as (?:needed|assigned|necessary|appropriate)"
    r"|not|no|fast-paced|(?-i:it)|them|these|those|his|her|such as)\b",
    re.IGNORECASE,
)
TERMS_OF_WORK = re.compile(
    r"(?i)(?:be|serve as|perform as|may|expect|report to|work from|travel|start|have)\b"
)
MOST_WORDS, MOST_NEEDS = 17, 40
MASS_OR_PLURAL = ("s", "ing", "ion", "ment", "nce", "ty", "care", "work")


class Form(StrEnum):
    DUTY = "duty"
    """ "Plan lessons"."""
    WORK = "work"
    """ "Planning lessons", or "lesson planning"."""
    ASK = "ask"
    """ "Experience with Kafka"."""


class Need(NamedTuple):
    text: str
    form: Form
    weight: float
    keyword: str = ""
    """Set when only this part of a line can be quoted: a fact then has to name it."""

    @property
    def about(self) -> frozenset[str]:
        return subjects(self.keyword or self.text)


def needs_of(brief: Brief) -> list[Need]:
    """In the posting's order. One that names a tool the applicant lacks would point at the gap."""
    known = keys(" ".join((brief.job.company, *(fact.quote for fact in brief.facts))))
    found = (*_duties(brief), *_requirements(brief))
    return [
        need
        for need in dict.fromkeys(found)
        if need.about
        and need.weight > 0
        and keys(" ".join(re.findall(r"\b[A-Z]\S*", need.text))) <= known
    ][:MOST_NEEDS]


def asked_tools(brief: Brief) -> list[str]:
    """Named tools that the posting asks for and the resume lists outright, must-haves first."""
    skills = [
        name
        for fact in brief.facts
        for name in listed_skills(fact)
        if fact.section is SectionKind.SKILLS
    ]
    asks = sorted(brief.fit.requirements, key=lambda ask: not ask.required)
    asked = [name for a in asks if a.kind is RequirementKind.SKILL for name in a.found_keywords]
    asked += [name for duty in brief.job.duties for name in keywords(duty)]
    spelled = (
        skill if name.isupper() else name
        for name in filter(is_tool, asked)
        for skill in skills
        if find_phrase(name, skill) == (0, len(skill))
    )
    return list({keys(name): name for name in spelled}.values())


def is_tool(name: str) -> bool:
    """A name, as opposed to a subject such as "budgeting", a language or a standard."""
    is_name = not name.islower() or not any(map(parts_of_speech, re.split(r"[ -]", name)))
    is_subject = name.split()[-1].islower() and " " in name
    is_everyday = name.istitle() and name.endswith(("ing", "ment", "tion", "ish", "ese"))
    return is_name and not (is_subject or is_everyday or has("not_tools", name))


def _duties(brief: Brief) -> Iterator[Need]:
    duties = [text for text in each_duty(brief.job.duties) if not TERMS_OF_WORK.match(text)]
    # A string of duties gives way to the single ones that follow it.
    duties = [
        text
        for text, following in pairwise([*duties, "."])
        if not text.startswith(f"{following}, ")
    ]
    for position, text in enumerate(duties):
        first, _, rest = text.partition(" ")
        weight = 1 - 0.3 * position / len(duties) - has("chores", text)
        if _is_quotable(text) and (form := _duty_form(first, rest)):
            rest = rest if first.endswith(",") else with_articles(first.lower(), rest)
            yield Need(addressed(f"{first.lower()} {rest}"), form, weight)
            continue
        for keyword in filter(_is_subject, keywords(text)):
            if len(subjects(keyword)) > 1 and keyword.endswith(MASS_OR_PLURAL):
                yield Need(keyword, Form.WORK, weight - 0.3, keyword)


def _requirements(brief: Brief) -> Iterator[Need]:
    for ask in brief.fit.requirements:
        # "IR(ME)R" is not two tools.
        if ask.kind is not RequirementKind.SKILL or re.search(r"\w\(\w", ask.text):
            continue
        text, weight = ask.text.rstrip(".;, "), 0.9 if ask.required else 0.7
        is_whole = ask.status is MatchStatus.STRONG_MATCH and _is_quotable(text)
        if is_whole and (wanted := _as_noun_phrase(text)):
            yield Need(addressed(wanted), Form.ASK, weight)
        for keyword in filter(_is_subject, ask.found_keywords):
            yield Need(f"experience with {keyword}", Form.ASK, weight - 0.2, keyword)


def _is_subject(keyword: str) -> bool:
    """Not a person, an adjective that lost its noun, or a lone word with too many senses."""
    is_name = keyword.isupper() or (is_tool(keyword) and not keyword.islower())
    if keyword[0].isdigit() or (len(subjects(keyword)) < 2 and not is_name):
        return False
    last = keyword.split()[-1].lower()
    is_person = {last, last.removesuffix("s")} & word_set("roles", "titles")
    return is_tool(keyword) or not (is_person or parts_of_speech(last) == {"ADJ"})


def _as_noun_phrase(text: str) -> str | None:
    first, _, rest = text.partition(" ")
    if first.lower() in ("ability", "understanding"):
        return f"{'the' if first.lower() == 'ability' else 'an'} {first.lower()} {rest}"
    if first.lower() in word_set("letter", "asked_nouns"):
        rates_a_tool = first.lower() in ("strong", "solid", "excellent") and rest[:1].isupper()
        is_bare = rates_a_tool and not rest.split()[-1].islower()
        return f"{first.lower()} {rest}{' skills' * is_bare}"
    return lowered(text) if rest and text.endswith((" experience", " skills")) else None


def _duty_form(first: str, rest: str) -> Form | None:
    verb = first.lower().rstrip(",")
    if not rest or not verb_base(verb):
        return None
    if verb == verb_base(verb):
        return None if rest.startswith("of ") else Form.DUTY
    return Form.WORK if verb.endswith("ing") else None


def _is_quotable(text: str) -> bool:
    is_open_list = ", " in text and not re.search(r"\b(?:and|or)\b", text.rpartition(",")[2])
    is_plain = not (UNQUOTABLE.search(text) or text.isupper() or is_open_list)
    return is_plain and len(text.split()) <= MOST_WORDS and not has("puffery", text)
