"""Contact details become placeholders on the way out, and themselves again on the way back."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from earned.domain.resume import Contact
from earned.language.contacts import EMAIL, PHONE, URL, is_phone
from earned.language.wordlists import word_lists, word_set
from earned.language.words import fold

PLACEHOLDER = re.compile(r"\[?\b((?:NAME|EMAIL|PHONE|ADDRESS|LINK)_\d+)\b\]?")
PROPER = r"[A-ZÀ-Þ][\w'’-]{1,30}"
YEARS = re.compile(r"\b(?:19|20)\d\d ?[–-] ?(?:\d\d\.)?(?:19|20)\d\d\b")
HANDLE = re.compile(r"(?<![\w@])@\w[\w.-]{1,38}\w")


def _any_of(name: str) -> str:
    return f"(?i:{'|'.join(map(re.escape, word_lists('privacy')[name]))})"


class Redactor:
    """For one request. Each spelling has its own placeholder, so a quote comes back verbatim."""

    def __init__(self, contact: Contact, others: Iterable[str] = ()) -> None:
        """`others` names further people, such as a referrer."""
        self._placeholders: dict[str, str] = {}
        self._counts: Counter[str] = Counter()
        self._own_links = [_bare(link.url) for link in contact.links if _bare(link.url)]
        digits = re.sub(r"\D", "", contact.phone)[-7:]
        street = (
            rf"\b\d{{1,6}}[A-Za-z]?,? (?:(?:{PROPER}|[NSEW]|\d{{1,3}}[a-z]{{2}})\.? ){{1,4}}"
            rf"(?=[A-Z]){_any_of('streets')}\b(?:\.?,? (?:Apt|Unit|Suite|Flat|#)\.? ?\w{{1,5}})?"
            r"|\bP\.? ?O\.? Box \d+"
        )
        home = [part.strip() for part in contact.location.split(",") if re.search(r"\d", part)]
        titled = rf"\b(?=[A-Z][a-z]){_any_of('titles')}\.? {PROPER}(?: {PROPER})?"
        self._patterns = [
            ("EMAIL", EMAIL),
            ("LINK", URL),
            ("LINK", _either(map(re.escape, self._own_links), re.IGNORECASE)),
            ("LINK", HANDLE),
            ("ADDRESS", _either([street, *map(re.escape, home)])),
            ("PHONE", PHONE),
            ("PHONE", _either([r"[ ().‑–-]{0,3}".join(digits)] if len(digits) == 7 else [])),
            ("NAME", _either([titled])),
            ("NAME", _either(_name_patterns([contact.name, *others]))),
        ]
        self._introduced = re.compile(
            rf"(\b{_any_of('introductions')}[:,]? )({PROPER}(?: {PROPER}){{0,2}})"
        )

    def hide(self, text: str) -> str:
        for kind, pattern in self._patterns:
            text = pattern.sub(lambda found, kind=kind: self._replace(kind, found), text)  # type: ignore[misc]
        return self._introduced.sub(self._replace_introduced, text)

    def restore(self, text: str) -> str:
        originals = {placeholder: text for text, placeholder in self._placeholders.items()}
        return PLACEHOLDER.sub(lambda found: originals.get(found[1], f"[{found[1]}]"), text)

    def _replace(self, kind: str, found: re.Match[str]) -> str:
        text = found[0]
        is_harmless = (found.re is URL and _is_product(text)) or (
            found.re is PHONE and (YEARS.search(text) or not is_phone(text))
        )
        return text if is_harmless else self._placeholder(kind, text)

    def _replace_introduced(self, found: re.Match[str]) -> str:
        is_post = word_set("roles", "titles").intersection(found[2].lower().split())
        return found[0] if is_post else found[1] + self._placeholder("NAME", found[2])

    def _placeholder(self, kind: str, text: str) -> str:
        if text not in self._placeholders:
            self._counts[kind] += 1
            self._placeholders[text] = f"{kind}_{self._counts[kind]}"
        return f"[{self._placeholders[text]}]"


def _is_product(address: str) -> bool:
    """A bare domain names a tool or an employer. The user's own is caught by the next pattern."""
    domain, _, path = address.lower().partition("/")
    return domain in word_set("privacy", "not_links") or not (path or domain.startswith("www."))


def _name_patterns(names: Iterable[str]) -> Iterator[str]:
    """A whole name in any case, then its parts with a capital: "Will" but not "will"."""
    people = [re.findall(r"[^\W\d_]+(?:['’][^\W\d_]{2,})?", n.partition(",")[0]) for n in names]
    people += [list(map(fold, parts)) for parts in people]
    for parts in people:
        if len(parts) > 1 or not "".join(parts).isascii():
            yield rf"(?i:\b{'[ .,_-]{0,2}'.join(map(re.escape, parts))}\b)"
    for part in dict.fromkeys(part for parts in people for part in parts):
        if len(part) > 1 and part.lower() not in word_set("privacy", "not_names"):
            yield rf"\b(?![a-z])(?i:{re.escape(part)})\b"


def _either(patterns: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    return re.compile("|".join(patterns) or "(?!)", flags)


def _bare(url: str) -> str:
    return re.sub(r"^(?:https?://)?(?:www\.)?", "", url).rstrip("/")
