"""Two provable clauses in one sentence, joined so that the joint itself claims nothing new."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from earned.verify.proof.career import career
from earned.verify.proof.courtesy import courtesy
from earned.verify.proof.employer import employer_quote
from earned.verify.proof.posts import short_employer
from earned.verify.proof.restatement import MOST_TRIES, restatement
from earned.verify.proof.result import Proof
from earned.verify.proof.wording import name_of
from earned.verify.statement import Statement

AND = re.compile(r", and (?=I\b)")
WHERE = re.compile(r", where (?=I |my )")


def with_wish(statement: Statement, prove: Callable[[Statement], Proof | None]) -> Proof | None:
    """ "I am a nurse at Mercy, and I am applying for the role". A second deed is not a wish."""
    for joint in islice(AND.finditer(statement.text), MOST_TRIES):
        said, wish = _halves(statement, joint)
        if not courtesy(wish):
            continue
        # Before a wish, a sentence of the employer's is plainly about the employer.
        if quoted := employer_quote(said):
            return Proof(quoted.facts)
        if proof := prove(said):
            return proof
    return None


def post_with_deed(statement: Statement) -> Proof | None:
    """ "I was a nurse at Mercy, where I…": the deed has to belong to that very post."""
    for joint in islice(WHERE.finditer(statement.text), MOST_TRIES):
        said, deed = _halves(statement, joint)
        posts = career(said)
        entry = statement.evidence.entries.get(posts.facts[-1].entry_id) if posts else None
        if posts is None or entry is None:
            continue
        employer = name_of(short_employer(entry.organization))
        if not employer or name_of(said.text)[-len(employer) :] != employer:
            continue
        there = replace(deed, text=f"there {deed.text}", carried=frozenset([entry.id]))
        proof = restatement(there)
        if proof and all(fact.entry_id == entry.id for fact in proof.facts):
            return Proof((*proof.facts, *posts.facts), proof.is_final)
    return None


def _halves(statement: Statement, joint: re.Match[str]) -> tuple[Statement, Statement]:
    text = statement.text
    return (
        replace(statement, text=f"{text[: joint.start()]}."),
        replace(statement, text=text[joint.end() :]),
    )
