"""Each duty alone, where a posting runs them together as "You will plan…, order… and…"."""

import re
from collections.abc import Iterable, Iterator

from earned.language.grammar import parts_of_speech, verb_base
from earned.language.numerals import UNITS
from earned.language.openings import is_surely_verb, phrase_pattern
from earned.language.sentences import sentences
from earned.language.wordlists import word_set

LEAD = re.compile(
    r"(?P<will>(?:Will|(?:Under [^.;]{1,100}?, |In this role,? )?"
    r"(?:[Yy]ou|[Tt]he (?:successful )?(?:candidate|incumbent)"
    r"|(?:The )?[A-Z]\w+(?: [A-Z]\w+){1,4})"
    r"(?: will|['’]ll))(?: also)? )"
    r"|(?:Duties|Responsibilities)(?: will)?(?: include:?|:) |The role (?:also )?involves "
    r"|The (?:job|role) is to "
)
HOLDER = re.compile(r"The (?:[\w&-]+ ){0,3}?(?P<holder>[A-Za-z]+) (?:also )?(?=[a-z]+s\b)")
JOINT = re.compile(r"(?:[,;] (?:and )?| and )(?=(?P<word>[a-z-]+) (?P<next>\S+))")
OPENS_OBJECT = re.compile(rf"(?:the|an?|our|your|their|with|[$£€]?\d\S*|{'|'.join(UNITS)})$")


def each_duty(duties: Iterable[str]) -> Iterator[str]:
    for duty in duties:
        for span in sentences(duty):
            text = span.text.rstrip(".;, ")
            is_waived = phrase_pattern("framing", "waived").search(text)
            yield from [text] if is_waived else _parts(text)


def without_lead(text: str) -> str:
    """ "Plan lessons" from "You will plan lessons"."""
    lead = LEAD.match(text)
    return text[lead.end() :] if lead else text


def holders_duties(text: str) -> str:
    """ "Directs care" from "The coordinator directs care"; empty for any other sentence."""
    lead = HOLDER.match(text)
    holders = word_set("posting_names", "occupation") | {"role"}
    if not lead or lead["holder"].lower() not in holders:
        return ""
    verb = text[lead.end() :].partition(" ")[0].rstrip(",")
    is_work = verb_base(verb) and verb_base(verb) not in word_set("posting_cues", "not_work")
    return text[lead.end() :] if is_work else ""


def _parts(text: str) -> list[str]:
    if told := holders_duties(text):
        return [_as_order(part) for part in _cut(told)]
    lead = LEAD.match(text)
    text = text[lead.end() :] if lead else text
    if "; " in text and not (lead and lead["will"]):
        return re.split(r"; (?:and )?", text)
    first = text.partition(" ")[0].lower().rstrip(",")
    if not lead and not is_surely_verb(first) and first != verb_base(first):
        return [text]
    parts = _cut(text)
    return parts if lead or parts == [text] else [text, *parts]


def _cut(text: str) -> list[str]:
    first = text.partition(" ")[0].lower().rstrip(",")
    parts: list[str] = []
    start = 0
    for joint in JOINT.finditer(text):
        # In "plan and teach lessons" the verbs share an object, so neither stands alone.
        before = text[start : joint.start()]
        if _has_object(before) and _starts_duty(joint, first, is_series=bool(parts)):
            parts.append(before)
            start = joint.end()
    return [*parts, text[start:]]


def _has_object(part: str) -> bool:
    *words, last = part.split() or [""]
    is_infinitive = words[-1:] == ["to"] and last == verb_base(last)
    return any(not word.endswith(",") for word in words) and not is_infinitive


def _starts_duty(joint: re.Match[str], first: str, *, is_series: bool) -> bool:
    """A further verb in the form of the first, and not one more noun in a list."""
    word, following = joint["word"], joint["next"]
    base = verb_base(word)
    if base is None or _ending(word) != _ending(first) or following == "of":
        return False
    if word.endswith("ing"):
        return joint[0] != " and "
    is_order = base in word_set("posting_cues", "orders")
    if is_surely_verb(word) or (is_order and word != base and following not in ("and", "or")):
        return True
    if joint[0] == " and " and not is_series:
        return is_order and bool(OPENS_OBJECT.match(following))
    is_light = base in word_set("requirement_words", "light_verbs")
    takes_object = OPENS_OBJECT.match(following) or (
        (is_order or is_light) and following not in ("and", "or", "for")
    )
    return bool(takes_object) and "VERB" in parts_of_speech(base)


def _ending(verb: str) -> str:
    if verb == verb_base(verb):
        return ""
    return "ing" if verb.endswith("ing") else verb[-1:]


def _as_order(part: str) -> str:
    """ "Plan and teach lessons" from "plans and teaches lessons"."""
    verbs = re.match(r"(?:[a-z-]+s, )*(?:[a-z-]+s,? and )?[a-z-]+s\b", part)
    if not verbs:
        return part
    bases = re.sub(r"[a-z-]+s\b", lambda verb: verb_base(verb[0]) or verb[0], verbs[0])
    return bases + part[verbs.end() :]
