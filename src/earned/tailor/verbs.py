"""Weak openings made into verbs, never higher up the ownership ladder than they were."""

import re

from earned.domain.resume import Entry
from earned.language.grammar import VerbForm, inflect, parts_of_speech, verb_base
from earned.language.quantities import quantities
from earned.tailor.phrases import Rewording, any_of, listed, replacements, splice

SUBJECT = r"(?:(?:I )?(?:was|am) )?"
GERUND = re.compile(r"(?<![\w-])(?:co-)?[a-z]{2,}ing(?![\w-])")
OBJECT_START = re.compile(
    r" (?:(?:the|an?|all|our|their|its|new|each|every|over|about|more than|up to|two|three|four"
    r"|five|six|seven|eight|nine|ten|junior|staff)\b|[\d$£€])"
)
JOINED = re.compile(r"(?:[,;]|\b(?P<last>and|or|then)|&) $")
GOVERNED = re.compile(
    r"\b(?:by|for|while|of|in|on|to|with|without|from|after|before|through|as) $|\($"
)
NO_OBJECT = re.compile(r"\.?$| of\b| (?:and|or) (?![a-z]+ing\b)|, (?![a-z]+ing\b)|/")
MAIN_VERB = re.compile(r"\b(?:that|which|who|is|are|was|were|has|have)\b")
PHRASE_END = re.compile(r"[,.;:(]| (?:and|or|for|in|on|at|with|from|to|of|across)\b")


def tense_of(entry: Entry) -> VerbForm:
    """The present only in a current role whose other bullets prefer it."""
    openers = [passage.text.partition(" ")[0].lower() for passage in entry.passages]
    bases = [(word, base) for word in openers if (base := verb_base(word))]
    past = sum(word != base and word == inflect(base, "VBD") for word, base in bases)
    present = sum(word == base != inflect(base, "VBD") for word, base in bases)
    return "VB" if entry.period.current and present > past else "VBD"


def lead_with_verb(text: str, tense: VerbForm) -> Rewording | None:
    if duty := re.match(rf"{SUBJECT}({any_of('duty_openings')}):? ", text, re.IGNORECASE):
        opening, rest = duty[1].lower(), text[duty.end() :]
        said = _as_verbs(rest, tense) or _hidden_verb(rest, tense) or _handled(opening, rest, tense)
        if said and not _claims_outcome(said, opening):
            reason = f"“{duty[1]}” names a duty; a verb says that you did it."
            return Rewording(splice(text, 0, len(text), said), reason)
    elif helping := re.match(rf"{SUBJECT}({any_of('helping_openings')}) ", text, re.IGNORECASE):
        verb, rest = helping[1].lower().partition(" ")[0], text[helping.end() :]
        if said := _as_verbs(rest, "VB") or _hidden_verb(rest, "VB"):
            helped = "helped" if verb.endswith("ed") else "help"
            reason = f"“{helped.title()}” claims the same share as “{helping[1]}”, more directly."
            return Rewording(splice(text, 0, len(text), f"{helped} {said}"), reason)
    return None


def _as_verbs(text: str, tense: VerbForm) -> str | None:
    """ "Answering calls and taking orders" in a tense. None if any -ing word is in doubt."""
    found = list(GERUND.finditer(text))
    if not found or found[0].start() > 0:
        return None
    series, waiting = found[:1], []
    for gerund in found[1:]:
        lead = text[max(0, gerund.start() - 12) : gerund.start()]
        if GOVERNED.search(lead) or gerund[0] == "including":
            break
        if joined := JOINED.search(lead):
            # After a comma alone it is a result ("..., saving a day"), unless "and" follows.
            waiting.append(gerund)
            if joined["last"] or joined[0] == "& ":
                series, waiting = series + waiting, []
    if re.search(r"\band for\b", text) or not _are_verbs(series):
        return None
    for gerund in reversed(series):
        verb = inflect(str(verb_base(gerund[0])), tense)
        text = text[: gerund.start()] + verb + text[gerund.end() :]
    return text


def _are_verbs(series: list[re.Match[str]]) -> bool:
    text = series[0].string
    for gerund, following in zip(series, [*series[1:], None], strict=True):
        if verb_base(gerund[0]) in (None, "be", "do", "have"):
            return False
        between = text[gerund.end() : following.start()] if following else ""
        if between.strip() in (",", "and", ", and", "or", "&"):
            continue  # "Testing and repairing pumps" share their object.
        is_noun_like = gerund[0] in listed("noun_like")
        if is_noun_like and not OBJECT_START.match(text, gerund.end()):
            return False
        if NO_OBJECT.match(text, gerund.end()):
            return False
        if following and MAIN_VERB.search(between):
            return False
    return True


def _hidden_verb(text: str, tense: VerbForm) -> str | None:
    noun = any_of("hidden_verbs")
    hidden = re.match(rf"(?:the )?((?:{noun}, )*(?:{noun},? and )?{noun}) of ", text)
    if not hidden or re.search(
        r"\b(?:and|or) (?:the |for )|\w(?:ion|ment|ing) of\b", text[hidden.end() :]
    ):
        return None
    verbs = re.sub(
        noun, lambda word: inflect(replacements("hidden_verbs")[word[0]], tense), hidden[1]
    )
    return f"{verbs} {text[hidden.end() :]}"


def _handled(opening: str, text: str, tense: VerbForm) -> str | None:
    first_phrase = PHRASE_END.split(text, maxsplit=1)[0].lower().split()
    if not first_phrase or re.search(r"\band (?:for )?[a-z]+ing \w|\band for\b", text):
        return None
    starts_with_verb = first_phrase[0].endswith("ing") and "VERB" in parts_of_speech(
        first_phrase[0]
    )
    if starts_with_verb:
        return None
    if opening == "in charge of":
        return f"{inflect('manage', tense)} {text}"
    return f"{inflect('handle', tense)} {text}" if first_phrase[-1] in listed("paperwork") else None


def _claims_outcome(said: str, opening: str) -> bool:
    """ "Responsible for raising sales" is a goal, until it says by how much they rose."""
    verbs = re.findall(r"(?:^|, |\band )([a-z]+)\b(?<!ing)", said)
    if not any(verb_base(verb) in listed("outcome_verbs") for verb in verbs):
        return False
    is_measured = any(said.endswith(" by ", 0, figure.start) for figure in quantities(said))
    return not (is_measured and opening == "responsible for")
