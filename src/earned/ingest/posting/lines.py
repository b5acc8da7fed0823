"""A posting as one heading, paragraph or list item a line, however it was pasted."""

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from earned.ingest.posting.cues import alternatives, cue, opens_with, says
from earned.ingest.posting.headings import MAX_HEADING_WORDS, is_plain_heading, zone_of
from earned.language.grammar import parts_of_speech, verb_base
from earned.language.sentences import sentences
from earned.language.wordlists import word_set

GLYPHS = "•●▪■◦○‣∙·►▶➢➤✓✔✅☑❖◆\uf0b7\uf0a7"
MARKER = re.compile(rf"(?:[{GLYPHS}]|[-–—*+]+(?!\d)|o(?= )|\(?\d{{1,2}}[.)](?= )|[a-h]\)) *")
INLINE_MARKER = re.compile(
    rf" ?[{GLYPHS}] ?| -- |  -(?= ?[A-Z])|(?:  |(?<=[;:.] ))(?=\(?\d{{1,2}}[.)] )"
)
EMOJI = re.compile(rf"^(?![{GLYPHS}])[\u2600-\u2bff\U0001f300-\U0001faff\u200d]+ *")
INLINE_DASH = re.compile(r" [-*] (?=[A-Z\d$])")
# A person specification's E or D, in brackets or a column, and then how it will be assessed.
CRITERION = r"(?<=[\w.)])(?: {{2,8}}| [|–-] | \(){}\)?(?: {{1,8}}[AIRT](?:[/,] ?[AIRT]){{0,3}})? ?$"
MARKUP = (
    (re.compile(r"!\[[^\[\]\n]{0,200}\]\([^()\s]{0,500}\)"), ""),
    (re.compile(r"\[([^\[\]\n]{1,200})\]\([^()\s]{0,500}\)"), r"\1"),
    (re.compile(r"<li\b[^<>]{0,200}>", re.IGNORECASE), "\n- "),
    (re.compile(r"</?(?:p|br|div|ul|ol|li|h[1-6])\b[^<>]{0,200}>", re.IGNORECASE), "\n"),
    (re.compile(r"</?(?:b|i|u|a|em|strong|span)\b[^<>]{0,500}>|[\u200b\ufeff\xad\ufe0f]"), ""),
    (re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1b]"), ""),
    (re.compile(CRITERION.format("E"), re.MULTILINE), " (essential)"),
    (re.compile(CRITERION.format("D"), re.MULTILINE), " (desirable)"),
    (re.compile(r"^[ >]*(?:[-=_*] ?){3,}$|^ *>+", re.MULTILINE), ""),
)
EMPHASIS = re.compile(r"\*{2,}|__|`|\\(?=[$*_#.+-])")
MARKED_HEADING = re.compile(r"#{1,6} +(.+)|\*\*([^*]+)\*\*:?$")
LOST_BREAK = re.compile(
    r"(?<=[\w)])(?<!Why)(?<!What)(?<!Who) (?=(?:Our|We|Successful candidates) [a-z])"
    r"|(?<=[a-z.])  (?=[A-Z])|(?<=[a-z]{3}) (?:- )?(?=About [A-Z][\w &]{2,40}:)"
    r"|(?<=U\.S\.)(?=[A-Z][a-z])"
)
TITLE_JOINTS = ("and", "at", "for", "of", "the", "to")
LONG_LINE = 250
NARROWEST_WRAP, WIDEST_WRAP = 38, 135


class Line(NamedTuple):
    text: str
    is_item: bool = False
    is_heading: bool = False
    is_label: bool = False
    """A heading that shared its line with the text after it, like "Location:"."""
    opens_row: bool = False


def read_lines(text: str) -> list[Line]:
    text = "\n".join(unicodedata.normalize("NFC", html.unescape(text)).splitlines())
    text = re.sub(r"[^\S\n]", " ", text.replace("\t", "  "))
    for markup, replacement in MARKUP:
        text = markup.sub(replacement, text)
    rows = [re.sub(r" {3,}", "  ", row).strip() for row in text.split("\n")]
    rows = _with_masthead_apart(_unwrapped(_without_emoji(rows)))
    lines = [
        line._replace(text=" ".join(line.text.split()), opens_row=index == 0)
        for row in rows
        for index, line in enumerate(
            part for part in _split_row(row) if re.search(r"\w", part.text)
        )
    ]
    return [
        line._replace(is_heading=True) if _is_heading(line, following) else line
        for line, following in zip(lines, [*lines[1:], Line("")], strict=False)
    ]


def _with_masthead_apart(rows: list[str]) -> list[str]:
    """A posting in one paragraph may open with its title: "Welder, Acme Hulls. We build…"."""
    opening = sentences(rows[0][:LONG_LINE])[:2] if rows else ()
    if len(opening) < 2 or not opening[0].text.endswith("."):
        return rows
    title = opening[0].text.removesuffix(".")
    is_titled = all(not word.islower() or word in TITLE_JOINTS for word in title.split())
    if not is_titled or title.isupper() or len(title.split()) > MAX_HEADING_WORDS + 2:
        return rows
    is_job = cue("posting_names", "occupation").search(title) or ", " in title
    return [title, rows[0][opening[1].start :], *rows[1:]] if is_job else rows


def _without_emoji(rows: list[str]) -> list[str]:
    """On rows that follow each other, emoji are bullets. On one alone, they deck a heading."""
    marked = [False, *(bool(EMOJI.match(row)) for row in rows), False]
    return [
        EMOJI.sub("• " if (before or after) and not row.endswith(":") else "", row)
        for row, before, after in zip(rows, marked, marked[2:], strict=False)
    ]


def _unwrapped(rows: list[str]) -> list[str]:
    lengths = sorted(map(len, filter(None, rows))) or [0]
    width = lengths[len(lengths) * 9 // 10]
    if not any(len(row) > width * 0.7 and after[:1].islower() for row, after in pairwise(rows)):
        width = 0  # No sentence runs on, so the text is not wrapped.
    joined: list[list[str]] = []
    for previous, row in zip(["", *rows], rows, strict=False):
        if previous and row and _continues(previous, row, width):
            joined[-1].append(row)
        elif row:
            joined.append([row])
    return [" ".join(parts) for parts in joined]


def _continues(previous: str, row: str, width: int) -> bool:
    if MARKER.fullmatch(previous):
        return True
    if MARKER.match(row) or row[0] == "#" or previous[0] == "#" or previous.endswith(":"):
        return False
    if is_plain_heading(previous) or (row[0].isupper() and is_plain_heading(row)):
        return False
    last, first = previous.split()[-1], row.split()[0]
    dangles = last in word_set("posting_cues", "dangling") and (
        len(previous) > 20 or row[0].islower()
    )
    if last.endswith(",") or dangles:
        return True
    is_full = NARROWEST_WRAP <= width <= WIDEST_WRAP and len(previous) + len(first) >= width - 3
    starts_anew = row[0].isupper() and (opens_with("opener", row) or _is_imperative(first))
    return is_full and not starts_anew and (row[0].islower() or not last.endswith((".", "!", "?")))


def _is_imperative(word: str) -> bool:
    return word.istitle() and verb_base(word) == word.lower()


def _split_row(row: str) -> Iterator[Line]:
    marked = MARKED_HEADING.match(row)
    if marked and (marked[1] or len(row.split()) <= MAX_HEADING_WORDS):
        yield Line(EMPHASIS.sub("", marked[1] or marked[2]).strip("# "), is_heading=True)
        return
    row = EMPHASIS.sub("", row).strip()
    is_run_together = len(row) > LONG_LINE
    if is_run_together and len(INLINE_DASH.findall(row)) >= 3:
        row = INLINE_DASH.sub(" • ", row)
    has_list = is_run_together or re.search(rf": *[{GLYPHS}]|^[{GLYPHS}].*[{GLYPHS}]", row)
    for index, piece in enumerate(INLINE_MARKER.split(row) if has_list else [row]):
        marker = MARKER.match(piece := piece.strip())
        piece = piece[marker.end() :] if marker else piece
        first, *others = LOST_BREAK.split(piece) if is_run_together else [piece]
        yield from _split_at_headings(first.strip(), bool(marker or index), is_run_together)
        for other in others:
            yield from _split_at_headings(other.strip(), False, is_run_together)


def _split_at_headings(text: str, is_item: bool, is_run_together: bool) -> Iterator[Line]:
    position = 0
    for match in _inline_heading().finditer(text):
        heading = match[0].strip()
        if match["label"]:
            found = is_plain_heading(heading) and not (is_item and not is_run_together)
        else:
            titled = " " in heading and heading.split()[-1][0].isupper() and heading.count(" ") > 1
            ends_item = match.end() == len(text) and " " in heading
            found = is_run_together and (bool(match["colon"]) or titled or ends_item)
        if found and heading[0].isupper():
            yield from _split_unmarked_list(text[position : match.start()], is_item)
            position, is_item = match.end(), False
            yield Line(heading, is_heading=True, is_label=position < len(text))
    yield from _split_unmarked_list(text[position:], is_item)


@cache
def _inline_heading() -> re.Pattern[str]:
    known = alternatives("posting_headings", "inline")
    glue = rf"{alternatives('posting_headings', 'glue')}|desired|preferred|essential|and|{known}"
    return re.compile(
        r"(?:^|(?<=[.!?] )|(?<=  ))(?P<label>[A-Z][\w'’ &/()-]{2,50}:)"
        rf"|\b(?=[A-Z])(?i:(?:(?:{glue}) ){{0,4}}{known})(?!\w)"
        r"(?P<colon>(?: \([a-z ]{{1,20}}\))?:)?"
    )


def _split_unmarked_list(text: str, is_item: bool) -> Iterator[Line]:
    """Items that lost their markers show only as capitals in the middle of a long sentence."""
    start = 0
    for sentence in sentences(text):
        if len(sentence.text) > LONG_LINE * 0.6:
            tokens = list(re.finditer(r"\S+", sentence.text))
            cuts = [
                sentence.start + token.start()
                for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
                if _starts_item(before[0], token[0], after[0])
            ]
            for cut in cuts if len(cuts) >= 3 else ():
                yield Line(text[start:cut], is_item=True)
                start = cut
    yield Line(text[start:], is_item or start > 0)


def _starts_item(before: str, word: str, after: str) -> bool:
    if before.lower() in word_set("posting_cues", "dangling") or before[-1] in ",&/(-":
        return False
    if re.fullmatch(r"\d+\+", word):
        return True
    if not word[0].isupper() or not word[1:].islower():
        return False
    if cue("posting_cues", "opener").match(f"{word} {after}"):
        return True
    opens_clause = _is_imperative(word.rstrip(",")) or parts_of_speech(word) == {"ADJ"}
    return opens_clause and before.islower() and after.islower()


def _is_heading(line: Line, following: Line) -> bool:
    if line.is_item or len(line.text.split()) > MAX_HEADING_WORDS:
        return False
    is_fragment = line.text.endswith((".", ";", ",")) or not line.opens_row
    introduces_list = following.is_item and not is_fragment
    # Among sentences, a few words with no full stop stand out.
    stands_out = len(line.text.split()) <= 4 and following.text.endswith(".") and not is_fragment
    is_titled = (
        (stands_out or line.text.endswith("?"))
        and zone_of(line.text) is not None
        and not says("hints", line.text)
    )
    return (
        line.text.endswith((":", "…", "..."))
        or introduces_list
        or is_titled
        or is_plain_heading(line.text)
    )
