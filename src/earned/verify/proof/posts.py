"""Which entries a phrase such as "a nurse at Mercy Hospital" names, title and employer together."""

import re
from collections import defaultdict
from functools import lru_cache

from earned.domain.resume import Entry, SectionKind
from earned.language.openings import is_limited
from earned.language.wordlists import word_set
from earned.verify.evidence import Evidence
from earned.verify.proof.wording import name_of

Index = dict[tuple[str, ...], list[Entry]]


def by_title(phrase: str, evidence: Evidence) -> list[Entry]:
    """The phrase is a whole title, alone or with that entry's employer."""
    return _indexes(evidence)[0].get(name_of(phrase), [])


def by_employer(phrase: str, evidence: Evidence) -> list[Entry]:
    return _indexes(evidence)[1].get(name_of(phrase), [])


def section_of(entry: Entry, evidence: Evidence) -> SectionKind | None:
    return evidence.headings[entry.id].section


def short_title(title: str) -> str:
    """Without the team or subject after it; "(Acting)" and the like have to stay."""
    head, *tail = re.split(r", | \(| [-–—|] ", title, maxsplit=1)
    is_whole = head.lower().rpartition(" ")[2] in word_set("roles", "titles")
    return head if is_whole and not is_limited("".join(tail)) else title


def short_employer(name: str) -> str:
    """Without "Inc." and the like."""
    head, _, last = name.rpartition(" ")
    is_legal_form = last.lower().replace(".", "") in word_set("roles", "legal_forms")
    return head.rstrip(",") if head and is_legal_form and not head.endswith(("&", " and")) else name


def has_ended(entry: Entry) -> bool:
    return bool(entry.period.start or entry.period.end) and not entry.period.current


def is_before(first: Entry, second: Entry) -> bool:
    """The first was over by the time the second began, as far as the dates can tell."""
    start, next_start = first.period.start, second.period.start
    if not (start and next_start and has_ended(first)):
        return False
    end = first.period.end or start
    return start < next_start and end[: len(next_start)] <= next_start


@lru_cache(maxsize=8)
def _indexes(evidence: Evidence) -> tuple[Index, Index]:
    titles: Index = defaultdict(list)
    employers: Index = defaultdict(list)
    for entry in evidence.entries.values():
        places = {name_of(entry.organization), name_of(short_employer(entry.organization))} - {()}
        for place in places:
            employers[place].append(entry)
        for title in {name_of(entry.title), name_of(short_title(entry.title))} - {()}:
            joined = ((*title, link, *place) for place in places for link in ("at", "with", "for"))
            for name in (title, *joined):
                titles[name].append(entry)
    return titles, employers
