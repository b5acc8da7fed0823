"""Requirements, one ask each, from the statements that hold them."""

import re
from collections.abc import Iterator, Sequence

from earned.domain.job import Requirement, RequirementKind
from earned.ingest.posting.cues import calmed, cue, opens_with, says
from earned.ingest.posting.keywords import keywords, soft_skills_named
from earned.ingest.posting.statements import Purpose, Statement
from earned.ingest.posting.tenure import tenure_asked

MAX_REQUIREMENTS = 60
MAX_CHARACTERS = 2500
ENOUGH_REQUIREMENTS = 4
MAX_DUTIES = 6
OTHER_ROUTE = re.compile(r"[;,] ?or:? (?=(?-i:[A-Z]))|; ?or\b|\bor; ", re.IGNORECASE)
CLAUSE_END = re.compile(r"; ?(?:and )?|, as (?:is|are) | as well as ")
SEPARATOR = re.compile(r", (?:and |plus |with (?=an? ))?| and | with (?=at least )", re.IGNORECASE)
OPENS_LIST = re.compile(r"\b(?:with|in|of|including|as|using|to|on|for|who|like)\b|:", re.I)
CONTINUATION = re.compile(r"(?:or|including|ideally|preferably|especially|such|which|e\.g)\b", re.I)
VERDICT = re.compile(
    r"(?:\b(?:is|are|would be|will be) )?(?:\b(?:also|strongly|highly|especially) )?"
    r"\b(?:preferred(?: but not \w+)?|desirable|desired|required|essential|optional|valued|welcome"
    r"|helpful|an? (?:big |huge |strong )?(?:plus|bonus|asset|advantage|must))\W{0,2}$",
    re.IGNORECASE,
)


def read_requirements(statements: Sequence[Statement], title: str) -> tuple[Requirement, ...]:
    asked = [
        requirement
        for statement in statements
        if statement.purpose in (Purpose.REQUIRED, Purpose.PREFERRED)
        for text, required in _asks(statement)
        if not is_working_condition(text) and (requirement := _requirement(text, required))
    ]
    if sum(ask.kind is not RequirementKind.SOFT_SKILL for ask in asked) < ENOUGH_REQUIREMENTS:
        asked += _stand_ins(statements, Purpose.DUTY, has_requirements=bool(asked))
    asked = asked or _stand_ins(statements, Purpose.DESCRIPTION, has_requirements=False)
    if not asked and title:
        asked = [Requirement(text=title, keywords=keywords(title))]
    distinct: dict[str, Requirement] = {}
    for requirement in asked:
        distinct.setdefault(requirement.text.casefold(), requirement)
    return tuple(distinct.values())[:MAX_REQUIREMENTS]


def working_conditions(statement: Statement) -> list[str]:
    if statement.purpose is not Purpose.REQUIRED:
        return []
    return [text for text, _ in _asks(statement) if is_working_condition(text)]


def is_working_condition(text: str) -> bool:
    return says("working_condition", text) and not tenure_asked(text) and not names_licence(text)


def names_licence(text: str) -> bool:
    named = cue("requirement_words", "credentials").finditer(text)
    return bool(cue("requirement_words", "licence").search(text)) or any(
        len(match[0]) > 2 or match[0].isupper() for match in named
    )


def _stand_ins(
    statements: Sequence[Statement], purpose: Purpose, *, has_requirements: bool
) -> list[Requirement]:
    clauses = (
        _trimmed(clause)
        for statement in statements
        if statement.purpose is purpose
        for clause in statement.text[:MAX_CHARACTERS].split("; ")
    )
    return [
        Requirement(
            text=text, required=not has_requirements, kind=RequirementKind.DUTY, keywords=named
        )
        for text in clauses
        if (named := keywords(text))
    ][:MAX_DUTIES]


def _asks(statement: Statement) -> Iterator[tuple[str, bool]]:
    """Each thing a statement asks for, and whether it is a must."""
    text = statement.text[:MAX_CHARACTERS]
    by_default = statement.purpose is Purpose.REQUIRED
    if OTHER_ROUTE.search(text):
        yield _trimmed(text), by_default
        return
    required = by_default
    for clause, joint in _clauses(text):
        inherited = required if joint.startswith((", as", " as")) else by_default
        required = _is_required(clause, inherited)
        if statement.is_item:
            yield _trimmed(clause), required
            continue
        clause = _without_lead_in(clause)
        for piece in _pieces(clause):
            yield _trimmed(VERDICT.sub("", piece) or piece), required


def _clauses(text: str) -> Iterator[tuple[str, str]]:
    """Parts that can differ in whether they are a must, each with the words that joined it on."""
    start, joint = 0, ""
    for match in re.finditer(rf"{CLAUSE_END.pattern}|, (?:and |but |with )?| \(", text):
        before, after = text[start : match.start()], text[match.end() :]
        is_wish = len(after) < 70 and "," not in after and bool(VERDICT.search(after))
        ends_must = VERDICT.search(before[-40:]) or tenure_asked(before) or _is_credential(before)
        has_subject = bool(keywords(after[:70]) or _is_credential(after[:70]))
        splits = CLAUSE_END.fullmatch(match[0]) or (is_wish and ends_must and has_subject)
        if splits and _outside_brackets(before):
            yield before, joint
            start, joint = match.end(), match[0]
    yield text[start:].rstrip(".)") if joint == " (" else text[start:], joint


def _is_required(clause: str, by_default: bool) -> bool:
    # "SQL (Postgres preferred)" still demands SQL.
    main = re.sub(r"\([^()]{1,80} (?:preferred|a plus)\)|\((?:no|not) [^()]{9,80}\)", "", clause)
    return by_default and not says("preferred", main)


def _without_lead_in(clause: str) -> str:
    lead_in = cue("posting_cues", "lead_in").search(clause, 0, 70)
    rest = clause[lead_in.end() :].lstrip(": ") if lead_in else clause
    return (
        re.sub(r"^(?:someone |a person )?(?:who (?:has |can |is )?|with |to )", "", rest) or clause
    )


def _pieces(clause: str) -> Iterator[str]:
    """Splits "a licence, five years in X and Y, and Z" but not "experience with A, B and C"."""
    start = 0
    for match in SEPARATOR.finditer(clause):
        before, after = clause[start : match.start()], clause[match.end() :]
        if not _outside_brackets(before) or CONTINUATION.match(after):
            continue
        following = SEPARATOR.split(after, maxsplit=1)[0]
        starts_anew = opens_with("opener", after) or re.match(r"(?i)at least |\d+\+? years", after)
        stands_alone = re.search(r"(?i) (?:experience|ability|training|skills)\b", following)
        is_whole = not OPENS_LIST.search(before) and not re.match(r"[^,]*,? or ", after[:60])
        in_series = match[0] != " and " and (is_whole or stands_alone)
        both_credentials = _is_credential(before) and _is_credential(following)
        has_subject = keywords(before) or tenure_asked(before) or _is_credential(before)
        if has_subject and (starts_anew or in_series or both_credentials):
            yield before
            start = match.end()
    yield clause[start:]


def _outside_brackets(before: str) -> bool:
    return before.count("(") <= before.count(")")


def _is_credential(text: str) -> bool:
    return names_licence(text) or bool(cue("requirement_words", "degree").search(text))


def _trimmed(text: str) -> str:
    return re.sub(r"(?i)^(?:and|or|also) ", "", text.strip(" .,;:!-"))


def _requirement(text: str, required: bool) -> Requirement | None:
    named, kind = keywords(text), _kind(calmed(text))
    if kind is RequirementKind.SKILL and not named and not tenure_asked(text):
        return None
    if kind is RequirementKind.SOFT_SKILL:
        if soft_skills_named(text) == ["attitude"]:
            return None
        named = ()
    return Requirement(text=text, required=required, kind=kind, keywords=named)


def _kind(text: str) -> RequirementKind:
    main = re.sub(r"\((?:no|not) [^()]{1,80}\)", "", text)
    if cue("requirement_words", "clearance").search(main):
        return RequirementKind.CLEARANCE
    if cue("requirement_words", "degree").search(main):
        return RequirementKind.DEGREE
    is_subject = re.match(r"(?i)(?:experience|knowledge|familiar|proficien|understanding)", main)
    if names_licence(main) and not is_subject:
        return RequirementKind.LICENCE
    if _is_soft(main):
        return RequirementKind.SOFT_SKILL
    return RequirementKind.SKILL


def _is_soft(text: str) -> bool:
    """A soft skill leads the sentence, and no tool or length of experience is named."""
    soft = [cue("soft_skills", name).search(text) for name in soft_skills_named(text)]
    if not soft or tenure_asked(text) or re.match(r"(?i)experience (?:with|in) ", text):
        return False
    first = min(match.start() for match in soft if match)
    named = keywords(text)
    return not any(text.find(word) < first - 15 or not word.islower() for word in named)
