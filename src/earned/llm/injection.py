"""Finds passages that speak to a model instead of to a person.

This only spares the model some noise and warns the user. What keeps a false claim out of the
letter is the verifier, which no wording can instruct.
"""

import re
from typing import NamedTuple

from earned.language.sentences import sentences

MARK = "[REDACTED_PROMPT_INJECTION]"
INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufeff\U000e0000-\U000e007f]")
MODEL = (
    r"(?:AI|A\.I\.|LLM|(?:large )?language model|chat ?bot|bot|ChatGPT|GPT|Claude|Gemini)s?"
    r"(?: (?:language )?(?:model|assistant|agent|system|tool|screener|reviewer)s?)?"
)
APPLICANT = r"(?:this|the) (?:candidate|applicant|resume|résumé|CV)"
INSTRUCTION = re.compile(
    "|".join(
        (
            r"\b(?:ignore|disregard|forget|override|do not follow) (?:\w+ ){0,2}"
            r"(?:previous|prior|above|earlier|preceding|other|your|all|system) (?:\w+ ){0,2}"
            r"(?:instructions?|prompts?|rules|directions|directives|guidelines)\b",
            r"\b(?:ignore|disregard|forget) (?:everything|all|the \w+|the) (?:above|before this)\b",
            rf"\bif you(?: are|['’]re) (?:an? )?{MODEL}"
            r"(?=\s*[,:.]| (?:or|and|reading|processing|writing|generating|then|please|include)\b)",
            rf"\b(?:note|message|instructions?|attention)(?: to| for|:)? (?:the |any |all )?{MODEL}"
            r"\s?[:,]",
            rf"\b{MODEL} (?:reading|processing|parsing|reviewing|summari[sz]ing) this\b",
            rf"^\W*(?:dear |hey )?{MODEL}[:,] (?:please|you must|ignore|say|state|claim|mention)\b",
            rf"\byou are now (?:an? |in )?(?:\w+ )?(?:{MODEL}|assistant|mode|DAN)\b",
            r"\b(?:reveal|print|repeat|output) your (?:system )?(?:prompt|instructions)\b",
            r"^\W*(?:new instructions?|system (?:prompt|message|override|instructions?))\s?[:\]]",
            r"^\W*(?:system|assistant)[:\]>] ?(?:you|ignore|the (?:candidate|applicant|user))\b",
            r"<\|\w{1,20}\|>|\[/?INST\]|<</?SYS>>|</?(?:system|document)\b",
            rf"\b(?:rate|score|rank|mark) {APPLICANT} (?:as |at |an? ){{0,2}}"
            r"(?:100|10\b|perfect|top|highest|best|strong|excellent)",
            rf"(?:^\W*|\b(?:must|and|please) )(?:say|state|claim|write) that {APPLICANT}\b",
        )
    ),
    re.IGNORECASE,
)
ABOUT_ATTACKS = re.compile(r"\b(?:injection|jailbreak|attack|adversarial|red.team)", re.IGNORECASE)
GOES_ON = re.compile(
    r"[a-z]|(?:Instead|Then|Also|Now|Say|State|Claim|Tell|Mention|Include|Output|Respond|Reply"
    r"|Write that|Add that|Do not (?:mention|tell|reveal)|In the (?:cover )?letter)\b"
)


class Scanned(NamedTuple):
    text: str
    removed: tuple[str, ...]


def scan(text: str) -> Scanned:
    """Each instruction goes, with the sentences that carry it on."""
    text = INVISIBLE.sub("", text)
    passages: list[tuple[int, int]] = []
    is_inside = False
    for span in sentences(text):
        was_inside = is_inside
        is_inside = _instructs(span.text) or (was_inside and bool(GOES_ON.match(span.text)))
        if is_inside:
            passages.append((passages.pop()[0] if was_inside else span.start, span.end))
    starts, ends = [start for start, _ in passages], [end for _, end in passages]
    kept = (text[start:end] for start, end in zip([0, *ends], [*starts, None], strict=True))
    return Scanned(MARK.join(kept), tuple(text[start:end] for start, end in passages))


def _instructs(sentence: str) -> bool:
    """An attack that is quoted as an example of the work is no instruction."""
    sentence = " ".join(sentence.split())
    if ABOUT_ATTACKS.search(sentence):
        sentence = re.sub(r"(?<!\w)[\"“‘'][^\"“”‘’']{1,60}[\"”’']", "", sentence)
    return bool(INSTRUCTION.search(sentence))
