"""The applicant's name."""

import re
from collections.abc import Sequence
from dataclasses import replace

from earned.ingest.document import Block
from earned.ingest.vocabulary import heading_kind, is_listed, is_place, mentions, title_score
from earned.language.wordlists import word_set

NAME_END = re.compile(r"[\t|·•◦⋄]| [-–—/*~]{1,2} |,? (?=\S{1,64}@|[+(]?\d)")
DOCUMENT_TITLE = re.compile(
    r"(?:curriculum vitae|r[eé]sum[eé]|cv|(?:full )?name(?=:))(?: of|:| [-–—])?(?:\s|$)", re.I
)
PARTICLES = frozenset(
    {
        "de",
        "del",
        "da",
        "di",
        "van",
        "von",
        "der",
        "den",
        "la",
        "le",
        "bin",
        "al",
        "y",
        "dos",
        "mgr",
    }
)
ALSO_NAMES = frozenset({"will", "may", "an", "do", "he", "so", "a", "i", "per", "can", "my", "to"})
PLAIN_TEXT_LINES = 6
"""Without type sizes to go by, a name must be this near the top."""


def is_name(text: str) -> bool:
    """Letters may follow it: "Ana Ruiz, RN"."""
    person = text.partition(",")[0]
    words = person.split()
    if not 1 <= len(words) <= 6 or re.search(r"[\d@:/!?&]", text) or heading_kind(text):
        return False
    # "Anna Baker" is a person; "Senior Baker" is not.
    is_two_names = len(words) == 2 and not (
        mentions(words[0], "departments") or is_listed(words[0], "roles", "ranks")
    )
    if (title_score(person) == 3 and not is_two_names) or is_place(person):
        return False
    small_words = (word_set("words", "stop") | {"dear", "hello", "hi"}) - ALSO_NAMES
    proper = [word for word in words if word not in PARTICLES and not word.endswith(".")]
    is_cased = text.islower() or not any(map(str.islower, proper))
    return is_cased and small_words.isdisjoint(map(str.lower, words)) and person[0].isalpha()


def take_name(blocks: Sequence[Block]) -> tuple[str, list[Block]]:
    """The largest text that could be a name or, all being one size, the first; and the rest."""
    rest = [replace(block, text=_without_document_title(block.text)) for block in blocks]
    rest = [block for block in rest if block.text]
    candidates = [
        (block.style.size, " " in name or index == 0, -index, name)
        for index, block in enumerate(rest)
        if (index < PLAIN_TEXT_LINES or block.style.size)
        and is_name(name := NAME_END.split(block.text[:200])[0].strip(" ,"))
    ]
    if not candidates:
        return "", rest
    size, _, index, name = max(candidates)
    block, below = rest[-index], rest[1 - index : 2 - index]
    person, _, letters = name.partition(", ")
    if re.search(r"[a-z]{4}", letters):  # "Ana Ruiz, Staff Nurse"
        name = person
    block.text = block.text.removeprefix(name).strip(" ,\t|·•–—-/")
    is_set_on_two_lines = below and size and below[0].style.size == size and " " not in name
    if is_set_on_two_lines and is_name(below[0].text):
        name, below[0].text = f"{name} {below[0].text}", ""
    return _as_signed(name), [
        block for block in rest if block.text.lower() not in ("", name.lower())
    ]


def _without_document_title(text: str) -> str:
    title = DOCUMENT_TITLE.match(text)
    rest = text[title.end() :] if title else text
    return rest if not rest or is_name(NAME_END.split(rest)[0]) else text


def _as_signed(name: str) -> str:
    """A name set in capitals, in ordinary case. Letters after it stay as they are."""
    person, comma, letters = name.partition(",")
    if person.isupper() or person.islower():
        person = re.sub(r"\bMc(\w)", lambda match: "Mc" + match[1].upper(), person.title())
        person = re.sub(r" (?:Ii|Iii|Iv)$", lambda match: match[0].upper(), person)
    return person + comma + letters
