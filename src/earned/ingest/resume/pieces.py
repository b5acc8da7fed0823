"""Cutting an entry's heading into names, once its dates, address and place are taken out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from earned.domain.period import Period
from earned.ingest.resume.lines import FIELD_LABEL, PLACEHOLDER_DATES
from earned.ingest.vocabulary import (
    is_degree,
    is_listed,
    is_place,
    is_region,
    mentions,
    plain_words,
    title_score,
)
from earned.language.contacts import URL
from earned.language.dates import DURATION, find_period
from earned.language.wordlists import word_set

SEPARATOR = re.compile(r"\t|[|·•◦⋄—]| [-–/@]{1,2} |; |(?<!GPA)(?<!Industry): ")
COMMA = re.compile(r",(?!\d{3})")
AT = re.compile(r" (?:at|from) ", re.IGNORECASE)
PARENTHESIS = re.compile(r" ?\(([^()]*)\)")


@dataclass(eq=False)
class Piece:
    """The words between two commas or stronger marks."""

    text: str
    line: int
    segment: int
    """Pieces that only commas part share a segment."""


@dataclass
class Fields:
    title: str = ""
    organization: str = ""
    location: str = ""
    url: str = ""
    period: Period = field(default_factory=Period)
    details: list[str] = field(default_factory=list)
    title_line: int = 0
    organization_line: int = 0

    def set_organization(self, pieces: Sequence[Piece]) -> None:
        if pieces:
            self.organization = self.without_brackets(joined(pieces))
            self.organization_line = pieces[0].line

    def without_brackets(self, name: str) -> str:
        for inner in PARENTHESIS.findall(name):
            if is_place(inner) and not self.location:
                self.location = inner
            else:
                self.details.append(inner)
        return PARENTHESIS.sub("", name).strip()


def joined(pieces: Sequence[Piece]) -> str:
    return ", ".join(piece.text for piece in pieces).replace(", (", " (")


def segments(pieces: Sequence[Piece]) -> list[str]:
    return [joined(list(group)) for _, group in groupby(pieces, lambda piece: piece.segment)]


def cut(lines: Sequence[str]) -> tuple[Fields, list[Piece]]:
    fields = Fields()
    found = [
        (number, _names(segment, fields))
        for number, line in enumerate(lines)
        for segment in _split(_take_url(_take_dates(line, fields), fields))
    ]
    total = sum(len(names) for _, names in found)
    for _, names in reversed(found):
        if names and not fields.location and (length := _place_length(names, total)):
            fields.location = ", ".join(names[-length:])
            del names[-length:]
    return fields, [
        Piece(name, line, segment) for segment, (line, names) in enumerate(found) for name in names
    ]


def _take_dates(line: str, fields: Fields) -> str:
    if fields.period.text:
        return line
    if found := find_period(line):
        fields.period, start, end = found
    elif placeholder := PLACEHOLDER_DATES.search(line):
        fields.period, (start, end) = Period(text=placeholder[0]), placeholder.span()
    else:
        return line
    before, after = line[:start], line[end:].removeprefix(".")
    is_in_brackets = before.count("(") > before.count(")")
    return PARENTHESIS.sub(_tidy_brackets, before + "\t" * (not is_in_brackets) + after)


def _tidy_brackets(brackets: re.Match[str]) -> str:
    inner = brackets[1].strip(" ,;|·–-").replace(" ,", ",")
    return f" ({inner})" if inner and not DURATION.fullmatch(inner) else "\t"


def _take_url(line: str, fields: Fields) -> str:
    """A bare domain stays, since "Booking.com" is an employer."""
    url = URL.search(line)
    if not url or not ("/" in url[0] or url[0].lower().startswith("www.")):
        return line
    fields.url = url[0]
    return line.replace(f"({url[0]})", "\t").replace(url[0], "\t")


def _split_outside_brackets(pattern: re.Pattern[str], text: str) -> list[str]:
    masked = PARENTHESIS.sub(lambda match: re.sub(r"(?<=.)[^(]", "x", match[0]), text)
    edges = [0, *(edge for mark in pattern.finditer(masked) for edge in mark.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _split(line: str) -> list[str]:
    line = FIELD_LABEL.sub(lambda label: label[0] if "Industry" in label[0] else "\t", line)
    found = []
    for segment in _split_outside_brackets(SEPARATOR, line):
        role, *employer = _split_outside_brackets(AT, segment)
        last = role.rpartition(",")[2]
        # "The Lofts at Spindle Mill" and "University at Albany" are single names.
        is_role = not mentions(last, "employers") and plain_words(last)[:1] != ("the",)
        is_at = len(employer) == 1 and (title_score(last) or not employer[0][:1].islower())
        found += [role, *employer] if is_role and is_at else [segment]
    return found


def _names(segment: str, fields: Fields) -> list[str]:
    names: list[str] = []
    for raw in _split_outside_brackets(COMMA, segment):
        name = _without_full_stop(raw.strip(" -–—/:;[]"))
        if not plain_words(name) or DURATION.fullmatch(name):
            continue
        if names and name != "CO" and is_listed(PARENTHESIS.sub("", name), "roles", "legal_forms"):
            names[-1] += f", {name}"
        elif name.startswith("Industry:") or is_listed(name, "roles", "terms"):
            fields.details.append(name)
        else:
            names.append(name)
    return names


def _without_full_stop(name: str) -> str:
    word = re.search(r"(?:^| )(\w{2,})\.$", name)
    return name[:-1] if word and word[1].lower() not in word_set("words", "abbreviations") else name


def _place_length(names: list[str], total: int) -> int:
    """How many of a segment's last names are a place, leaving the heading something to name."""
    regions = 0
    while regions < min(2, len(names) - 1) and is_region(names[-1 - regions]):
        regions += 1
    if regions:
        town, is_spare = names[-1 - regions], total - regions > 2 or len(names[-regions]) <= 3
        is_employer = mentions(town, "employers")
        is_name = title_score(town) == 3 or is_degree(town) or len(town.split()) > 3
        is_town = is_place(town) or (not (is_name or is_employer) and (is_spare or total == 2))
        return regions + is_town
    if is_place(", ".join(names)) and total > len(names):
        return len(names)
    return int(len(names) > 1 and is_place(names[-1]) and not is_campus_of(names[-2]))


def is_campus_of(name: str) -> bool:
    """Whether a town after this name is part of it: "University of California, Berkeley"."""
    return "university of" in name.lower()
