"""How nearly one fact of the resume answers one need of the posting."""

import re
from typing import NamedTuple

from earned.language.grammar import verb_base
from earned.language.openings import phrase_pattern
from earned.language.wordlists import word_set
from earned.letter.brief import Brief, has, subjects
from earned.letter.needs import Need, is_tool
from earned.letter.stories import Story
from earned.verify.proof.holdings import shows_use

UNRELATED, RELATED, ANSWERS, PLAINLY_ANSWERS = 0.25, 0.33, 0.41, 0.5
"""Steps of closeness: the cosine of a need and a fact, and a little for each shared subject."""
SHARED_SUBJECT = 0.07


class Link(NamedTuple):
    need: Need
    story: Story
    closeness: float


def link_of(need: Need, story: Story, brief: Brief) -> Link:
    return Link(need, story, _closeness(need, story, brief))


def _closeness(need: Need, story: Story, brief: Brief) -> float:
    if need.keyword:
        return PLAINLY_ANSWERS * _names(story, need.keyword)
    if has("over_people", need.text.partition(" ")[0]) and not _is_over_people(story):
        return 0
    common = need.about & subjects(story.clause)
    shared = len(common) + 3 * _is_abbreviated(need.text, story.clause)
    if brief.embedder:
        # To draft a report is not to draft a reply, so the verb alone earns nothing.
        shared -= common == subjects(need.text.partition(" ")[0]) != frozenset()
        return brief.similarity(need.text, story.line) + SHARED_SUBJECT * min(shared, 3)
    is_most = shared >= 3 or (shared == 2 and len(need.about) <= 4) or shared == len(need.about)
    return PLAINLY_ANSWERS if is_most else RELATED * (shared == 2)


def _is_over_people(story: Story) -> bool:
    """To care for patients is near in its words to supervising those who do, and no answer."""
    verbs = {verb_base(word) for word in re.findall(r"[a-z]+", story.clause)}
    return bool(verbs & (word_set("letter", "over_people") | word_set("letter", "guiding")))


def _is_abbreviated(need: str, clause: str) -> bool:
    """ "Suspicious activity reports", where the resume says "SARs"."""
    initials = "".join(word[0] for word in re.findall(r"\w+|,", need)).upper()
    return any(short in initials for short in re.findall(r"\b([A-Z]{3,5})s?\b", clause))


def _names(story: Story, keyword: str) -> bool:
    if is_tool(keyword):
        return shows_use(story.clause, keyword)
    is_denied = phrase_pattern("framing", "not_used").search(story.clause)
    return subjects(keyword) <= subjects(story.clause) and not is_denied
