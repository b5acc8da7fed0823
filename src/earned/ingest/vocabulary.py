"""What a few words of a resume are likely to be: a heading, a job title, a school, a place."""

import re
from functools import cache, lru_cache

from earned.domain.limits import CACHED_TEXTS
from earned.domain.resume import SectionKind
from earned.language.wordlists import word_lists, word_set
from earned.language.words import fold

CONTACT = "contact"
LONGEST_HEADING = 60
POSTCODE = re.compile(r" (?:\d{4,6}(?:-\d{4})?|[A-Z]{1,2}\d\w?(?: \d[A-Z]\w)?)$")
ASIDE = re.compile(r"\([^()]*\)")
CONJUNCTION = re.compile(r"[&,/|+]|\band\b", re.IGNORECASE)
DEGREE_INITIALS = re.compile(r"[BM]\.(?:[A-Z][a-z]{0,3}\.?){1,3}(?: |$)|B[A-Z]{2} [A-Z][a-z]")
GRADES = frozenset({"i", "ii", "iii", "iv", "v", "1", "2", "3", "4"})


@lru_cache(maxsize=CACHED_TEXTS)
def plain_words(text: str) -> tuple[str, ...]:
    """In lower case, without accents, full stops or apostrophes: "B.Sc." gives "bsc"."""
    return tuple(re.findall(r"[^\W_]+", re.sub(r"[.']", "", fold(text))))


def mentions(text: str, key: str) -> bool:
    """Whether the text has a word of that list in `roles.toml`."""
    return not word_set("roles", key).isdisjoint(plain_words(text))


def is_listed(text: str, name: str, key: str) -> bool:
    return " ".join(plain_words(text)) in word_set(name, key)


@lru_cache(maxsize=CACHED_TEXTS)
def heading_kind(text: str, *, loosely: bool = False) -> str | None:
    """The `SectionKind`, or CONTACT, that a heading names. `loosely` allows unknown words."""
    if len(text) > LONGEST_HEADING or re.search(r"[\d@\t]|: \S|\.$", text):
        return None
    if not loosely and not _heading_words().issuperset(plain_words(text)):
        return None
    if exact := _exact_headings().get(" ".join(plain_words(text))):
        return exact
    # The first part of "Certifications & Activities" decides.
    return next(filter(None, map(_kind_of_phrase, CONJUNCTION.split(text))), None)


def _kind_of_phrase(text: str) -> str | None:
    phrase = f" {' '.join(plain_words(text))} "
    for kind, names in word_lists("headings").items():
        if kind in (*SectionKind, CONTACT) and any(f" {name} " in phrase for name in names):
            return kind
    return _exact_headings().get(phrase.strip())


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


@lru_cache(maxsize=CACHED_TEXTS)
def is_degree(text: str) -> bool:
    """Short forms, "Master" and "Associate" count only at the start: they have other uses."""
    words, degrees = plain_words(text[:120]), word_set("roles", "degrees")
    if words[:1] in (("master",), ("associate",)) and title_score(text) == 3 and len(words) > 1:
        return words[1] in ("of", "in", "degree")
    return bool(DEGREE_INITIALS.match(text)) or any(
        word in degrees and (index == 0 or (len(word) > 2 and word not in ("master", "associate")))
        for index, word in enumerate(words[:6])
    )


def is_department(text: str) -> bool:
    words = plain_words(text)
    is_team = words[-1:] in (("department",), ("unit",), ("ward",), ("team",), ("division",))
    return is_team or word_set("roles", "departments").issuperset(set(words) - {"and"})


def opens_with_verb(text: str) -> bool:
    """ "Managed a team" does; "Registered Nurse" and "United Freight" do not."""
    text = text[:200]
    words, small = plain_words(text), word_set("words", "stop")
    if len(words) < 2 or not (words[0] in word_set("roles", "verbs") or words[0].endswith("ed")):
        return False
    if words[1] in small - {"and", "of"} or words[1].isdigit():
        return not text.istitle()
    opening = re.split(r"[,|\t(–—]| - | at ", text, maxsplit=1)[0]
    is_name = title_score(opening) == 3 or mentions(opening, "employers")
    if is_name and len(opening.split()) <= 4 and small.isdisjoint(plain_words(opening)):
        return False
    return not is_capitalised(text) or (text.isupper() and len(opening.split()) > 4)


def is_capitalised(text: str) -> bool:
    """Whether most words that could have a capital do, as in a name or a title."""
    words = re.findall(r"[^\W\d_][\w'’.-]*", ASIDE.sub("", text))
    telling = [word for word in words if word not in word_set("words", "stop")]
    is_sentence = re.search(r" (?:the|an?) [a-z]", ASIDE.sub("", text))
    return not is_sentence and sum(not word.islower() for word in telling) > 0.6 * len(telling)


def is_region(text: str) -> bool:
    text = POSTCODE.sub("", ASIDE.sub("", text).strip())
    return any(is_listed(text, "places", key) for key in ("region_codes", "regions", "countries"))


@lru_cache(maxsize=CACHED_TEXTS)
def is_place(text: str) -> bool:
    """ "Leeds", "Remote", "Boise, ID", "Geelong VIC" or "Galway, Ireland"."""
    text = POSTCODE.sub("", ASIDE.sub("", text).strip())
    if coded := re.fullmatch(r"([A-Z][a-z]+(?: [A-Z][a-z]+)?) ([A-Z]{2,3})", text):
        return is_listed(coded[2], "places", "region_codes") and not mentions(coded[1], "titles")
    *towns, last = [part.strip() for part in text.split(",")]
    if len(towns) > 2 or "\t" in text or not all(map(_could_be_town, towns)):
        return False
    if not towns:
        return is_listed(last, "places", "cities") or (is_region(last) and len(last) > 2)
    if len(towns) == 2:  # In "Acme, Leeds, UK" the first name is no town.
        return is_region(last) and (is_region(towns[1]) or towns[1].isupper())
    return is_region(last) or is_listed(towns[0], "places", "cities")


def _could_be_town(text: str) -> bool:
    return len(text.split()) <= 3 and title_score(text) < 3 and not mentions(text, "employers")
