"""The posting's word for something that a passage already shows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from earned.domain.job import Job
from earned.ingest.posting.qualifications import names_licence
from earned.language.wordlists import word_lists
from earned.language.words import find_phrase, is_stop_word, words
from earned.tailor.phrases import Rewording, listed, splice

JOINED_BEFORE = re.compile(r"(?:[/(-]|(?<=[^.!?] )[A-Z][\w.]{0,30} )$")
JOINED_AFTER = re.compile(r"[/)'’-]| ?\(| [A-Z\d]")


@dataclass(frozen=True)
class Synonym:
    theirs: str
    ours: str
    is_kind: bool = False
    """Theirs is the kind of tool that ours is, as an EHR is to Epic."""

    @property
    def keeps_both(self) -> bool:
        """A short form goes beside its long one, so that a search for either finds it."""
        return self.is_kind or _abbreviates(self.ours, self.theirs) or self._theirs_is_short

    @property
    def _theirs_is_short(self) -> bool:
        return _abbreviates(self.theirs, self.ours)

    def is_said_in(self, text: str) -> bool:
        return bool(_spelt(self.theirs).search(text))

    def reword(self, text: str) -> Rewording | None:
        found = _spelt(self.ours).search(text)
        if not found or self.is_said_in(text) or _is_part_of_a_name(found):
            return None
        if self.is_kind and " " in self.theirs and _describes_next_word(found):
            return None
        plural = found["plural"] or ""
        if self.is_kind or self._theirs_is_short:
            new = f"{found[0]} ({self.theirs}{plural})"
        elif self.keeps_both:
            new = f"{self.theirs}{plural} ({found[0]})"
        else:
            new = self.theirs + plural
        reason = f"The posting says “{self.theirs}”, which your “{found[0]}” shows."
        return Rewording(splice(text, *found.span(), new), reason)


def synonyms(job: Job, resume_text: str) -> list[Synonym]:
    """For the words that the job's requirements use, must-haves first."""
    asked = sorted(job.requirements, key=lambda requirement: not requirement.required)
    pairs = (
        synonym
        for requirement in asked
        for synonym in (*_spellings(requirement.text, resume_text), *_kinds(requirement.text))
    )
    return [pair for pair in dict.fromkeys(pairs) if _spelt(pair.ours).search(resume_text)]


def _spellings(requirement: str, resume_text: str) -> Iterator[Synonym]:
    for name, others in word_lists("aliases").items():
        group = (name, *others)
        used = [spelling for spelling in group if _spelt(spelling).search(requirement)]
        for theirs in sorted(used, key=len, reverse=True)[:1]:
            for ours in group:
                is_doubtful = ours in listed("ambiguous_short_forms")
                if ours in used or (is_doubtful and not _spelt(theirs).search(resume_text)):
                    continue
                # A licence's title differs by state, and may be used only by who holds that one.
                if (synonym := Synonym(theirs, ours)).keeps_both or not names_licence(theirs):
                    yield synonym


def _kinds(requirement: str) -> Iterator[Synonym]:
    for kind, tools in word_lists("implied").items():
        if kind in listed("kinds_of_tool") and (span := find_phrase(kind, requirement)):
            said = requirement[slice(*span)]
            theirs = kind if said.casefold().startswith(kind.casefold()) else said.removesuffix("s")
            yield from (Synonym(theirs, tool, is_kind=True) for tool in tools)


@lru_cache(maxsize=1024)
def _spelt(spelling: str) -> re.Pattern[str]:
    """Exactly this spelling. Case matters in a name: "Go" is not "go", nor "ML" "mL"."""
    word = re.escape(spelling)
    if spelling.islower():
        word = f"(?i:{word})"
    return re.compile(rf"(?<![\w.&]){word}(?P<plural>s)?(?![\w+#&]|\.\w)")


def _abbreviates(short: str, long: str) -> bool:
    return (
        " " not in short and bool(re.search(r"[A-Z].*[A-Z]", short)) and len(short) * 2 < len(long)
    )


def _is_part_of_a_name(found: re.Match[str]) -> bool:
    """As in "AWS Lambda", "UI/UX" or "Acme HR", where a change would break the whole."""
    text = found.string
    before = JOINED_BEFORE.search(text, max(0, found.start() - 34), found.start())
    return bool(before or JOINED_AFTER.match(text, found.end()))


def _describes_next_word(found: re.Match[str]) -> bool:
    """As in "Terraform modules", where a long bracket between the two reads badly."""
    following = re.match(r" \w+", found.string[found.end() :])
    return following is not None and not all(map(is_stop_word, words(following[0])))
