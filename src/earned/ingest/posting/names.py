"""The job's title and the employer's name, as a letter would write them."""

import re
from collections import Counter
from collections.abc import Sequence

from earned.ingest.posting.casing import is_everyday, is_known_tool, titled
from earned.ingest.posting.cues import cue, says
from earned.ingest.posting.headings import is_plain_heading
from earned.ingest.posting.lines import Line
from earned.ingest.vocabulary import is_department, is_place
from earned.language.sentences import sentences
from earned.language.wordlists import word_lists, word_set
from earned.language.words import keys

HEAD_LINES = 12
MAX_TITLE_WORDS = 14
CAPITALISED = r"(?:St\.|[A-Z][\w&'’-]{0,30}(?:\.(?:com|io|ai))?)"
NAME = rf"(?P<name>{CAPITALISED}(?: (?:(?:of|for|&|of the) )?{CAPITALISED}){{0,7}})"
MENTIONS = (
    (4, re.compile(rf"^(?:About|ABOUT|Life at|Why [Jj]oin|Why [Ww]ork at) {NAME}[:?]?$")),
    (
        4,
        re.compile(
            rf"^{NAME}(?: \(\w+\))?,? (?:is|are) (?:now )?(?:hiring|seeking|looking|recruit)"
        ),
    ),
    (3, re.compile(rf"^(?:Here a|A)t {NAME},? (?:we|our|you|everyone)\b")),
    (3, re.compile(rf"^{NAME}(?: \(\w+\))? (?:seeks|needs an?|is an?|is the|is one of) ")),
    (3, re.compile(rf"\b(?:[Jj]oin(?: us at| our team at)?|(?:[Ww]ork|role|career) at) {NAME}")),
    (2, re.compile(rf"^{NAME} (?:builds|makes|provides|helps|operates|serves|runs|develops) ")),
    (1, re.compile(rf"^{NAME} [a-z]+s ")),
)
SURE_ENOUGH = 2
TITLE_IN_PROSE = re.compile(
    r"\b(?i:hiring|seeking|seeks|looking for|needs?|as|hire|recruit(?:ing)?)(?: an?|:) "
    r"(?:(?:experienced|talented|motivated|skilled|full-time|part-time),? ){0,3}"
    r"(?P<title>(?:[\w/+#.-]{1,30} ){0,4}[\w/+#-]{1,30})"
)
ASIDE_OR_CODE = re.compile(
    r" ?[(\[][^()\[\]]{0,60}[)\]]"
    r"|(?i:\b(?:job|req)\w* ?(?:id)?:? ?)?#?(?:\b[A-Z]{1,4}[-_]?)?\d{4}[\w-]*"
)
FIELD = re.compile(r"(?i)(?:ology|ics|ing|tion|ment|ity|al|end|tech|ops|care|stack|commerce)$")
SEPARATOR = re.compile(r"( [-–—|·•@] | at | AT |, |: )")


def title_and_company(lines: Sequence[Line]) -> tuple[str, str]:
    prose = [span.text for line in lines for span in sentences(line.text)]
    mentions = _mentions(prose)
    head = [line.text for line in lines[:HEAD_LINES] if not line.is_item]
    index = _title_index(head)
    title, beside = _split_title(head[index], mentions) if index is not None else ("", "")
    neighbours = [] if index is None else [*head[index + 1 : index + 3], *head[:index][-2:]]
    likeliest = [name for name, weight in mentions.most_common(1) if weight >= SURE_ENOUGH]
    candidates = (
        _labelled(lines, "company_label"),
        beside,
        *(_employer_line(line, mentions) for line in neighbours),
        *likeliest,
    )
    title = _split_title(_labelled(lines, "title_label"), mentions)[0] or title
    body = " ".join(prose)
    company = next(filter(None, candidates), "")
    post, _, last = title.rpartition(", ")
    if post and not company and _ends_in_employer(last, prose):
        title, company = post, last
    return _cased(title or _title_in_prose(prose)), _company_spelling(company, body)


def without_masthead(lines: Sequence[Line], *names: str) -> list[Line]:
    """Without the lines that give the title and the employer, which would pass for headings."""
    starts = tuple(name.partition(",")[0].casefold() for name in names if name)
    return [
        line
        for index, line in enumerate(lines)
        if not (index < 3 and _is_short(line.text) and line.text.casefold().startswith(starts))
    ]


def _labelled(lines: Sequence[Line], labels: str) -> str:
    for line, following in zip(lines[:40], [*lines[1:41], Line("")], strict=False):
        label, colon, value = line.text.partition(":")
        value = value.strip() or following.text
        if colon and label.lower() in word_set("posting_names", labels) and _is_short(value):
            return value
    return ""


def _is_short(text: str) -> bool:
    is_sentence = text.endswith((".", "!", "?")) and len(text.split()) > 5
    return 0 < len(text.split()) <= MAX_TITLE_WORDS and len(text) < 150 and not is_sentence


def _title_index(head: Sequence[str]) -> int | None:
    """The first short line that names an occupation or, failing that, the opening line."""
    possible: list[int] = []
    for index, line in enumerate(head):
        if is_plain_heading(line) and possible:
            break
        is_clutter = says("boilerplate", SEPARATOR.split(line)[0]) or is_plain_heading(line)
        is_prose = re.search(r"(?i)\b(?:is|are|we|you|our|needs?|must)\b(?!'re hiring)", line)
        if _is_short(line) and not (is_clutter or is_prose or says("asks", line.partition("(")[0])):
            possible.append(index)
    named = (index for index in possible if cue("posting_names", "occupation").search(head[index]))
    opening = [index for index in possible[:1] if index < 3 and not head[index].endswith(".")]
    return next(named, opening[0] if opening else None)


def _split_title(line: str, mentions: Counter[str]) -> tuple[str, str]:
    line = ASIDE_OR_CODE.sub("", line)
    line = re.sub(r"(?i)^(?:we['’]re |now )?hiring\W+|\s(?:wanted|needed)\b", "", line)
    line = re.sub(r"(?: [-–—|] | in |, )[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}, [A-Z]{2}\b", "", line)
    first, *rest = SEPARATOR.split(line.strip())
    title, company = first, ""
    occupation = cue("posting_names", "occupation")
    for joint, part in zip(rest[::2], rest[1::2], strict=True):
        may_lead = joint != ", " or _is_employer(title, mentions)
        if occupation.search(part) and not occupation.search(title) and may_lead:
            title, company = part, title if _is_employer(title, mentions) else ""
        elif _is_terms(part):
            continue
        elif _introduces_employer(joint, part, mentions):
            company = company or part
        elif not company and joint.strip() not in "|·•":
            title += f", {part}"
    # "[Job title] at [Company]" leaves only its joint.
    return title.strip(" ,.!:-–—") if keys(title) else "", company


def _introduces_employer(joint: str, part: str, mentions: Counter[str]) -> bool:
    """After a comma, "Trauma Center" is more often the unit than the employer."""
    is_plain = joint.strip() in ("at", "AT", "@") or _is_mentioned(part, mentions)
    ending = cue("posting_names", "whole_organization").search(part, 1)
    is_plain = is_plain or (ending is not None and ending.end() >= len(part.rstrip(".")))
    return is_plain or (joint != ", " and _is_employer(part, mentions))


def _ends_in_employer(name: str, prose: Sequence[str]) -> bool:
    """Whether the end of a title line is an employer, and no team, subject, tool or town."""
    first, *others = name.split()
    if others and cue("posting_names", "firm").search(name):
        return True
    if cue("posting_names", "town").match(name) or is_department(name) or is_known_tool(first):
        return False
    # A team or a subject comes up again in the text. An employer only opens a sentence there.
    later = [text for text in prose if not (text.endswith(name) or text.startswith(first))]
    is_subject = any(keys(first) & keys(text.replace(f"at {first}", "")) for text in later)
    is_coined = not is_everyday(first) and not FIELD.search(first)
    return first.istitle() and not is_subject and (is_coined or bool(others))


def _is_terms(part: str) -> bool:
    is_figure = not re.match(r"[^\W\d]|\.", part)
    return is_figure or is_place(part) or bool(cue("posting_names", "terms").match(part))


def _employer_line(line: str, mentions: Counter[str]) -> str:
    name = re.split(r" [-–—|·•] | \(|, ", line)[0].removesuffix(" logo")
    is_name = _is_short(name) and ":" not in name and not is_plain_heading(name)
    rest = line[len(name) :]
    is_firm = rest.strip(" ,.").lower() in word_set("posting_names", "legal_form")
    # A job board's "Larchmont Health · Boise, ID".
    is_placed = rest.startswith(" · ") and is_place(re.split(r" [(·]", rest[3:])[0])
    if is_name and name[0].isupper() and (is_firm or (is_placed and not _is_terms(name))):
        return name
    return (
        name
        if is_name
        and (not is_place(line) or _is_mentioned(name, mentions))
        and _is_employer(name, mentions)
        else ""
    )


def _is_employer(text: str, mentions: Counter[str]) -> bool:
    tokens = text.split()
    is_titled = all(token[0].isupper() or len(token) <= 3 for token in tokens)
    is_slogan = not tokens or tokens[0].lower() in ("a", "an", "our", "about")
    is_organization = len(tokens) > 1 and cue("posting_names", "organization").search(text)
    return is_titled and not is_slogan and bool(is_organization or _is_mentioned(text, mentions))


def _is_mentioned(text: str, mentions: Counter[str]) -> bool:
    """Whether the posting speaks of it, in full or by its first words, as it would an employer."""
    said = f"{text.removeprefix('The ')} ".lower()
    return any(said.startswith(f"{name} ".lower()) for name in mentions)


def _mentions(prose: Sequence[str]) -> Counter[str]:
    weights: Counter[str] = Counter()
    for index, sentence in enumerate(prose):
        if says("boilerplate", sentence) and " at " not in sentence:
            continue  # The equal-opportunity line is often a recruiter's.
        for weight, pattern in MENTIONS:
            match = pattern.search(sentence)
            name = _owner(match["name"].removeprefix("The ")) if match else ""
            if name and _could_be_name(name, sentence):
                # The subject of the opening sentence is the employer, if it is a coined name.
                opens = index < 5 and " " in name and not all(map(is_everyday, name.split()))
                weights[name] += weight + opens
                break
    return weights


def _owner(name: str) -> str:
    """ "Acme's Platform Team" is Acme, but "St Mary's School" is a name in full."""
    is_whole = cue("posting_names", "organization").fullmatch(name.split()[-1])
    return name if is_whole else re.sub(r"['’]s\b.*", "", name)


def _could_be_name(name: str, sentence: str) -> bool:
    tokens = name.lower().split()
    generic = word_set("posting_names", "not_a_name") | word_set("words", "stop")
    if cue("posting_names", "organization").fullmatch(name):
        return False  # "The Authority" stands for a name given elsewhere.
    is_job = cue("posting_names", "occupation").fullmatch(tokens[-1])
    is_skill = says("preferred", sentence) or re.search(
        r"\b(?:required|must|essential)\b", sentence
    )
    return tokens[0] not in generic and tokens[-1] not in generic and not is_job and not is_skill


def _title_in_prose(prose: Sequence[str]) -> str:
    for sentence in prose[:30]:
        wanted = re.match(r"(?P<title>[\w /+#.-]{3,50}) (?:wanted|needed)\b", sentence)
        for match in filter(None, (wanted, *TITLE_IN_PROSE.finditer(sentence))):
            phrase = re.split(r" (?:to|who|with|for|at|in|and) ", match["title"])[0]
            if jobs := list(cue("posting_names", "occupation").finditer(phrase)):
                return phrase[: jobs[-1].end()]
    return ""


def _company_spelling(name: str, body: str) -> str:
    tokens = name.split()
    if len(tokens) > 1 and tokens[-1].lower().rstrip(".") in word_set(
        "posting_names", "legal_form"
    ):
        name = " ".join(tokens[:-1])
    name = name.strip(" ,")
    if name.isupper() and len(name) < 100:
        # A clipped name in capitals is often written out in the body.
        stems = [word for word in re.findall(r"\w+", name) if word not in ("OF", "FOR", "AND")]
        gap = r"[\w'’]{0,12} (?:(?:of|for|and|&) )?"
        written = gap.join(re.escape(_expanded(stem).title()) for stem in stems) + r"\w*"
        if len(stems) > 1 and (match := re.search(written, body)):
            return match[0]
    is_its_own_spelling = " " not in name and f" {name} " in body  # "IBM", "xero"
    return name if is_its_own_spelling else _cased(name)


def _expanded(word: str) -> str:
    pairs = dict(pair.split(">") for pair in word_lists("posting_names")["abbreviations"])
    return pairs.get(word.lower().rstrip("."), word)


def _cased(name: str) -> str:
    """Title case, with short forms written out, for a name typed in one case."""
    if name.isupper() or name.islower():
        name = re.sub(r"(?i)^admin(?= for | of )", "administration", name)
        return titled(re.sub(r"[^\W\d_]+\.?", lambda word: _expanded(word[0]), name))
    return name
