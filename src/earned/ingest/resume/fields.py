"""The title, employer, place and dates in an entry's heading lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from earned.domain.period import Period
from earned.ingest.resume.contact import URL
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
from earned.language.dates import DURATION, find_period
from earned.language.wordlists import word_set

SEPARATOR = re.compile(r"\t|[|·•◦⋄]| [-–—/@]{1,2} |—|; |: ")
PARENTHESIS = re.compile(r" ?\(([^()]*)\)")
GRADE = re.compile(
    r"\b(?:c?gpa|cum laude|with (?:distinction|hono\w+|merit)|first class|2:[12])\b", re.I
)
HELD = "\x00"
"""Stands for a separator inside brackets while a line is being cut."""


@dataclass
class Piece:
    """Words between two commas or stronger marks."""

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


def role_fields(lines: Sequence[str], *, title_first: bool = True) -> Fields:
    """`title_first` is this resume's habit, which decides when the words do not."""
    fields, pieces = _cut(lines)
    if not pieces:
        return fields
    ordered = pieces if title_first else pieces[::-1]
    title = max(ordered, key=lambda piece: (title_score(piece.text), not _is_employer(piece)))
    if len(pieces) == 1 and not title_score(title.text) and _is_employer(title):
        _set_organization(fields, pieces)
        return fields
    beside = [piece for piece in pieces if piece.segment == title.segment and piece is not title]
    apart = [piece for piece in pieces if piece.segment != title.segment]
    others = [piece for piece in pieces if piece is not title and not _is_department(piece)]
    candidates = [piece for piece in apart if piece in others] + [
        piece for piece in beside if piece in others
    ]
    employer = next(filter(_is_employer, candidates[:3]), None) or next(
        iter(candidates + apart + beside[::-1]), None
    )
    named = _organization_pieces(pieces, employer, title)
    last = (
        pieces.index(named[0])
        if named and pieces.index(named[0]) > pieces.index(title)
        else len(pieces)
    )
    titled = [title] + [
        piece for piece in pieces[pieces.index(title) + 1 : last]
        if piece.segment == title.segment or (piece.line == title.line and _is_department(piece))
    ]  # fmt: skip
    fields.title, fields.title_line = ", ".join(piece.text for piece in titled), title.line
    _set_organization(fields, named)
    rest = [piece for piece in pieces if piece not in titled + named]
    if named and not fields.location:
        town = [
            p
            for p in rest
            if p.segment == named[0].segment
            and pieces.index(p) > pieces.index(named[0])
            and not _is_department(p)
        ]
        fields.location = ", ".join(piece.text for piece in town)
        rest = [piece for piece in rest if piece not in town]
    fields.details += _segments(rest)
    return fields


def study_fields(lines: Sequence[str]) -> Fields:
    fields, pieces = _cut(lines)
    if (
        (period := fields.period).start
        and not period.current
        and period.start[:4] == (period.end or "")[:4]
        and not re.search(r"[-–—]\D|\D[-–—]| to ", period.text)
    ):
        fields.period = Period(end=period.end, text=period.text)  # A lone date is the graduation.
    fields.details += [
        piece.text
        for piece in pieces
        if GRADE.search(piece.text)
        and not is_degree(piece.text)
        and not mentions(piece.text, "schools")
    ]
    pieces = [piece for piece in pieces if piece.text not in fields.details]
    plain = [piece for piece in pieces if not is_degree(piece.text)]
    degree = next((piece for piece in pieces if is_degree(piece.text)), None)
    apart = [piece for piece in plain if degree and piece.segment != degree.segment]
    school = next((p for p in plain if mentions(p.text, "schools")), None) or next(
        iter(apart + plain[::-1]), None
    )
    if (
        school
        and degree
        and len(pieces) == 2
        and not apart
        and not mentions(school.text, "schools")
        and len(degree.text.split()) == 1
    ):
        school = None  # "BSc, Physics"
    named = [school] if school else []
    if school:
        after = [p for p in pieces[pieces.index(school) + 1 :] if p.segment == school.segment]
        if (
            degree
            and degree not in after
            and (degree.segment == school.segment or len(degree.text.split()) > 1)
        ):
            is_campus = re.search(r"university of", school.text, re.I)
            named += after[:1] if is_campus else []
            town = [piece for piece in after if piece not in named]
            fields.location = ", ".join(filter(None, [*(p.text for p in town), fields.location]))
            pieces = [piece for piece in pieces if piece not in town]
    _set_organization(fields, named)
    fields.title = ", ".join(piece.text for piece in pieces if piece not in named)
    return fields


def project_fields(lines: Sequence[str]) -> Fields:
    fields, pieces = _cut(lines)
    name, *fields_after = _segments(pieces) or [""]
    fields.title = _without_brackets(name, fields)
    fields.details += fields_after
    return fields


def _cut(lines: Sequence[str]) -> tuple[Fields, list[Piece]]:
    """Take out what is known by its form: dates, addresses, places and terms of work."""
    fields, segments = Fields(), list[tuple[int, list[str]]]()
    for number, line in enumerate(lines):
        for segment in _split(_take_dates(line, fields)):
            parts = _take_known(_comma_parts(segment), fields)
            segments += [(number, parts)] if parts else []
    names = sum(len(parts) for _, parts in segments)
    for _, parts in reversed(segments):
        if not fields.location and (length := _place_length(parts, names)):
            fields.location = ", ".join(parts[-length:])
            del parts[-length:]
    return fields, [
        Piece(text, number, index)
        for index, (number, parts) in enumerate(segments)
        for text in parts
    ]


def _take_dates(line: str, fields: Fields) -> str:
    if not fields.period.text:
        if found := find_period(line):
            fields.period = found.period
        elif placeholder := PLACEHOLDER_DATES.search(line):
            fields.period = Period(text=placeholder[0])
        if fields.period.text:
            before, _, after = line.rpartition(fields.period.text)
            line = before + ("" if before.count("(") > before.count(")") else "\t") + after
    line = PARENTHESIS.sub(lambda match: "" if DURATION.fullmatch(match[1]) else match[0], line)
    line = PARENTHESIS.sub(
        lambda match: f" ({inner})" if (inner := match[1].strip(" ,;|–-")) else "\t", line
    )
    if url := URL.search(line):
        if "/" in url[0] or url[0].lower().startswith("www."):
            fields.url, line = url[0], line.replace(url[0], "\t")
    return line.replace("()", "").replace("[]", "")


def _split(line: str) -> list[str]:
    line = FIELD_LABEL.sub(
        lambda label: (
            label[0].replace(": ", HELD + ":") if label[0].lower().startswith("industry") else "\t"
        ),
        line,
    )
    line = re.sub(r"(?i)(gpa): ", rf"\1{HELD}:", line)
    line = re.sub(
        r"\([^()]*\)",
        lambda match: re.sub(
            r"([,:;]) | ([-–—/|]) ", lambda mark: HELD + (mark[1] or mark[2]), match[0]
        ),
        line,
    )
    segments = []
    for segment in SEPARATOR.split(line):
        role, *employer = re.split(r" (?:at|AT|At|from) ", segment, maxsplit=1)
        is_role = (title_score(role) or is_degree(role)) and not mentions(role, "schools")
        segments += [role, *employer] if is_role else [segment]
    return segments


def _comma_parts(segment: str) -> list[str]:
    parts: list[str] = []
    for raw in re.split(r",(?!\d{3})", re.sub(HELD + ",", HELD + "\x01", segment)):
        part = re.sub(HELD + "([\x01:;])", r"\1 ", raw).replace("\x01", ",")
        part = re.sub(HELD + "(.)", r" \1 ", part).strip(" -–—/:;")
        if (
            part.endswith(".")
            and "." not in part[:-1]
            and plain_words(part)[-1:]
            and plain_words(part)[-1] not in word_set("words", "abbreviations")
        ):
            part = part[:-1]
        if parts and part != "CO" and is_listed(part, "roles", "legal_forms"):
            parts[-1] += f", {part}"
        elif plain_words(part):
            parts.append(part)
    return parts


def _take_known(parts: list[str], fields: Fields) -> list[str]:
    details = [
        part
        for part in parts
        if is_listed(part, "roles", "terms")
        and not title_score(part)
        or part.lower().startswith("industry:")
    ]
    fields.details += details
    return [part for part in parts if part not in details and not DURATION.fullmatch(part)]


def _place_length(parts: list[str], names: int) -> int:
    """How many of a segment's last parts are a place, leaving the heading something to name."""
    regions = 0
    while regions < min(2, len(parts) - 1) and is_region(PARENTHESIS.sub("", parts[-1 - regions])):
        regions += 1
    if regions:
        town = parts[-1 - regions]
        is_name = (
            title_score(town) == 3
            or is_degree(town)
            or len(town.split()) > 3
            or (
                mentions(town, "employers")
                and not mentions(town, "titles")
                and plain_words(town)[-1] != "city"
                and len(parts) == regions + 1
            )
        )
        is_needed = (
            names - regions <= 2
            and len(parts[-regions]) > 3
            and not is_place(town)
            and len(parts) > regions + 1
        )
        return regions if is_name or is_needed else regions + 1
    if is_place(", ".join(parts)) and names > len(parts):
        return len(parts)
    is_campus = len(parts) > 1 and "university of" in parts[-2].lower()
    return int(len(parts) > 1 and is_place(parts[-1]) and not is_campus)


def _is_employer(piece: Piece) -> bool:
    return mentions(PARENTHESIS.sub("", piece.text), "employers") and title_score(piece.text) < 3


def _is_department(piece: Piece) -> bool:
    words = plain_words(piece.text)
    is_team = words[-1] in ("department", "unit", "ward", "team", "division", "shift", "grade")
    known = word_set("roles", "departments")
    return is_team or all(
        word in known or word in ("and", "medical", "human", "customer") for word in words
    )


def _organization_pieces(pieces: list[Piece], employer: Piece | None, title: Piece) -> list[Piece]:
    """The employer with the rest of its name: "Smith, Jones & Co", "University of X, Galway"."""
    if employer is None:
        return []
    segment = [piece for piece in pieces if piece.segment == employer.segment]
    if title not in segment:
        return segment
    index = segment.index(employer)
    following = [piece for piece in segment[index + 1 : index + 2] if piece is not title]
    is_more = following and ("&" in following[0].text or "university of" in employer.text.lower())
    return [employer, *following] if is_more else [employer]


def _set_organization(fields: Fields, pieces: list[Piece]) -> None:
    if pieces:
        fields.organization = _without_brackets(", ".join(piece.text for piece in pieces), fields)
        fields.organization_line = pieces[0].line


def _without_brackets(name: str, fields: Fields) -> str:
    for inner in PARENTHESIS.findall(name):
        if is_place(inner) and not fields.location:
            fields.location = inner
        else:
            fields.details.append(inner)
    return PARENTHESIS.sub("", name).strip()


def _segments(pieces: list[Piece]) -> list[str]:
    groups = groupby(pieces, key=lambda piece: piece.segment)
    return [", ".join(piece.text for piece in group) for _, group in groups]
