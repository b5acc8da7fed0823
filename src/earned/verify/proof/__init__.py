"""What rules alone can prove: a document's own words inside framing that claims nothing.

A sentence must fit a frame of `framing.toml` from its first word to its last, and whatever fills
the frame's slots must be found in the documents. Anything else is left to the model.
"""

from functools import cache

from earned.language.wordlists import word_lists
from earned.language.words import content_terms, keys
from earned.verify.proof.career import career
from earned.verify.proof.compound import post_with_deed, with_wish
from earned.verify.proof.courtesy import admitted_gap, courtesy
from earned.verify.proof.employer import employer_quote, requirement
from earned.verify.proof.frames import SLOT
from earned.verify.proof.holdings import credentials, skills
from earned.verify.proof.restatement import restatement
from earned.verify.proof.result import Proof
from earned.verify.statement import Statement

__all__ = ["Proof", "prove", "substantive_keys"]

PROVERS = (
    restatement, courtesy, career, credentials, skills, requirement, employer_quote, admitted_gap,
)  # fmt: skip


def prove(statement: Statement) -> Proof | None:
    return _simple(statement) or post_with_deed(statement) or with_wish(statement, _simple)


def _simple(statement: Statement) -> Proof | None:
    return next(filter(None, (prover(statement) for prover in PROVERS)), None)


def substantive_keys(text: str) -> frozenset[str]:
    return frozenset(term.key for term in content_terms(text)) - _framing_keys()


@cache
def _framing_keys() -> frozenset[str]:
    frames = (frame for listed in word_lists("framing").values() for frame in listed)
    return keys(SLOT.sub(" ", " ".join(frames)))
