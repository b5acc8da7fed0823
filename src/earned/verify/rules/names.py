"""Names and tools occur in the evidence, and in the applicant's own if claimed as theirs."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from earned.domain.fact import Fact
from earned.language.credentials import degrees
from earned.language.grammar import parts_of_speech
from earned.language.wordlists import word_lists, word_set
from earned.language.words import Word, find_phrase, fold, is_stop_word, key_of, keys, terms, words
from earned.verify.cues import is_claimed
from earned.verify.evidence import Evidence
from earned.verify.statement import Statement

STARTS_AFRESH = re.compile(r"(?:^|[.:;!?—–\"“‘(]|\s-)\W*$")
INTRODUCES_A_NAME = re.compile(r"\b(?:[Aa]t|with|[Uu]sing|used?|joined|via|by) $")
AT_A_PLACE = re.compile(r"\b[Aa]t (?:[A-Z][\w&]* ){0,3}$")
DENIED = re.compile(r"(?:\bnot|\bnever|n['’]t) (?!only|just)(?:\w+ ){1,3}at [^,]*$")
SHARED_PREFIX = 5


def reasons(statement: Statement) -> Iterator[str]:
    start, end = find_phrase(statement.evidence.resume.contact.name, statement.text) or (0, 0)
    others = (word for word in terms(statement.text) if not start <= word.start < end)
    problems = [(word, _problem(word, statement)) for word in others]
    for problem, run in groupby(problems, key=lambda item: item[1]):
        if problem:
            named = [word for word, _ in run]
            yield f"“{statement.text[named[0].start : named[-1].end]}” {problem}."


def _problem(word: Word, statement: Statement) -> str | None:
    evidence, whole = statement.evidence, statement.evidence.whole
    if _is_known(word, evidence.applicant_keys) or not _is_name(word, statement):
        return None
    if _is_shortened(word, statement.text, evidence.applicant) or _is_implied(word, evidence):
        return None
    is_own = is_claimed(statement, word.start)
    if _is_known(word, whole.employer_keys) and not _is_known(word, whole.applicant_keys):
        is_the_job = word.key in keys(evidence.job_label) and not _is_tool(word, statement)
        # An alias of several words, such as SEO, names a field that a resume can show unnamed.
        is_field = " " in word.key or _is_modifier(word, statement.text)
        is_theirs = is_own and not is_the_job and not is_field
        return "is only in the employer's text; your resume does not show it" if is_theirs else None
    # With the posting in hand, an unknown place of work is invented whoever it is said of.
    is_workplace = evidence.job and AT_A_PLACE.search(statement.text[: word.start])
    is_denied = DENIED.search(statement.text[: word.start])
    if not (is_own or (is_workplace and not is_denied)):
        return None
    if _may_be_shorthand(word, statement.text) or _is_modifier(word, statement.text):
        return None
    if not is_workplace and _fills_out_a_name(word, statement):
        return None
    if _is_known(word, whole.applicant_keys):
        return "is elsewhere in your resume, not part of this work"
    return (
        None
        if _is_shortened(word, statement.text, evidence.employer)
        else "is in none of your documents"
    )


def _fills_out_a_name(word: Word, statement: Statement) -> bool:
    """ "Microsoft Access" for "Access" may be the same thing, which only the model can tell."""
    return any(
        other.text.istitle() and other.start and other.key in statement.evidence.applicant_keys
        for other in words(statement.text)
        if other.start == word.end + 1 or other.end == word.start - 1
    )


def _is_modifier(word: Word, text: str) -> bool:
    """In "SLA performance" and "Nordic cooking" the capitals only describe the next word."""
    following = next((other for other in words(text) if other.start == word.end + 1), None)
    is_adjective = word.text.isupper() or word.text.endswith(("ish", "ic", "an", "ese"))
    describes = following is not None and following.text.islower() and not is_stop_word(following)
    return is_adjective and describes and not INTRODUCES_A_NAME.search(text[: word.start])


def _may_be_shorthand(word: Word, text: str) -> bool:
    """ "97% CSAT" is a trade's word for something; "at IBM" and "using SAP" are names."""
    is_short = word.text.removesuffix("s").isupper() or word.text.islower() or len(word.text) <= 3
    return is_short and not INTRODUCES_A_NAME.search(text[: word.start])


def _is_implied(word: Word, evidence: Evidence) -> bool:
    """Whoever ran EKS ran Kubernetes."""
    return any(
        keys(narrower) <= evidence.applicant_keys
        for broad, things in word_lists("implied").items()
        if word.key in keys(broad)
        for narrower in things
    )


def _is_known(word: Word, known: frozenset[str]) -> bool:
    parts = {part.key for part in words(word.text) if not is_stop_word(part)}
    return word.key in known or parts <= known or key_of(word.lower) in known


def _is_name(word: Word, statement: Statement) -> bool:
    text = statement.text
    written = word.text.replace("’", "'")
    if {written, written.removesuffix("s")} & word_set("cues", "not_names"):
        return False
    if (
        word.text[0].isdigit()
        or (len(word.text) == 1 and word.text.islower())
        or any(m.start <= word.start < m.end for m in degrees(text))
    ):
        return False
    if word.text.islower():
        return (
            not parts_of_speech(word.text)
            and word.text.isalpha()
            and not re.search("[aeiouy]", word.text)
        )
    is_shaped_like_a_name = not word.text.istitle() or not word.text.replace(" ", "").isalpha()
    return is_shaped_like_a_name or not STARTS_AFRESH.search(
        text, max(0, word.start - 6), word.start
    )


def _is_tool(word: Word, statement: Statement) -> bool:
    """A word of the job's title, such as Java in "Java Developer", that is also a requirement."""
    job = statement.evidence.job
    named = (keyword for need in (job.requirements if job else ()) for keyword in need.keywords)
    return any(keyword == word.text for keyword in named)


def _is_shortened(word: Word, text: str, facts: Sequence[Fact]) -> bool:
    """An acronym of words in the evidence, the reverse, or another form: Canada, Canadian."""
    letters = fold(word.text.removesuffix("s")).replace("&", "").replace(".", "")
    if word.text.removesuffix("s").isupper() and len(letters) > 1:
        return any(letters in _initials(fact.quote) for fact in facts)
    spelled = _initials(text)
    return any(
        _is_spelled_out(shown, word, spelled) or _is_other_form(word.lower, shown.lower)
        for fact in facts
        for shown in words(fact.quote)
    )


def _is_spelled_out(acronym: Word, word: Word, initials: str) -> bool:
    is_acronym = acronym.text.isupper() and len(acronym.text) > 1
    return is_acronym and word.lower[0] in acronym.lower and acronym.lower in initials


def _is_other_form(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    return (
        len(short) >= SHARED_PREFIX and len(long) - len(short) <= 3 and long.startswith(short[:-1])
    )


def _initials(text: str) -> str:
    return "".join(word.lower[0] for word in words(text) if not is_stop_word(word))
