"""What a few words of a resume are likely to be: a heading, a job title, a school, a place."""

import re
from functools import cache, lru_cache

from earned.domain.resume import SectionKind
from earned.language.wordlists import word_lists, word_set
from earned.language.words import fold

CONTACT = "contact"
LONGEST_HEADING = 60
POSTCODE = re.compile(r" (?:\d{4,6}(?:-\d{4})?|[A-Z]\w{1,3} \d[A-Z]\w)$")
GRADES = frozenset({"i", "ii", "iii", "iv", "v", "1", "2", "3", "4"})


@lru_cache(maxsize=4096)
def plain_words(text: str) -> tuple[str, ...]:
    """In lower case, without accents, full stops or apostrophes: "B.Sc." gives "bsc"."""
    return tuple(re.findall(r"[^\W_]+", re.sub(r"[.']", "", fold(text))))


def mentions(text: str, key: str) -> bool:
    """Whether the text has a word of that list in `roles.toml`."""
    return not word_set("roles", key).isdisjoint(plain_words(text))


def is_listed(text: str, name: str, key: str) -> bool:
    return " ".join(plain_words(text)) in word_set(name, key)


@lru_cache(maxsize=4096)
def heading_kind(text: str, *, loosely: bool = False) -> str | None:
    """The `SectionKind`, or CONTACT, that a heading names. `loosely` allows unknown words."""
    if len(text) > LONGEST_HEADING or re.search(r"[\d@\t]|[:.] \S|\.$", text):
        return None
    whole = " ".join(plain_words(text))
    if not loosely and not _heading_words().issuperset(whole.split()):
        return None
    # The first part of "Certifications & Activities" decides.
    for part in (text, *re.split(r"[&,/|+]|\band\b", text, flags=re.IGNORECASE)):
        phrase = " ".join(plain_words(part))
        if exact := _exact_headings().get(phrase):
            return exact
        if phrase == whole and re.search(r"[&,/|+]|\band\b", text, re.IGNORECASE):
            continue
        for kind, names in word_lists("headings").items():
            if kind in (*SectionKind, CONTACT) and any(
                f" {name} " in f" {phrase} " for name in names
            ):
                return kind
    return None


@cache
def _exact_headings() -> dict[str, str]:
    pairs = (pair.partition(">") for pair in word_lists("headings")["exact"])
    return {heading: kind for heading, _, kind in pairs if kind in tuple(SectionKind)}


@cache
def _heading_words() -> frozenset[str]:
    lists = word_lists("headings").values()
    return frozenset(word for names in lists for name in names for word in plain_words(name))


def title_score(text: str) -> int:
    """3 when the head noun is a job's ("Head of Sales", "Nurse II"), down to 0 for no sign."""
    head = re.split(r"\(| (?:of|for|in|to) ", text, maxsplit=1, flags=re.IGNORECASE)[0]
    words = [word for word in plain_words(head) if word not in GRADES]
    if not words:
        return 0
    if words[-1] in word_set("roles", "employers"):
        return 0
    if words[-1] in word_set("roles", "titles") or re.search(r"\w{4}ist$", words[-1]):
        # "Nova Tech" and "Red Baker" may be firms; "Senior Tech" and "Data Engineer" are not.
        return 2 if words[-1] in ("tech", "crew", "guard", "hand", "pilot", "master") else 3
    return int(mentions(text, "titles"))


def is_degree(text: str) -> bool:
    """Two-letter degrees count only at the start, where they cannot be a state or a word."""
    words, degrees = plain_words(text), word_set("roles", "degrees")
    return any(
        word in degrees and (len(word) > 2 or index == 0) for index, word in enumerate(words[:6])
    )


def opens_with_verb(text: str) -> bool:
    """ "Managed a team" does; "Registered Nurse" and "Managing Director" do not."""
    words = plain_words(text[:200])
    if len(words) < 2 or not (words[0] in word_set("roles", "verbs") or words[0].endswith("ed")):
        return False
    opening = re.split(r"[,|\t(–—]| - | at ", text[:200], maxsplit=1)[0]
    is_name = title_score(opening) == 3 or mentions(opening, "employers")
    if (
        is_name
        and len(opening.split()) <= 4
        and word_set("words", "stop").isdisjoint(plain_words(opening))
    ):
        return False
    return not is_capitalised(text) or text.isupper() and len(words) > 4


def is_capitalised(text: str) -> bool:
    """Whether most words that could have a capital do, as in a name or a title."""
    words = re.findall(r"[^\W\d_][\w'’.-]*", re.sub(r"\([^()]*\)", "", text))
    telling = [word for word in words if word not in word_set("words", "stop")]
    return sum(not word.islower() for word in telling) > 0.6 * len(telling)


def is_region(text: str) -> bool:
    text = POSTCODE.sub("", text)
    return any(is_listed(text, "places", key) for key in ("region_codes", "regions", "countries"))


def is_place(text: str) -> bool:
    """ "Leeds", "Remote", "Boise, ID" or "Galway, Ireland"."""
    *towns, last = [part.strip() for part in re.sub(r"\([^()]*\)", "", text).split(",")]
    if len(towns) > 2 or any(len(town.split()) > 3 or title_score(town) == 3 for town in towns):
        return False
    if not towns:
        return is_listed(last, "places", "cities") or (is_region(last) and len(last) > 2)
    return is_region(last) or is_listed(towns[0], "places", "cities")
