"""Separates a letter's sentences from its address block, greeting and signature."""

import re

from earned.domain.letter import Letter
from earned.language.sentences import Span, sentences
from earned.language.words import keys
from earned.verify.evidence import Evidence
from earned.verify.splitting import unwrapped

GREETING = re.compile(
    r"^[^\S\n]*(?:(?:dear|hello|hi|greetings)\b(?![@.-]\w)[^\n,:]{0,80}"
    r"|to whom it may concern)(?:[,:]|$)",
    re.IGNORECASE | re.MULTILINE,
)
CLOSING = re.compile(
    r"^[^\S\n]*(?:(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|respectfully|warmly|best"
    r"|(?:with )?(?:(?:kind|best|warm) )?(?:regards|wishes|thanks)|thank you(?=,)),?[^\S\n]*$",
    re.IGNORECASE | re.MULTILINE,
)
FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me|[Ww]e)\b")
CONTACT_DETAIL = re.compile(r"\S*[@/]\S*|\+?\(?\d[\d ().-]{6,20}\d")
ADDRESS_LINE_WORDS = 16
NAME_WORDS = 3


def body_spans(text: str, evidence: Evidence) -> list[Span]:
    """Everything that might claim something, a title under the signature included."""
    top, start, end, bottom = _bounds(text)
    own = keys(f"{evidence.resume.contact.name} {evidence.resume.contact.location}")
    below = _spans(text, bottom, len(text), text)
    if below and _is_signed_name(below[0].text, evidence.resume.contact.name):
        own |= keys(below[0].text)
    return [
        *(span for span in _spans(text, 0, top, text) if _is_prose(span.text)),
        *_spans(text, start, end, unwrapped(text)),
        *(span for span in below if not keys(CONTACT_DETAIL.sub("", span.text)) <= own),
    ]


def as_letter(text: str) -> Letter:
    """A typed letter's parts. An address block is dropped, as every export prints its own."""
    top, start, end, bottom = _bounds(text)
    above = [line for line in text[:top].splitlines() if _is_prose(line)]
    lines = (" ".join(line.split()) for line in (*above, *unwrapped(text[start:end]).split("\n")))
    return Letter(
        greeting=text[top:start].strip(),
        paragraphs=tuple(filter(None, lines)),
        closing=text[end:bottom].strip(),
        signature="\n".join(filter(None, map(str.strip, text[bottom:].splitlines()))),
    )


def _bounds(text: str) -> tuple[int, int, int, int]:
    """The start and end of the greeting, then of the closing."""
    greeting = GREETING.search(text)
    top, start = greeting.span() if greeting and not FIRST_PERSON.search(greeting[0]) else (0, 0)
    closing = CLOSING.search(text, start)
    return top, start, *(closing.span() if closing else (len(text), len(text)))


def _is_signed_name(line: str, name: str) -> bool:
    """ "Bob Sample" for Robert Sample, but not "Dr. Sample" or "Bob Sample, PhD"."""
    parts = line.split()
    is_plain = len(parts) <= NAME_WORDS and all(part.istitle() and part.isalpha() for part in parts)
    return is_plain and bool(keys(line) & keys(name))


def _is_prose(line: str) -> bool:
    words = CONTACT_DETAIL.sub("", line).split()
    return bool(FIRST_PERSON.search(line)) or len(words) > ADDRESS_LINE_WORDS


def _spans(text: str, start: int, end: int, flowing: str) -> list[Span]:
    return [
        Span(text[start + span.start : start + span.end], start + span.start, start + span.end)
        for span in sentences(flowing[start:end])
        if re.search(r"\w", span.text)
    ]
