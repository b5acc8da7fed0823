"""The sentence that opens a paragraph: what the employer asks for, which its facts then answer."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from earned.domain.fit import MatchStatus, RequirementMatch
from earned.domain.job import RequirementKind
from earned.domain.resume import SectionKind
from earned.language.grammar import parts_of_speech, verb_base
from earned.language.wordlists import word_set
from earned.language.words import find_phrase
from earned.letter.articles import lowered
from earned.letter.brief import Brief, has, listed, subjects
from earned.letter.posts import employer_of
from earned.letter.stories import Story
from earned.verify.proof.employer import addressed, duties
from earned.verify.proof.holdings import listed_skills, shows_use

UNQUOTABLE = re.compile(
    r"[\d():;/*]|\.\s|\b(?:years?|you|your|yourself|I|must|will|should|is|are|preferred|preferably"
    r"|required|plus|bonus|ideally|desirable|desired|essential|advantage|helpful|other duties|etc"
    r"|candidates?|as needed|as assigned|not|no|fast-paced)\b",
    re.IGNORECASE,
)
MOST_WORDS, MOST_TOOLS = 17, 3

PRONOUNS = ("it", "both", "all three")


class Theme(NamedTuple):
    text: str
    lead: Story
    """The fact that answers it most directly."""
    strength: float
    about: frozenset[str]
    names_employer: bool = False


def theme_of(group: Sequence[Story], brief: Brief, earlier: Theme | None) -> Theme | None:
    turn = "second" if earlier else "first"
    themes = (
        theme._replace(strength=theme.strength - 0.25 * position)
        for position, story in enumerate(group)
        for theme in (
            *_tools(story, group, brief, earlier),
            *_requirements(story, brief, turn),
            *_duties(story, brief, turn),
            *_keywords(story, brief, turn),
        )
        if theme.text not in brief.refused
        and not (earlier and len(theme.about & earlier.about) * 2 >= len(theme.about))
    )
    return max(themes, key=lambda theme: theme.strength, default=None)


def asked_tools(brief: Brief) -> list[str]:
    """Named tools that the posting asks for and the resume lists outright, must-haves first."""
    skills = [
        name
        for fact in brief.facts
        for name in listed_skills(fact)
        if fact.section is SectionKind.SKILLS
    ]
    asks = sorted(brief.fit.requirements, key=lambda ask: not ask.required)
    named = (
        name for ask in asks if ask.kind is RequirementKind.SKILL for name in ask.found_keywords
    )
    return [
        name
        for name in dict.fromkeys(named)
        if is_tool(name) and any(find_phrase(name, skill) == (0, len(skill)) for skill in skills)
    ]


def is_tool(name: str) -> bool:
    """A name, as opposed to a subject such as "budgeting", a language or a standard."""
    is_name = not name.islower() or not any(map(parts_of_speech, re.split(r"[ -]", name)))
    is_subject = name.split()[-1].islower() and " " in name
    is_everyday = name.istitle() and name.endswith(("ing", "ment", "tion", "ish", "ese"))
    return is_name and not (is_subject or is_everyday or has("not_tools", name))


def _tools(
    story: Story, group: Sequence[Story], brief: Brief, earlier: Theme | None
) -> Iterator[Theme]:
    employer = employer_of(story.entry)
    beside = [story, *(other for other in group if other is not story and other.is_beside(story))]
    tools = [
        tool
        for each in beside
        for tool in asked_tools(brief)
        if shows_use(each.clause, tool) and not (earlier and subjects(tool) <= earlier.about)
    ]
    tools = list(dict.fromkeys(tools))[:MOST_TOOLS]
    if not (employer and tools and shows_use(story.clause, tools[0])):
        return
    if earlier or not story.entry.period.current:
        which = ("which", "both of which", "all of which")[len(tools) - 1]
        used = f"{which} I {'have used' if story.entry.period.current else 'used'}"
    else:
        used = f"and I have used {PRONOUNS[len(tools) - 1]}"
    ask = brief.phrase("second_ask" if earlier else "first_ask")
    text = f"{ask} {'' if earlier else 'experience with '}{listed(tools)}, {used} at {employer}"
    strength = 0.4 + 0.55 * len(tools) - 0.3 * bool(earlier and earlier.names_employer)
    yield Theme(text.rstrip(".") + ".", story, strength, subjects(" ".join(tools)), True)


def _requirements(story: Story, brief: Brief, turn: str) -> Iterator[Theme]:
    for ask, worth in story.asks.items():
        text = ask.text.rstrip(".;, ")
        if _is_quotable(text) and _is_answered(ask, story) and (wanted := _as_noun_phrase(text)):
            sentence = f"{brief.phrase(f'{turn}_ask')} {addressed(wanted)}."
            yield Theme(sentence, story, 0.5 + worth, subjects(text))


def _keywords(story: Story, brief: Brief, turn: str) -> Iterator[Theme]:
    """When no requirement can be quoted whole, the part of one that this fact names."""
    named = [
        keyword
        for ask in story.asks
        if ask.kind is RequirementKind.SKILL
        for keyword in ask.found_keywords
        if (is_tool(keyword) or " " in keyword)
        and shows_use(story.clause, keyword)
        and keyword.split()[-1].lower() not in word_set("roles", "titles")
    ]
    for keyword in named[:1]:
        text = f"{brief.phrase(f'{turn}_ask')} experience with {keyword}."
        yield Theme(text, story, 0.7, subjects(keyword))


def _is_answered(ask: RequirementMatch, story: Story) -> bool:
    """A reader should see the link without help, and no part of the ask should be left hanging."""
    is_met = ask.status is MatchStatus.STRONG_MATCH and ask.kind is RequirementKind.SKILL
    shared = subjects(ask.text) & subjects(story.clause)
    return is_met and (len(shared) > 1 or _is_all_of(shared, ask))


def _is_all_of(shared: frozenset[str], ask: RequirementMatch) -> bool:
    named = (subjects(keyword) for keyword in ask.found_keywords)
    return bool(shared) and (shared == subjects(ask.text) or shared in named)


def _as_noun_phrase(text: str) -> str | None:
    first, _, rest = text.partition(" ")
    if first.lower() in ("ability", "understanding"):
        return f"{'the' if first.lower() == 'ability' else 'an'} {first.lower()} {rest}"
    if first.lower() in word_set("letter", "asked_nouns"):
        rates_a_tool = first.lower() in ("strong", "solid", "excellent") and rest[:1].isupper()
        is_bare = rates_a_tool and not rest.split()[-1].islower()
        return f"{first.lower()} {rest}{' skills' * is_bare}"
    return lowered(text) if rest and text.endswith((" experience", " skills")) else None


def _duties(story: Story, brief: Brief, turn: str) -> Iterator[Theme]:
    for text in duties(brief.job):
        first, _, rest = text.partition(" ")
        verb = first.lower().rstrip(",")
        shared = subjects(text) & subjects(story.clause)
        is_order = verb == verb_base(verb) and not rest.startswith("of ")
        if is_order and _is_quotable(text) and len(shared) >= max(2, len(subjects(text)) / 3):
            sentence = f"{brief.phrase(f'{turn}_duty')} {first.lower()} {addressed(rest)}."
            strength = 0.7 + 0.15 * len(shared) + len(shared) / len(subjects(text))
            yield Theme(sentence, story, strength, subjects(text))


def _is_quotable(text: str) -> bool:
    is_open_list = ", " in text and not re.search(r"\b(?:and|or)\b", text.rpartition(",")[2])
    is_plain = not (UNQUOTABLE.search(text) or text.isupper() or is_open_list)
    return is_plain and len(text.split()) <= MOST_WORDS
