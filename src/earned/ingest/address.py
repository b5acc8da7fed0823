"""Telling a web address from a file's name."""

import os
import re
from pathlib import Path

SCHEME = re.compile(r"(https?):/+(?=[^/])", re.IGNORECASE)
BARE = re.compile(r"www\.[\w-]+\.\S+|(?:[a-z\d-]+\.)+(?:com|org|net|io|co|ai|gov|edu|uk)/\S*", re.I)
ANY_SITE = re.compile(r"(?:[a-z\d-]+\.)+(?!js/)[a-z]{2,}/\S+")
LONGEST_SHARE = 200


def web_address(name: str | Path) -> str | None:
    """As it is typed or pasted, even without its scheme or after `Path` has eaten a slash."""
    typed = str(name).strip().strip("<>\"'").replace("\\", "/")
    if scheme := SCHEME.match(typed):
        return f"{scheme[1].lower()}://{typed[scheme.end() :]}"
    is_bare = BARE.fullmatch(typed) and not os.path.exists(typed.partition("/")[0])  # noqa: PTH110
    return f"https://{typed}" if is_bare else None


def typed_address(text: str) -> str | None:
    """For a box that takes an address or a document, which may itself begin with one."""
    return web_address(text) if len(text.split(maxsplit=1)) == 1 else None


def shared_address(text: str) -> str | None:
    """Also the one link in a line of words, as a job board's Share button gives it."""
    if (whole := typed_address(text)) or len(text) > LONGEST_SHARE:
        return whole
    if ANY_SITE.fullmatch(text.strip()):
        return f"https://{text.strip()}"
    links = [word for word in (each.strip("()<>.,") for each in text.split()) if SCHEME.match(word)]
    return web_address(links[0]) if len(links) == 1 else None
