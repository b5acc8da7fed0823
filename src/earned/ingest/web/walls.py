"""Pages that stand in for the one that was asked for, whatever their status."""

import re
from functools import cache
from urllib.parse import urlsplit

from earned.language.wordlists import word_lists, word_set
from earned.net.messages import FetchError, Reply

SHORT_PAGE_WORDS = 120
FEWEST_WORDS = 15
NOTICE_CHARACTERS = 200
CAUSES = {
    "bot_check": "the site asks for proof that you are a person",
    "login": "the site asks you to sign in",
    "missing": "the page does not exist, or was taken down",
}
STATUSES = {401: "login", 404: "missing", 410: "missing", 999: "bot_check"}


def require_success(asked: str, reply: Reply) -> None:
    if kind := STATUSES.get(reply.status):
        raise FetchError(CAUSES[kind])
    if reply.status in (403, 429):
        raise FetchError(f"the site turns programs away, with error {reply.status}")
    if reply.status != 200:
        raise FetchError(f"the site answered with error {reply.status}")
    if (_path_parts(reply.url) - _path_parts(asked)) & word_set("pages", "login_path"):
        raise FetchError(CAUSES["login"])


def require_content(title: str, text: str) -> None:
    """A long page may well mention signing in, so only a short one is judged by its words."""
    length = len(text.split())
    for kind, cause in CAUSES.items():
        is_titled = _cue(kind).fullmatch(_plain(title).partition("|")[0].strip(" .!…"))
        if is_titled or (length < SHORT_PAGE_WORDS and _cue(kind).search(_plain(text))):
            raise FetchError(cause)
    if length < FEWEST_WORDS:
        raise FetchError("the page is empty until a browser runs its scripts")


def says_closed(text: str) -> bool:
    lines = (_plain(line) for line in text.splitlines() if len(line) < NOTICE_CHARACTERS)
    return any(
        (found := _closed().search(line)) and not _cue("conditional").search(line, 0, found.start())
        for line in lines
    )


def _path_parts(url: str) -> set[str]:
    return set(re.split(r"[/.]", urlsplit(url).path.lower()))


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split())


@cache
def _cue(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, word_lists('pages')[name]))})\b")


@cache
def _closed() -> re.Pattern[str]:
    return re.compile(
        rf"\b(?:this|the|that) (?:job )?{_cue('closed_subject').pattern}(?: you[\w' ]{{1,30}})? "
        rf"(?:is|has|was)(?: now| been| already)* {_cue('closed_state').pattern}(?! to\b)"
        rf"|{_cue('closed').pattern}"
    )
