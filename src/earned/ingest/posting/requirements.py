"""Requirements, one ask each, from the statements that hold them."""

import re
from collections.abc import Iterator, Sequence

from earned.domain.job import Requirement, RequirementKind
from earned.ingest.posting.casing import calmed
from earned.ingest.posting.cues import cue, opens_with, says
from earned.ingest.posting.duties import each_duty, without_lead
from earned.ingest.posting.keywords import asked_spans, keywords, soft_skills_named
from earned.ingest.posting.qualifications import (
    degree_spans,
    names_clearance,
    names_credential,
    names_licence,
)
from earned.ingest.posting.statements import NAMES_SKILL, Purpose, Statement
from earned.ingest.posting.tenure import tenure_asked

MAX_REQUIREMENTS = 60
MAX_CHARACTERS = 2500
ENOUGH_REQUIREMENTS = 3
MAX_DUTIES = 6
MAX_KEYWORDS = 15
OTHER_ROUTE = re.compile(r", or:? (?=(?-i:An? |At least|Not less))|; ?or\b:?|\bor; ", re.IGNORECASE)
CLAUSE_END = re.compile(r"; ?(?:and )?|, as (?:is|are|would) | as well as ")
SEPARATOR = re.compile(
    r", (?:and |plus |with (?=an? ))?| and | with (?=at least |a minimum )", re.IGNORECASE
)
OPENS_LIST = re.compile(r"\b(?:with|in|of|including|as|using|to|on|for|who|like)\b|:", re.I)
CONTINUATION = re.compile(r"(?:or|including|ideally|preferably|especially|such|which|e\.g)\b", re.I)
VERDICT = re.compile(
    r"(?:\b(?:is|are|would be|will be|may be) )?"
    r"(?:\b(?:also|all|strongly|highly|well|especially) )?"
    r"\b(?<!\bas )(?:preferred(?: but not \w+)?|desirable|desired|required|essential|optional"
    r"|valued|welcome|advantageous|beneficial|helpful|regarded|useful|important|expected|pluses"
    r"|would \w+ you(?:r application| apart)"
    r"|an? (?:big |huge |strong |real |definite |distinct )?"
    r"(?:plus|bonus|asset|advantage|must))[.!,; ]{0,2}$",
    re.IGNORECASE,
)


def read_requirements(statements: Sequence[Statement], title: str) -> tuple[Requirement, ...]:
    asked = [
        requirement
        for statement in statements
        if statement.purpose in (Purpose.REQUIRED, Purpose.PREFERRED)
        for text, required in _asks(statement)
        if not is_working_condition(text) and not _is_stray(text, statement)
        if (requirement := as_requirement(text, required))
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


def _is_stray(text: str, statement: Statement) -> bool:
    """A scrap of prose that names nothing. An item of a list is never one."""
    is_ask = statement.is_item or opens_with("opener", text) or text.endswith(" experience")
    names_something = keywords(text) or tenure_asked(text) or names_credential(text)
    return not (is_ask or names_something or soft_skills_named(text))


def working_conditions(statement: Statement) -> list[str]:
    if statement.purpose not in (Purpose.REQUIRED, Purpose.PREFERRED):
        return []
    return [text for text, _ in _asks(statement) if is_working_condition(text)]


def is_working_condition(text: str) -> bool:
    is_qualification = NAMES_SKILL.match(text) or tenure_asked(text) or names_licence(text)
    is_consent = re.match(r"(?i)willing(?:ness)? to ", text) and not soft_skills_named(text)
    return bool(is_consent or says("working_condition", text)) and not is_qualification


def _stand_ins(
    statements: Sequence[Statement], purpose: Purpose, *, has_requirements: bool
) -> list[Requirement]:
    clauses = (
        _trimmed(clause)
        for statement in statements
        if statement.purpose is purpose
        for clause in _stand_in_texts(statement)
    )
    return [
        Requirement(
            text=text, required=not has_requirements, kind=RequirementKind.DUTY, keywords=named
        )
        for text in clauses
        if (named := keywords(text))
    ][:MAX_DUTIES]


def _stand_in_texts(statement: Statement) -> list[str]:
    """An item of a list is one duty, and a sentence of prose may be several."""
    text = statement.text[:MAX_CHARACTERS]
    if statement.is_item or statement.purpose is not Purpose.DUTY:
        return without_lead(text).split("; ")
    whole, *parts = each_duty([text])
    return parts if parts and whole.endswith(parts[-1]) else [whole, *parts]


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
            yield _trimmed(clause), required and not says("later", clause)
            continue
        clause = _without_lead_in(clause)
        for piece in _pieces(clause):
            yield _trimmed(VERDICT.sub("", piece) or piece), required and not says("later", piece)


def _clauses(text: str) -> Iterator[tuple[str, str]]:
    """Parts that can differ in whether they are a must, each with the words that joined it on."""
    start, joint = 0, ""
    for match in re.finditer(rf"{CLAUSE_END.pattern}|, (?:and |but |with )?", text):
        before, after = text[start : match.start()], text[match.end() :]
        if _outside_brackets(before) and (
            CLAUSE_END.fullmatch(match[0]) or _adds_wish(before, after)
        ):
            yield before, joint
            start, joint = match.end(), match[0]
    yield text[start:], joint


def _adds_wish(before: str, after: str) -> bool:
    """As in "5+ years of sales, SaaS preferred", but not "X, Y and Z are a plus"."""
    if len(after) > 70 or re.search(r",|\bare\b", after) or not VERDICT.search(after):
        return False
    is_schooling = names_credential(before) or before.lower().startswith("graduat")
    is_step_up = is_schooling and names_credential(after) and " or " not in after
    ends_must = VERDICT.search(before[-40:]) or tenure_asked(before) or is_step_up
    return bool(ends_must and (keywords(after) or names_credential(after)))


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
        has_subject = keywords(before) or tenure_asked(before) or names_credential(before)
        has_subject = has_subject or soft_skills_named(before) == ["attitude"]
        if has_subject and _outside_brackets(before) and _asks_anew(before, match[0], after):
            yield before
            start = match.end()
    yield clause[start:]


def _asks_anew(before: str, joint: str, after: str) -> bool:
    following = SEPARATOR.split(after, maxsplit=1)[0]
    is_unfinished = tenure_asked(before) and cue("requirement_words", "filler").fullmatch(
        before.split()[-1]
    )
    if CONTINUATION.match(after) or (is_unfinished and "experience" not in before):
        return False
    tenure = tenure_asked(following)
    if opens_with("opener", after) or (tenure and tenure.start <= len("with a minimum of ")):
        return True
    offers_choice = bool(re.match(r"[^,]{0,60},? or ", after))
    if names_licence(following) and (names_credential(before) or tenure_asked(before)):
        return " or " not in before and (not offers_choice or joint != ", ")
    if names_licence(before) and not offers_choice and " or " not in before:
        return joint != " and " or not OPENS_LIST.search(before)
    if joint == " and ":
        return _are_two_asks(before, following)
    stands_alone = re.search(r"(?i) (?:experience|ability|training|skills)\b", following)
    ends_tenure = tenure_asked(before) and not following.islower() and joint == ", "
    is_whole = not OPENS_LIST.search(before) or ends_tenure
    return bool(stands_alone or (is_whole and not offers_choice))


def _are_two_asks(before: str, following: str) -> bool:
    """ "A BSN and Epic experience", but not "health and safety training" or "SQL and Go skills"."""
    if names_credential(before):
        is_skill = following.split()[1:2] == ["experience"] and not OPENS_LIST.search(before)
        return is_skill or names_credential(following)
    is_subject = " " in before and before.split()[-1].islower() and not OPENS_LIST.search(before)
    return is_subject and following[:1].isupper() and names_credential(following)


def _outside_brackets(before: str) -> bool:
    return before.count("(") <= before.count(")")


def _trimmed(text: str) -> str:
    return re.sub(r"(?i)^(?:and|or|also|(?:along )?with) ", "", text.strip(" ,;:!-").rstrip(". "))


def as_requirement(text: str, required: bool) -> Requirement | None:
    named = keywords(text) or tuple(dict.fromkeys(span.text for span in asked_spans(text)))
    kind = _kind(calmed(text))
    if kind is RequirementKind.SKILL and not named and not tenure_asked(text):
        return None
    if kind is RequirementKind.SOFT_SKILL:
        if soft_skills_named(text) == ["attitude"]:
            return None
        named = ()
    return Requirement(text=text, required=required, kind=kind, keywords=named[:MAX_KEYWORDS])


def _kind(text: str) -> RequirementKind:
    main = re.sub(r"\((?:no|not) [^()]{1,80}\)", "", text)
    if names_clearance(main):
        return RequirementKind.CLEARANCE
    if degree_spans(main):
        return RequirementKind.DEGREE
    if names_licence(main) and not NAMES_SKILL.match(main):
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
    is_list_of_traits = re.match(r"(?:\w+,? ){1,3}$", text[:first]) and "," in text[:first]
    before = (
        []
        if is_list_of_traits
        else [word for word in keywords(text) if text.find(word) < first - 15]
    )
    return not before and all(word.islower() or text.find(word) < first for word in keywords(text))
