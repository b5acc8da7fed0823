"""The articles and small letters that resumes and headings leave out."""

import re

from earned.ingest.posting.casing import is_everyday
from earned.language.grammar import verb_base
from earned.language.numerals import UNITS
from earned.language.openings import phrase_pattern
from earned.language.wordlists import word_set

VOWEL_SOUND = re.compile(
    r"(?![A-Z]{5})[AEFHILMNORSX](?![a-z]{2})(?![a-z]\b)|8|1[18]\b"
    r"|(?i:[aio](?!ne\b)|e(?!u)|u(?!s[aeu]|ni|ti|[ixks]\b)|hour|hono)"
)
PHRASE_START = re.compile(r"\b(of|for|into|across) (?=\w)")
BARE_ORDINAL = re.compile(r"\b(in|within|during) (?=first (?:week|month|quarter|year)\b(?!-))")
PUBLIC_BODY = re.compile(
    r"(?:Department|Office|Bureau|University|Ministry|City|Town|County|State|Board|Institute"
    r"|Museum|Centre|Center|College|School|Society|Association) (?:of|for) "
    r"|(?:US|U\.S\.|United States|British|Royal) (?:Army|Navy|Air Force|Marine|Coast Guard)"
)
PHRASE_ENDS = ("using", "end-to-end")
LONGEST_PHRASE = 6
SERVED = ("customer", "client", "guest", "food", "table", "community", "public", "field", "quality")


def with_article(phrase: str) -> str:
    return f"{'an' if VOWEL_SOUND.match(phrase) else 'a'} {phrase}"


def with_the(name: str) -> str:
    """ "The Department of Health", but "Mercy Hospital"."""
    return f"the {name}" if PUBLIC_BODY.match(name) else name


def as_title(title: str) -> str:
    """ "A Staff Nurse", but "Head of Sales"."""
    return title if phrase_pattern("letter", "sole_titles").match(title) else with_article(title)


def lowered(text: str) -> str:
    """Ready for the middle of a sentence: only a name keeps its capital."""
    first, _, rest = text.partition(" ")
    word = first.rstrip(",:").partition("-")[0]
    is_common = is_everyday(word) or word.lower() in word_set("letter", "small_letters")
    is_common = is_common or word.endswith(("ology", "iatric"))
    is_name = word == "I" or word in word_set("words", "names_when_capitalised")
    is_plain = is_common and not is_name and word[1:] == word[1:].lower()
    opens_name = rest[:1].isupper() and not (
        word.lower() in word_set("words", "stop")
        or word.lower() in word_set("letter", "asked_nouns")
    )
    return text[0].lower() + text[1:] if is_plain and not opens_name else text


def with_articles(verb: str, rest: str) -> str:
    """What follows a verb, with an article on each phrase that plainly lacks one."""
    is_new = (verb_base(verb) or "").removeprefix("co-") in word_set("letter", "making")
    for start in reversed([found.end() for found in PHRASE_START.finditer(rest)]):
        if not re.search(r"\b(?:kinds?|types?|out|head|director) of $", rest[:start], re.I):
            shortest = 1 if rest[:start].endswith("across ") else 2
            rest = rest[:start] + _determined(rest[start:], is_new=False, shortest=shortest)
    rest = BARE_ORDINAL.sub(r"\1 the ", rest)
    return _determined(rest, is_new, shortest=1)


def _determined(text: str, is_new: bool, shortest: int) -> str:
    phrase, following = _noun_phrase(text)
    if (
        len(phrase) < shortest
        or _opens_with_gerund(phrase, is_new)
        or re.search(r"['’]s", " ".join(phrase))
    ):
        return text
    head = phrase[-1]
    is_event = head in word_set("letter", "undertakings") or is_undertaking(head)
    if following == "of" and is_event and (len(phrase) == 1 or not head.endswith("ing")):
        return f"the {text}"
    is_software = head == "service" and len(phrase) > 2 and phrase[-2] not in SERVED
    if head not in word_set("letter", "countable") and head != "API" and not is_software:
        return text
    rest = text[len(" ".join(phrase)) :]
    if following in ("and", "or", ",") and not re.match(r"(?:,|,? and) \w+(?:ed|ing) ", rest):
        return text  # "Project and program managers" goes on.
    return with_article(text) if is_new or following == "of" else f"the {text}"


def _opens_with_gerund(phrase: list[str], is_made: bool) -> bool:
    """ "For updating website", but not "built billing system" or "for engineering team"."""
    return phrase[0].endswith("ing") and not (is_made or phrase[-1] == "team")


def is_undertaking(noun: str) -> bool:
    return any(pair.startswith(f"{noun}>") for pair in word_set("tailoring", "hidden_verbs"))


def _noun_phrase(text: str) -> tuple[list[str], str]:
    """The words of the bare phrase that opens the text, and what ends it."""
    phrase: list[str] = []
    for word in re.findall(r"[,;:(]|[^\s,;:(]+", text)[: LONGEST_PHRASE + 1]:
        word = word.rstrip(".")
        if not phrase and (not word[:1].isalpha() or word.lower() in UNITS):
            return [], ""
        follows_head = bool(phrase) and phrase[-1] in word_set("letter", "countable")
        is_participle = follows_head and _is_participle(word, text)
        if (
            word in word_set("words", "stop")
            or word in ",;:("
            or word in PHRASE_ENDS
            or is_participle
        ):
            return phrase, word
        phrase.append(word)
    return (phrase, "") if len(phrase) <= LONGEST_PHRASE else ([], "")


def _is_participle(word: str, text: str) -> bool:
    """ "Serving" in "system serving 40 clinics"; not "planning" in "project planning tools"."""
    if not (word.endswith(("ing", "ed")) and verb_base(word)):
        return False
    takes_object = re.search(rf"\b{re.escape(word)} (?:[\d$£€]|(?:an?|the|by|over) )", text)
    is_noun = word in word_set("tailoring", "noun_like") or text.rstrip(".").endswith(word)
    return bool(takes_object) or not is_noun
