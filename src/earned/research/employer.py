"""Knowing the employer's own site, and its pages from those of a company with the same name."""

import re
from collections.abc import Iterable
from functools import cached_property

from earned.domain.job import Job
from earned.ingest.posting.casing import is_everyday
from earned.language.sentences import sentences
from earned.language.wordlists import word_lists, word_set
from earned.language.words import fold, keys, words
from earned.research.domains import is_open_to_all, is_under, registered_domain

DOMAIN = re.compile(r"(?<![\w.-])(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,20}\b")
SHARED_SUBJECTS = 2
MENTIONS_READ = 12


class Employer:
    def __init__(self, job: Job, website: str = "", given_urls: Iterable[str] = ()) -> None:
        """`website` is the user's word for the employer's site, and settles it."""
        self._job, self._website, self._given = job, website, tuple(given_urls)
        legal = word_set("posting_names", "legal_form") | {"the"}
        self._name = [word for word in _spelling(job.company) if word not in legal]

    @cached_property
    def domains(self) -> set[str]:
        """Those that the user or the posting gave. A posting also links to partners and boards."""
        if self._website:
            return {registered_domain(self._website)}
        linked = (*self._job.websites, *DOMAIN.findall(self._job.text.lower()), *self._given)
        return {registered_domain(url) for url in linked if self.resembles(url)}

    def resembles(self, url: str) -> bool:
        lists = word_lists("sources")
        label = registered_domain(url).partition(".")[0].replace("-", "")
        initials = "".join(word[0] for word in self._name if word not in ("of", "and", "for"))
        stems = {"".join(self._name[:length]) for length in range(1, len(self._name) + 1)}
        is_named = any(
            label == f"{before}{stem}{after}"
            for stem in stems | ({initials} if len(initials) > 2 else set())
            for before in ("", *lists["before_name"])
            for after in ("", *lists["after_name"])
        )
        is_host = is_under(url, lists["hosts"]) and label != "".join(self._name)
        return is_named and not is_host and not is_open_to_all(url)

    def is_spelled_by(self, url: str) -> bool:
        """The whole name and nothing else: all that an unconfirmed domain may be known by."""
        label = registered_domain(url).partition(".")[0].replace("-", "")
        return self.resembles(url) and label in map("".join, self._names)

    def is_named_in(self, text: str) -> bool:
        said = f" {' '.join(fold(word.text) for word in words(text))} "
        return any(f" {' '.join(name)} " in said for name in self._names)

    def doubt(self, url: str, text: str) -> str:
        """Why a page may be about another company; "" when it agrees with the posting."""
        company = self._job.company
        if registered_domain(url) in self.domains:
            return ""
        if self.domains and self.is_spelled_by(url):
            return f"The employer's site is {min(self.domains)}, and this is another."
        lines = [span.text for span in sentences(text)]
        named = [number for number, line in enumerate(lines) if self.is_named_in(line)]
        if not named:
            return f"It does not name {company}."
        near = " ".join(line for at in named[:MENTIONS_READ] for line in lines[at : at + 2])
        is_linked = self.domains & set(map(registered_domain, set(DOMAIN.findall(text.lower()))))
        if is_linked or len(keys(near) & self._subjects) >= SHARED_SUBJECTS:
            return ""
        return f"It may be another {company}: what it says has little in common with the posting."

    @cached_property
    def _names(self) -> list[list[str]]:
        """In full and, where the posting itself does so, by its first word."""
        said = [word.text for word in words(self._job.text)]
        is_distinctive = len(self._name) > 1 and not is_everyday(self._name[0])
        is_shortened = is_distinctive and any(
            word[0].isupper() and fold(word) == self._name[0] and fold(after) not in self._name
            for word, after in zip(said, [*said[1:], ""], strict=False)
            if after not in ("of", "for", "and")
        )
        return [self._name, *[self._name[:1]] * is_shortened] if self._name else []

    @cached_property
    def _subjects(self) -> frozenset[str]:
        """What the posting says that the employer does."""
        job = self._job
        described = " ".join((job.title, *job.about, *job.duties)) if job.about else job.text
        generic = keys(" ".join((job.company, *word_lists("sources")["generic"])))
        return frozenset(key for key in keys(described) - generic if not key[0].isdigit())


def _spelling(text: str) -> list[str]:
    return [fold(word.text) for word in words(text)]
