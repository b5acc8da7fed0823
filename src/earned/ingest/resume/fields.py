"""Which of a heading's names is the title, and which the employer or school."""

import re
from collections.abc import Sequence

from earned.domain.period import Period
from earned.ingest.resume.lines import TITLE_LABEL
from earned.ingest.resume.pieces import (
    PARENTHESIS,
    Fields,
    Piece,
    cut,
    is_campus_of,
    joined,
    segments,
)
from earned.ingest.vocabulary import is_capitalised, is_degree, is_department, mentions, title_score
from earned.language.dates import TO

RESULT = re.compile(
    r"\d|\b(?:grade|laude|distinction|hono(?:u?r)?s|merit|class|progress|ongoing|pursuing|minor)\b",
    re.IGNORECASE,
)


def role_fields(lines: Sequence[str], *, title_first: bool = True) -> Fields:
    """`title_first` is this resume's habit, which decides when the words do not."""
    fields, pieces = cut(lines)
    if all(map(_is_employer, pieces)):
        fields.set_organization(pieces[:1])
        fields.details += segments(pieces[1:])
        return fields
    title = max(
        pieces if title_first else _by_segment_backwards(pieces),
        key=lambda piece: (
            bool(TITLE_LABEL.match(lines[piece.line])),
            title_score(piece.text),
            not _is_employer(piece),
        ),
    )
    titled, named = _title_and_employer(pieces, title)
    fields.title, fields.title_line = joined(titled), title.line
    _take_employer(fields, named, [piece for piece in pieces if piece not in titled])
    return fields


def employer_fields(lines: Sequence[str]) -> Fields:
    """For a line that names an employer alone."""
    fields, pieces = cut(lines)
    _take_employer(fields, pieces[:1], pieces)
    return fields


def project_fields(lines: Sequence[str]) -> Fields:
    fields, pieces = cut(lines)
    name, *rest = segments(pieces) or [""]
    fields.title = fields.without_brackets(name)
    fields.details += rest
    return fields


def study_fields(lines: Sequence[str]) -> Fields:
    """All that is not the school stays in the title: "in progress" must not be lost."""
    fields, pieces = cut(lines)
    period = fields.period
    if period.start and not period.current and not _is_written_as_range(period):
        fields.period = Period(end=period.end, text=period.text)
    degree = next((piece for piece in pieces if is_degree(piece.text)), None)
    if school := _school(pieces, degree):
        after = _following(pieces, school)
        is_course_next = degree is None or degree in after or len(degree.text.split()) == 1
        towns = [] if is_course_next and not is_campus_of(school.text) else after
        towns = [town for town in towns[:2] if _could_be_name(town) and not is_degree(town.text)]
        towns = [] if degree in after else towns
        campus = towns[:1] if is_campus_of(school.text) else []
        fields.set_organization([school, *campus])
        fields.location = fields.location or joined(towns[len(campus) :])
        pieces = [piece for piece in pieces if piece is not school and piece not in towns]
    fields.title = joined(pieces)
    return fields


def _is_written_as_range(period: Period) -> bool:
    is_one_date = re.fullmatch(r"[\d/.-]+", period.text) and period.start == period.end
    return not is_one_date and bool(re.search(TO, period.text))


def _school(pieces: list[Piece], degree: Piece | None) -> Piece | None:
    plain = [piece for piece in pieces if piece is not degree and not is_degree(piece.text)]
    if school := next((piece for piece in plain if mentions(piece.text, "schools")), None):
        return school
    names = [piece for piece in plain if _could_be_name(piece)]
    if degree is None:
        return next(iter(names), None)
    apart = [piece for piece in names if piece.segment != degree.segment]
    is_subject = len(degree.text.split()) == 1 and len(names) == 1  # "BSc, Physics"
    return next(iter(apart or ([] if is_subject else names[-1:])), None)


def _could_be_name(piece: Piece) -> bool:
    name = PARENTHESIS.sub("", piece.text)
    return is_capitalised(name) and not RESULT.search(name) and len(name.split()) <= 6


def _is_employer(piece: Piece) -> bool:
    return mentions(PARENTHESIS.sub("", piece.text), "employers") and title_score(piece.text) < 3


def _by_segment_backwards(pieces: list[Piece]) -> list[Piece]:
    if pieces[0].segment == pieces[-1].segment:
        return pieces[::-1]
    return sorted(pieces, key=lambda piece: -piece.segment)


def _following(pieces: list[Piece], piece: Piece) -> list[Piece]:
    """What comes after a piece with only commas between."""
    return [other for other in pieces[pieces.index(piece) + 1 :] if other.segment == piece.segment]


def _title_and_employer(pieces: list[Piece], title: Piece) -> tuple[list[Piece], list[Piece]]:
    """A department or a subject stays with the title: "Nurse, Emergency Department"."""
    others = [piece for piece in pieces if piece is not title]
    others.sort(
        key=lambda piece: (
            is_department(piece.text) or piece.text.startswith("("),
            title_score(piece.text) == 3,
            piece.segment == title.segment,
        )
    )
    marked = [
        piece for piece in others[:3] if _is_employer(piece) and not is_department(piece.text)
    ]
    named = (marked or others)[:1]
    titled = [title]
    for piece in pieces[pieces.index(title) + 1 :]:
        is_near = piece.segment == title.segment or (
            piece.line == title.line and is_department(piece.text)
        )
        if piece in named or not is_near:
            break
        titled.append(piece)
    return titled, named


def _take_employer(fields: Fields, named: list[Piece], pieces: list[Piece]) -> None:
    """The name may run past a comma ("Smith, Jones & Co"); what else follows is its town."""
    towns: list[Piece] = []
    for piece in _following(pieces, named[0]) if named else ():
        is_more = "&" in piece.text or _is_employer(piece) or is_campus_of(named[-1].text)
        if is_more and not towns:
            named = [*named, piece]
        elif not is_department(piece.text) and not fields.location:
            towns.append(piece)
    fields.location = fields.location or fields.without_brackets(joined(towns))
    fields.set_organization(named)
    fields.details += segments([piece for piece in pieces if piece not in named + towns])
