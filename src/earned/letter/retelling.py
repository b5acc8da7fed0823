"""A resume line as a first-person clause, or nothing if it cannot be read with confidence."""

import re
from collections.abc import Iterator

from earned.ingest.posting.casing import calmed
from earned.language.grammar import VerbForm, inflect, parts_of_speech, verb_base
from earned.language.numerals import UNITS
from earned.language.openings import (
    Tense,
    is_limited,
    is_surely_verb,
    needs_be,
    phrase_pattern,
    tense_of,
    without_filler,
    without_label,
)
from earned.language.wordlists import word_set
from earned.letter.articles import is_undertaking, lowered, with_article, with_articles

WORD = r"[A-Za-z]+(?:-[A-Za-z]+)*"
SERIES = re.compile(rf"({WORD}ly )?((?:{WORD}, ){{0,5}}(?:{WORD},? (?:and|&) )?{WORD}) (.+)")
JOINED = re.compile(
    r"(?P<joint>,? and |,? then |[,;] )(?P<word>[a-z]+(?:-[a-z]+)?)(?= (?P<next>\S+))"
)
OWN_CLAUSE = re.compile(r"(?:\S+ ){0,3}?(?:is|are|was|were|has|have|rose|fell|grew)\b")
RELATIVE = re.compile(r"\b(?:that|which|who|how|what|when|where)\b")
INFINITIVE = re.compile(r"\b(?:to|help(?:ed|s)?(?: \w+){0,2}) (\w+)")
UNFIT = re.compile(r"https?:|www\.|\S@\S+\.\w|\d{3}[ .-]\d{3}[ .-]\d{4}|[|{}\[\]•]|:$|\?")
PARTICLES = ("back", "down", "out", "off")
FEWEST_WORDS, MOST_WORDS = 3, 48


def retold(line: str, *, is_over: bool, among_deeds: bool = False) -> str | None:
    """`is_over` puts it in the past. `among_deeds` says that its neighbours open with verbs."""
    line = calmed(line) if line.isupper() else line
    text = without_filler(without_label(" ".join(line.split()))).rstrip(".;,! ")
    if UNFIT.search(text) or not FEWEST_WORDS <= len(text.split()) <= MOST_WORDS:
        return None
    text = _joined_up(text.removeprefix("I "))
    if duties := re.match(r"(?i:(?:my )?(?:duties|responsibilities) included?):? ", text):
        return f"my duties {'included' if is_over else 'include'} {lowered(text[duties.end() :])}"
    if be := re.match(r"(?i:was|am) ", text):
        return f"I {'was' if is_over else be[0].strip().lower()} {text[be.end() :]}"
    if needs_be(text):
        return _state(text, is_over)
    return _deed(text, is_over, among_deeds) or _undertaking(text, is_over)


def _joined_up(text: str) -> str:
    """A second deed after a semicolon needs "and"; a fragment there is left out."""
    head, semicolon, tail = text.partition("; ")
    first, _, rest = tail.partition(" ")
    if not semicolon:
        return text
    is_active = first.islower() and not rest.startswith(("as ", "by "))
    following = rest.partition(" ")[0]
    is_deed = _takes_object(following) or following in PARTICLES
    is_deed = is_deed or not _has_past_verb(rest.split()[:4])
    if is_active and Tense.PAST in tense_of(first) and is_deed:
        return f"{head}, and {tail}"
    is_clause = _has_past_verb(tail.split()) or OWN_CLAUSE.search(tail)
    return text if is_clause or is_limited(tail) else head


def _has_past_verb(words: list[str]) -> bool:
    return any(word.islower() and tense_of(word) == Tense.PAST for word in words)


def _state(text: str, is_over: bool) -> str:
    first = text.partition(" ")[0].lower()
    phrase = text[0].lower() + text[1:] if first.islower() and not text[1].isupper() else text
    is_event = first.endswith(("ed", "chosen")) and first not in ("involved", "tasked", "trusted")
    is_listed = phrase_pattern("openings", "states").match(text)
    if not (is_listed or is_event):
        phrase = with_article(lowered(text))
    elif re.match(r"(?:\w+ )?(?:member|recipient|winner) of", phrase) and first != "a":
        phrase = with_article(phrase)
    elif re.match(r"(?:\w+ )?(?:point of )?contact", phrase):
        phrase = f"the {phrase}" if first != "point" else with_article(phrase)
    elif duty := re.match(r"(?:responsible for|in charge of) ", phrase):
        phrase = duty[0] + with_articles("", phrase[duty.end() :])
    is_past = (
        is_over or is_event or (first in ("member", "one", "part") and _has_past_verb(text.split()))
    )
    return f"I {'was' if is_past else 'am'} {phrase}"


def _deed(text: str, is_over: bool, among_deeds: bool) -> str | None:
    opening = _opening(text)
    if opening is None:
        return None
    adverb, series, rest = opening
    verbs = [verb for verb in re.findall(WORD, series) if verb != "and"]
    form = _form(verbs[0])
    if not _reads_as_verb(verbs[0], form, rest, among_deeds or any(map(is_surely_verb, verbs))):
        return None
    rest = with_articles(verbs[-1], rest)
    wanted: VerbForm = "VBD" if is_over else "VB"
    if form in ("VBD", wanted):
        return f"I {adverb}{series} {rest}"

    later = list(_later_verbs(rest, form))
    if form == "VBG" and later:
        return f"my work {'included' if is_over else 'includes'} {adverb}{series} {rest}"
    if not all(is_sure for _, is_sure in later):
        return f"my job was to {adverb}{series} {rest}" if form == "VB" else None
    for joined, _ in reversed(later):
        verb = inflect(str(verb_base(joined["word"])), wanted)
        rest = rest[: joined.start("word")] + verb + rest[joined.end("word") :]
    series = re.sub(WORD, lambda verb: _inflected(verb[0], wanted), series)
    return f"I {adverb}{series} {rest}"


def _opening(text: str) -> tuple[str, str, str] | None:
    """An adverb, the opening verb or verbs in small letters, and the rest."""
    found = SERIES.fullmatch(text)
    if found is None:
        return None
    adverb, series, rest = (part or "" for part in found.groups())
    if adverb and "ADV" not in parts_of_speech(adverb.strip()):
        adverb, (series, _, rest) = "", text.partition(" ")
    series = series.lower().replace("&", "and")
    if not all(tense_of(verb) for verb in re.findall(WORD, series) if verb != "and"):
        return None
    return adverb.lower(), series, rest


def _form(verb: str) -> VerbForm:
    if Tense.PAST in tense_of(verb):
        return "VBD"
    return "VB" if verb == verb_base(verb) else "VBG" if verb.endswith("ing") else "VBZ"


def _inflected(word: str, form: VerbForm) -> str:
    base = verb_base(word)
    return inflect(base, form) if base and word != "and" else word


def _reads_as_verb(verb: str, form: VerbForm, rest: str, among_deeds: bool) -> bool:
    following = rest.partition(" ")[0]
    if following in ("of", "by") or verb in word_set("letter", "not_deeds"):
        return False
    own = OWN_CLAUSE.match(rest)
    if own and not (RELATIVE.search(own[0]) or re.search(r"[,;]| and ", own[0])):
        return False
    if form != "VBD" and re.match(r"[a-z]+ed (?:into|by|in|at|to|for|on|with|from|an?|the) ", rest):
        return False  # "Research integrated into a product".
    if form == "VBD":
        # "Written in Go" and "Used by 40 shops" describe a thing.
        return verb == _inflected(verb, "VBD") or verb.endswith(("ed", "t"))
    if _takes_object(following) or f"{verb} {following}" in word_set("letter", "phrasal_verbs"):
        return True
    if form == "VBG":
        return verb not in word_set("tailoring", "noun_like") or among_deeds
    return is_surely_verb(verb) or (among_deeds and following not in ("for", "in", "at"))


def _takes_object(following: str) -> bool:
    is_amount = bool(re.match(r"[\d$£€]", following)) or following.lower() in UNITS
    return is_amount or following in word_set("letter", "determiners")


def _later_verbs(rest: str, form: VerbForm) -> Iterator[tuple[re.Match[str], bool]]:
    """Words that may be further verbs of the same subject, each with whether that is sure."""
    for joined in JOINED.finditer(rest):
        word, before = joined["word"], rest[: joined.start()]
        if word in word_set("words", "stop") or not verb_base(word) or _form(word) != form:
            continue
        is_sure = _takes_object(joined["next"]) or is_surely_verb(word)
        is_noun = joined["next"] in ("of", "and", "for", "in") or joined["next"].endswith(",")
        # "To find and fix" and "that sorts and labels" have a verb of their own to join.
        is_inner = RELATIVE.search(before) or any(
            is_surely_verb(verb) or verb == verb_base(verb) for verb in INFINITIVE.findall(before)
        )
        if is_sure or not is_noun:
            yield joined, is_sure and not is_inner


def _undertaking(text: str, is_over: bool) -> str | None:
    """ "Calibration of 40 gauges" is work, where most noun phrases only describe."""
    named = re.match(r"(?:The )?(?:[\w-]+,? ){0,3}?(\w+) of ", text)
    if not named or not is_undertaking(named[1].lower()) or OWN_CLAUSE.search(text):
        return None
    return f"my work {'included' if is_over else 'includes'} {with_articles('', lowered(text))}"
