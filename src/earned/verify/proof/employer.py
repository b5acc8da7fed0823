"""What the employer says about itself or asks for, repeated whole with "you" for "we"."""

import re
from collections.abc import Iterable, Iterator, Sequence

from earned.domain.fact import Fact, Origin
from earned.ingest.posting.duties import each_duty
from earned.ingest.posting.keywords import keywords
from earned.language.openings import phrase_pattern
from earned.language.words import keys
from earned.verify.evidence import Evidence
from earned.verify.proof.frames import after, fillings, items
from earned.verify.proof.holdings import used
from earned.verify.proof.result import Proof
from earned.verify.proof.wording import name_of, tokens
from earned.verify.statement import Statement

AS_READER = {
    "we": "you", "our": "your", "ours": "yours", "us": "you", "ourselves": "yourselves",
    "we're": "you're", "we've": "you've", "we'll": "you'll",
}  # fmt: skip
WE = re.compile(r"\b(?:[Ww]e(?:['’](?:re|ve|ll))?|[Oo]ur(?:s|selves)?|us)\b")
ABOUT_APPLICANT = re.compile(r"\bI\b|(?i:\b(?:my|me|your?|candidates?|applicants?)\b)")


def addressed(text: str) -> str:
    """The employer's words as the applicant would say them back."""
    return WE.sub(lambda word: AS_READER[word[0].lower().replace("’", "'")], text)


def employer_quote(statement: Statement) -> Proof | None:
    reported = after(statement.text, "reading")
    if not (reported or _is_about_them(statement)):
        return None
    said = _spelling(reported or statement.text)
    own_name = keys(statement.evidence.resume.contact.name)
    for text, fact in _sentences_like(statement):
        # The employer's text proves nothing about the applicant, whatever it says.
        is_personal = ABOUT_APPLICANT.search(text) or (own_name and own_name <= keys(text))
        if not is_personal and said == _spelling(addressed(text)):
            return Proof((fact,), is_final=bool(reported))
    return None


def _is_about_them(statement: Statement) -> bool:
    """Unframed, a duty copied from the posting would read as the applicant's own work."""
    job, opening = statement.evidence.job, name_of(statement.text)[:1]
    return opening in (("you",), ("your",), name_of(job.company)[:1] if job else None)


def _sentences_like(statement: Statement) -> Iterator[tuple[str, Fact]]:
    """A fact that was joined to the heading above it still holds a whole sentence."""
    said, evidence = keys(statement.text), statement.evidence
    about = [text for text in (evidence.job.about if evidence.job else ()) if keys(text) <= said]
    for fact in evidence.employer:
        if keys(fact.quote) <= said:
            yield fact.quote, fact
        yield from ((text, fact) for text in about if fact.quote.endswith(text))


def _spelling(text: str) -> list[str]:
    return [token.text for token in tokens(text)]


def requirement(statement: Statement) -> Proof | None:
    """ "You ask for Kafka", perhaps with "and I have used it at Larkfield"."""
    evidence = statement.evidence
    for filling in fillings(statement.text, "asked"):
        if "skills" in filling:
            own = used(filling["skills"], filling.get("employer"), evidence)
            asked = [_asking_for(name, evidence) for name in items(filling["skills"])]
            if own and all(asked):
                return Proof(tuple(dict.fromkeys((*own, *filter(None, asked)))))
        elif "work" in filling:
            if fact := _involving(filling["work"], evidence):
                return Proof((fact,))
        elif fact := _asking_for(filling["wanted"], evidence):
            return Proof((fact,))
    return None


def _asking_for(phrase: str, evidence: Evidence) -> Fact | None:
    """The posting's line for a whole requirement or duty, or for a requirement's keyword."""
    job = evidence.job
    if job is None:
        return None
    asks = [(need.text, need.keywords) for need in job.requirements]
    return _line_for(phrase, [*asks, *((duty, ()) for duty in each_duty(job.duties))], evidence)


def _involving(phrase: str, evidence: Evidence) -> Fact | None:
    """The posting's line for a duty or for one of its keywords."""
    work = each_duty(evidence.job.duties) if evidence.job else ()
    return _line_for(phrase, ((duty, keywords(duty)) for duty in work), evidence)


def _line_for(
    phrase: str, asks: Iterable[tuple[str, Sequence[str]]], evidence: Evidence
) -> Fact | None:
    said = _spelling(phrase)
    for text, named in asks:
        is_named = any(_spelling(keyword) == said for keyword in named)
        is_waived = phrase_pattern("framing", "waived").search(text)
        if _spelling(addressed(text)) in (said, [*said, "skills"]) or (is_named and not is_waived):
            # The reader may have tidied the line, so it is found by its words.
            lines = (fact for fact in evidence.employer if fact.origin is Origin.POSTING)
            return max(lines, key=lambda fact: len(keys(text) & keys(fact.quote)), default=None)
    return None
