"""What the posting asks for that one fact answers, each as a sentence to open with."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from earned.domain.fit import MatchStatus, RequirementMatch
from earned.domain.job import RequirementKind
from earned.domain.resume import SectionKind
from earned.ingest.posting.keywords import keywords
from earned.ingest.posting.tenure import tenure_asked
from earned.language.grammar import parts_of_speech, verb_base
from earned.language.openings import phrase_pattern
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
LONG_WORD = 10
MASS_OR_PLURAL = ("s", "ing", "ion", "ment", "nce", "ty", "care", "work")
PRONOUNS = ("it", "both", "all three")


class Theme(NamedTuple):
    text: str
    lead: Story
    """The fact that answers it most directly."""
    strength: float
    about: frozenset[str]
    names_employer: bool = False


def asks_answered(
    story: Story, group: Sequence[Story], brief: Brief, earlier: Theme | None
) -> Iterator[Theme]:
    yield from _tools(story, group, brief, earlier)
    for kind in (_requirements, _duties, _keywords, _duty_subjects, _fields):
        yield from kind(story, brief, "second" if earlier else "first")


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
    for ask in story.asks:
        named = ask.found_keywords if ask.kind is RequirementKind.SKILL else ()
        for keyword in (each for each in named if _is_about(each, ask.text, story)):
            text = f"{brief.phrase(f'{turn}_ask')} experience with {keyword}."
            yield Theme(text, story, 0.7 if ask.required else 0.6, subjects(keyword))


def _fields(story: Story, brief: Brief, turn: str) -> Iterator[Theme]:
    """The field in which the posting wants years, if this role counted towards them."""
    for ask in brief.fit.requirements:
        is_counted = any(fact.entry_id == story.entry.id for fact in ask.evidence)
        is_met = ask.status is MatchStatus.STRONG_MATCH and ask.kind is RequirementKind.SKILL
        for field in ask.keywords if is_counted and is_met and tenure_asked(ask.text) else ():
            about = subjects(field)
            is_named = re.search(
                rf"\b(?:in|of) {re.escape(field)}(?! or| and|,| [a-z]+s\b)", ask.text
            )
            is_told = about & subjects(f"{story.entry.title} {story.clause}")
            if is_named and is_told and _is_field(field):
                text = f"{brief.phrase(f'{turn}_ask')} experience in {field}."
                yield Theme(text, story, 0.5, about)


def _duty_subjects(story: Story, brief: Brief, turn: str) -> Iterator[Theme]:
    """When no duty can be quoted whole, the part of one that this fact names."""
    for duty in duties(brief.job):
        for keyword in keywords(duty):
            is_phrase = len(subjects(keyword)) > 1 and keyword.endswith(MASS_OR_PLURAL)
            if is_phrase and _is_about(keyword, duty, story):
                text = f"{brief.phrase(f'{turn}_work')} {keyword}."
                yield Theme(text, story, 0.6, subjects(keyword))


def _is_about(keyword: str, asked: str, story: Story) -> bool:
    """A lone everyday word has too many senses to be a theme, and "IR(ME)R" is not two tools."""
    about = subjects(keyword)
    if re.search(r"\w\(\w", asked) or not _is_subject(keyword):
        return False
    if is_tool(keyword) or len(about) < 2:
        is_spelled = len(keyword) > LONG_WORD and keyword.removesuffix("s") in story.clause
        is_term = (is_tool(keyword) and not keyword.islower()) or " " in keyword or is_spelled
        return is_term and shows_use(story.clause, keyword)
    is_denied = phrase_pattern("framing", "not_used").search(story.clause)
    return about <= subjects(story.clause) and not is_denied


def _is_field(keyword: str) -> bool:
    is_term = " " in keyword or keyword.endswith("ing")
    return is_term and _is_subject(keyword) and not is_tool(keyword)


def _is_subject(keyword: str) -> bool:
    """Not a person, and not an adjective that lost its noun."""
    last = keyword.split()[-1].lower()
    is_person = {last, last.removesuffix("s")} & word_set("roles", "titles")
    return is_tool(keyword) or not (is_person or parts_of_speech(last) == {"ADJ"})


def _is_answered(ask: RequirementMatch, story: Story) -> bool:
    """A reader should see the link without help, and no part of the ask should be left hanging."""
    is_met = ask.status is MatchStatus.STRONG_MATCH and ask.kind is RequirementKind.SKILL
    shared = subjects(ask.text) & subjects(story.clause)
    return is_met and (len(shared) > 1 or _is_all_of(shared, ask))


def _is_all_of(shared: frozenset[str], ask: RequirementMatch) -> bool:
    named = (subjects(keyword) for keyword in ask.found_keywords)
    is_brief = len(subjects(ask.text)) <= 3
    return bool(shared) and (shared == subjects(ask.text) or (is_brief and shared in named))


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
        about = subjects(text)
        shared = about & subjects(story.clause)
        is_answered = len(shared) >= 3 or (len(shared) == 2 and len(about) <= 4)
        if is_answered and _is_quotable(text) and (kind := _duty_kind(first, rest)):
            said = f"{first.lower()} {rest}" if kind == "duty" else lowered(text)
            sentence = f"{brief.phrase(f'{turn}_{kind}')} {addressed(said)}."
            strength = 0.7 + 0.15 * len(shared) + len(shared) / len(about)
            yield Theme(sentence, story, strength, about)


def _duty_kind(first: str, rest: str) -> str:
    """ "duty" for an order such as "plan lessons", "work" for "planning lessons", or neither."""
    verb = first.lower().rstrip(",")
    if not rest or not verb_base(verb):
        return ""
    if verb == verb_base(verb):
        return "" if rest.startswith("of ") else "duty"
    return "work" if verb.endswith("ing") else ""


def _is_quotable(text: str) -> bool:
    is_open_list = ", " in text and not re.search(r"\b(?:and|or)\b", text.rpartition(",")[2])
    is_plain = not (UNQUOTABLE.search(text) or text.isupper() or is_open_list)
    return is_plain and len(text.split()) <= MOST_WORDS
