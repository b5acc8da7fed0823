"""The built-in writer: drafts a letter, and redrafts it until the verifier blocks nothing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from earned.domain.claim import CheckReport, Claim
from earned.domain.letter import Letter
from earned.letter.answers import achievement, greeting
from earned.letter.argument import Argument, Planner
from earned.letter.body import body
from earned.letter.brief import Brief, Line
from earned.letter.closing import closing
from earned.letter.notices import notices
from earned.letter.opening import opening
from earned.letter.qualifications import gap, public_work, qualifications
from earned.letter.stories import gather


@dataclass(frozen=True)
class Draft:
    letter: Letter
    left_out: tuple[Claim, ...]
    notices: tuple[str, ...]


def write_letter(brief: Brief, check: Callable[[str], CheckReport]) -> Draft:
    """Each redraft starts afresh without what was blocked, so no sentence is left dangling."""
    brief = replace(brief, refused=set())
    planner = Planner(brief, gather(brief))
    left_out: dict[str, Claim] = {}
    while True:
        argument = planner.plan()
        paragraphs = _paragraphs(brief, argument)
        salutation = brief.first([greeting(brief.answers.addressee), greeting("")])
        letter = Letter(
            greeting=_text(salutation),
            paragraphs=tuple(filter(None, map(_text, paragraphs))),
            closing=brief.toned("closing"),
            signature=brief.resume.contact.name,
        )
        blocked = check(letter.text).blocked
        lines = [line for paragraph in (salutation, *paragraphs) for line in paragraph]
        refused = _sources(blocked, lines, letter.text) - brief.refused
        if not refused:
            return Draft(letter, tuple(left_out.values()), tuple(notices(brief, argument.told)))
        left_out |= {claim.text: claim for claim in blocked}
        brief.refused |= refused


def _paragraphs(brief: Brief, argument: Argument) -> list[list[Line]]:
    first = opening(brief, argument.hook)
    middle = body(argument, brief, _text(first))
    own = [*brief.first([achievement(brief.answers.proud_of)]), *public_work(brief)]
    already = " ".join(map(_text, (first, *middle, own)))
    further = [*own, *qualifications(brief, already), *gap(brief)]
    last = closing(brief, already, argument.prospect)
    if own:  # These belong to no employer, so they never follow one's name.
        return [first, *middle, further, last]
    is_loose = bool(middle) and argument.points[-1].need is None and len(middle[-1]) < 3
    if len(further) == 1 and further[0].text.startswith(("I hold", "I am")) and len(first) < 3:
        return [first + further, *middle, last]
    if middle and (is_loose or len(further) == 1):
        return [first, *middle[:-1], middle[-1] + further, last]
    return [first, *middle, further, last]


def _text(lines: Iterable[Line]) -> str:
    return " ".join(line.text for line in lines)


def _sources(blocked: Sequence[Claim], lines: Sequence[Line], text: str) -> set[str]:
    """The sources of the lines that the blocked claims fall in."""
    found, end = set(), 0
    for line in lines:
        start = text.index(line.text, end)
        end = start + len(line.text)
        if any(claim.start < end and start < claim.end for claim in blocked):
            found.add(line.source)
    return found
