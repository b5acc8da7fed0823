"""What the employer says about itself or asks for, repeated whole with "you" for "we"."""

import re
from collections.abc import Iterable, Iterator, Sequence

from earned.domain.fact import Fact, Origin
from earned.domain.job import Job
from earned.ingest.posting.keywords import keywords
from earned.language.grammar import verb_base
from earned.language.openings import is_surely_verb, phrase_pattern
from earned.language.sentences import sentences
from earned.language.wordlists import word_set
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
DUTY_LEAD = re.compile(
    r"(?P<will>(?:You|In this role,? you|The (?:successful )?candidate)(?: will|['’]ll)(?: also)? )"
    r"|(?:Duties|Responsibilities)(?: will)?(?: include:?|:) |The role (?:also )?involves "
)
JOINT = re.compile(r"(?:[,;] (?:and )?| and )(?=(\w+) (?P<object>(?:the|an?|our|your|\d+) )?)")
ABOUT_APPLICANT = re.compile(r"\bI\b|(?i:\b(?:my|me|your?|candidates?|applicants?)\b)")


def addressed(text: str) -> str:
    """The employer's words as the applicant would say them back."""
    return WE.sub(lambda word: AS_READER[word[0].lower().replace("’", "'")], text)


def duties(job: Job) -> Iterator[str]:
    """Each duty alone, where a posting runs them together as "You will plan…, order… and…"."""
    for duty in job.duties:
        for span in sentences(duty):
            text = span.text.rstrip(".;, ")
            is_waived = phrase_pattern("framing", "waived").search(text)
            yield from [text] if is_waived else _each_duty(text)


def _each_duty(text: str) -> list[str]:
    lead = DUTY_LEAD.match(text)
    text = text[lead.end() :] if lead else text
    if "; " in text and not (lead and lead["will"]):
        return re.split(r"; (?:and )?", text)
    first = text.partition(" ")[0].lower().rstrip(",")
    if not lead and not is_surely_verb(first) and first != verb_base(first):
        return [text]
    cuts = [joint for joint in JOINT.finditer(text) if _starts_duty(joint, first)]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)]
    parts = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    # In "plan and teach lessons" the verbs share an object, so neither stands alone.
    return [*([] if lead and len(parts) > 1 else [text]), *(p for p in parts if " " in p and cuts)]


def _starts_duty(joint: re.Match[str], first: str) -> bool:
    """A further verb in the form of the first."""
    word = joint[1]
    if first.endswith("ing"):
        return word.endswith("ing") and bool(verb_base(word)) and joint[0] != " and "
    is_listed = joint[0] != " and " and (
        bool(joint["object"]) or word in word_set("requirement_words", "light_verbs")
    )
    return word == verb_base(word) and (is_surely_verb(word) or is_listed)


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
    return _line_for(phrase, [*asks, *((duty, ()) for duty in duties(job))], evidence)


def _involving(phrase: str, evidence: Evidence) -> Fact | None:
    """The posting's line for a duty or for one of its keywords."""
    work = duties(evidence.job) if evidence.job else ()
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
