"""A posting as a site describes it, before its requirements are read."""

import re
from dataclasses import dataclass
from html import unescape

from earned.ingest.web.page import markup_text
from earned.net.messages import FetchError


class ClosedError(FetchError):
    def __init__(self, cause: str = "the job is closed, or the address is wrong") -> None:
        super().__init__(cause)


@dataclass(frozen=True)
class Advert:
    body: str
    title: str = ""
    company: str = ""
    location: str = ""
    websites: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        labelled = {"Job title": self.title, "Company": self.company, "Location": self.location}
        head = (f"{name}: {' '.join(unescape(v).split())}\n" for name, v in labelled.items() if v)
        return f"{''.join(head)}\n{self.body}"


def body_of(*sections: tuple[str, str]) -> str:
    """Each section is a heading, which may be empty, and its markup."""
    return "\n\n".join(
        f"{heading}\n{text}".strip()
        for heading, markup in sections
        if (text := markup_text(markup).strip())
    )


def name_in(body: str, account: str) -> str:
    """The employer as the text spells a board's account name. The account alone is a guess."""
    letters = re.findall(r"[^\W_]", account)[:60]
    spellings = re.findall(rf"\b{'[ .&-]{0,3}'.join(letters)}\b(?![.@]\w)", body, re.IGNORECASE)
    return next((str(name) for name in spellings if name[:1].isupper()), "")
