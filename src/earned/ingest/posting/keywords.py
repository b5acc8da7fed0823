"""The tools and subjects a requirement names: its noun phrases, without the filler.

There is no list of skills. A keyword is whatever is left between punctuation, function words,
filler and verbs, so a trade we never saw is read like any other.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from earned.domain.limits import CACHED_TEXTS
from earned.ingest.posting.casing import calmed, is_known_tool
from earned.ingest.posting.cues import cue, opens_with, says
from earned.ingest.posting.qualifications import degree_spans, names_credential
from earned.ingest.posting.tenure import TENURE
from earned.language.grammar import inflect, parts_of_speech, verb_base
from earned.language.openings import is_surely_verb
from earned.language.sentences import Span
from earned.language.wordlists import word_lists, word_set
from earned.language.words import Word, is_stop_word, terms

MAX_WORDS = 7
BEFORE_VERB = re.compile(r"\b(?:to|must|can|will|should|who|you|that|['’]ll|also) $", re.IGNORECASE)
AFTER_HAVE = re.compile(r"(?:^Have|^Has|(?:[Yy]ou|who) ha(?:ve|s)|['’]ve) $")
BEFORE_NOUN = re.compile(r"(?:\b(?:with|in|of|on|for)|ing) $")
AFTER_VERB = re.compile(r" (?:the|a|an|our|their|your|its|up|out|on|how|and [a-z]+ing)\b")
ASIDE = re.compile(
    r"\((?:no|not) [^()]{1,80}\)"
    r"|\b(?:issued|recogni[sz]ed|approved) by [^;()]{1,200}?(?= in [a-z]|[;.,]|$)"
    r"|\baccredited by [^;]{1,250}?(?= in [a-z]| and \w+ years|;)"
    r"|\b(?:through|from) (?:the )?(?-i:(?:[A-Z]\w+ ){1,4}(?:Association|Board|Council|Cross))\b"
    r"|\bor supplemented by|\bwithin \w+ (?:months|days)[\w ]{0,30}",
    re.IGNORECASE,
)


def soft_skills_named(text: str) -> list[str]:
    names = (name for name in word_lists("soft_skills") if not name.endswith("_shown"))
    return [name for name in names if cue("soft_skills", name).search(text)]


@lru_cache(maxsize=CACHED_TEXTS)
def keyword_spans(text: str) -> tuple[Span, ...]:
    text = calmed(text)
    spans = []
    for run in _runs(text):
        run = _without_trailing(_without_verb(run, text), text)
        run = run[-MAX_WORDS:]
        if run and _names_something(run, text):
            start, end = run[0].start, run[-1].end
            spans.append(Span(_spelling(run, text), start, end))
    return tuple(spans)


def keywords(text: str) -> tuple[str, ...]:
    distinct = {span.text.casefold(): span.text for span in keyword_spans(text)}
    return tuple(distinct.values())


def asked_spans(text: str) -> tuple[Span, ...]:
    """A requirement made only of broad words, like "driving experience", is judged on those."""
    spans = keyword_spans(text)
    if spans or TENURE.search(text) or names_credential(text) or soft_skills_named(text):
        return spans
    text = calmed(text)
    runs = ([word for word in run if _is_plain_subject(word)] for run in _runs(text))
    ends = ((run[0].start, run[-1].end) for run in runs if run)
    return tuple(Span(text[start:end].lower(), start, end) for start, end in ends)


def _is_plain_subject(word: Word) -> bool:
    is_word = len(word.text) > 2 and word.text[0].isalpha()
    return is_word and word.lower not in word_set("requirement_words", "trailing")


def _runs(text: str) -> Iterator[list[Word]]:
    masked = _offsets(text, cue("requirement_words", "filler"), TENURE)
    masked |= {offset for span in degree_spans(text) for offset in range(*span)}
    masked -= _offsets(text, cue("requirement_words", "compounds"), cue("places", "regions"))
    masked |= _offsets(text, ASIDE)
    run: list[Word] = []
    for word in _compounds(text):
        is_break = {word.start, word.end - 1} <= masked or _is_function_word(word, text)
        if run and (is_break or text[run[-1].end : word.start] not in (" ", "'s ", "’s ")):
            yield run
            run = []
        if not is_break:
            run.append(word)
    if run:
        yield run


def _offsets(text: str, *patterns: re.Pattern[str]) -> set[int]:
    matches = (match for pattern in patterns for match in pattern.finditer(text))
    return {offset for match in matches for offset in range(*match.span())}


def _compounds(text: str) -> list[Word]:
    """Terms, with "end-to-end", "A/B" and "TCP/IP" as one each, but not "Agile/Scrum"."""
    joined: list[Word] = []
    fixed = _offsets(text, cue("requirement_words", "compounds"))
    for word in terms(text):
        last = joined[-1] if joined else None
        gap = text[last.end : word.start] if last else ""
        is_fixed = last is not None and last.end in fixed
        if last and (is_fixed or gap == "-" or (gap == "/" and _is_one_name(last.text, word.text))):
            joined[-1] = Word(text[last.start : word.end], last.start, word.end, word.key)
        else:
            joined.append(word)
    return joined


def _is_one_name(left: str, right: str) -> bool:
    return (left + right).isalpha() and (left + right).isupper() and len(left + right) <= 5


def _is_function_word(word: Word, text: str) -> bool:
    is_adverb = (
        word.text.islower()
        and word.text.endswith("ly")
        and (_tags(word) == {"ADV"} or word.text.endswith(("ically", "ively", "nally")))
    )
    is_numeral = word.text == "I" and text[: word.start].endswith(("Level ", "Class "))
    return (is_stop_word(word) and not is_numeral) or is_adverb


def _tags(word: Word) -> frozenset[str]:
    return parts_of_speech(word.text.rpartition("-")[2])


def _is_name(word: Word) -> bool:
    """Capitals that the start of a sentence does not explain."""
    if word.text in word_set("words", "names_when_capitalised") or is_known_tool(word.text):
        return True
    if word.start == 0 and word.text[1:].islower():
        return not _tags(word) and " " not in word.text and not verb_base(word.text)
    return not word.text.islower() and not word.text[0].isdigit()


def _without_verb(run: list[Word], text: str) -> list[Word]:
    first = run[0]
    if first.text[0].isdigit() and not re.search(r"[A-Z]", first.text):
        return run[1:]
    base = verb_base(first.text)
    if base is None or " " in first.text or (_is_name(first) and not _is_order_to_go(first, text)):
        return run
    if first.lower.endswith("ing") and base in word_set("requirement_words", "people_verbs"):
        is_of_people = run[-1].lower.endswith(("ers", "ors", "staff", "people", "teams", "ees"))
        return run[:1] if is_of_people else run
    acts = (
        _gerund_acts(run, base, text)
        if first.lower.endswith("ing") and base != first.lower
        else _acts(run, base, text)
    )
    return run[1:] if acts or AFTER_VERB.match(text, first.end) else run


def _is_order_to_go(word: Word, text: str) -> bool:
    """ "Go through the backlog" and "Excel at writing" name no tool."""
    return word.start == 0 and text.startswith((" through", " above", " at ", " to "), word.end)


def _gerund_acts(run: Sequence[Word], base: str, text: str) -> bool:
    """ "Building APIs" is an act; "welding" and "accounting software" are subjects."""
    is_light = base in word_set("requirement_words", "light_verbs")
    before = text[max(0, run[0].start - 12) : run[0].start]
    if before.endswith((" are ", " is ", " be ")):
        return True
    if len(run) == 1:
        return is_light and base not in word_set("requirement_words", "subjects_in_ing")
    follows_head = bool(re.search(r"(?i)(?:experience|comfortable) $", before))
    return is_light or _is_name(run[1]) or (follows_head and run[-1].lower.endswith("s"))


def _acts(run: Sequence[Word], base: str, text: str) -> bool:
    first = run[0]
    before = text[max(0, first.start - 12) : first.start]
    if AFTER_HAVE.search(before) and first.lower == inflect(base, "VBN"):
        return True
    if first.lower not in (base, f"{base}s", f"{base}es"):
        return first.lower.endswith("ed") and first.start == 0 and _tags(first) == {"VERB"}
    is_light = base in word_set("requirement_words", "light_verbs")
    if first.start == 0:
        is_heading = text[run[-1].end :].lower().startswith((" experience", " skills", " certif"))
        is_term = len(text.split()) == len(run) <= 2 and not _is_order(run)
        return (
            not is_heading and not is_term and (is_light or (len(run) > 2 and _lists_tasks(text)))
        )
    if first.lower != base and BEFORE_NOUN.search(before):
        return False  # The dictionary knows "logs" only as a verb.
    in_series = before.endswith((", ", "and ", "; ")) and len(run) > 1 and _lists_tasks(text)
    is_lone = is_light and first.lower == base and (len(run) == 1 or base in ("hold", "have"))
    is_only_verb = _tags(first) == {"VERB"} and (len(run) == 1 or not before.endswith((", ", "(")))
    return in_series or is_lone or is_only_verb or bool(BEFORE_VERB.search(before))


def _is_order(run: Sequence[Word]) -> bool:
    """ "Write speeches", but not "Test automation"."""
    return len(run) == 2 and is_surely_verb(run[0].lower) and run[1].text.endswith("s")


@lru_cache(maxsize=256)
def _lists_tasks(text: str) -> bool:
    first = text.split()[0].lower().strip(",")
    is_tool = first.title() in word_set("words", "names_when_capitalised")
    return opens_with("duty", text) or (
        verb_base(first) == first and not is_tool and not says("hints", text)
    )


def _without_trailing(run: list[Word], text: str) -> list[Word]:
    end = len(run)
    while end and _is_trailing(run[end - 1]):
        end -= 1
    # "Clinical setting" needs its noun; "Agile practices" does not.
    is_bare_adjective = end == 1 and _tags(run[0]) == {"ADJ"} and not _is_name(run[0])
    return run if is_bare_adjective and len(run) == 2 and not _is_vague(run[0]) else run[:end]


def _is_trailing(word: Word) -> bool:
    if _is_name(word):
        return False
    is_participle = word.lower.endswith("ed") and "NOUN" not in _tags(word) and "-" not in word.text
    return is_participle or word.lower in word_set("requirement_words", "trailing")


def _is_vague(word: Word) -> bool:
    vague = word_set("requirement_words", "vague") | word_set("requirement_words", "trailing")
    return word.lower in vague


def _names_something(run: Sequence[Word], text: str) -> bool:
    phrase = text[run[0].start : run[-1].end]
    if not re.search(r"[A-Z]|[^\W\d_]{2}", phrase) or (len(run) == 1 and _is_vague(run[0])):
        return False
    if cue("places", "regions").fullmatch(re.sub(r" (?:State|City)$", "", phrase)):
        return False
    around = text[run[0].start : run[-1].end + 12]
    soft = (cue("soft_skills", name) for name in soft_skills_named(around))
    is_named = len(run) > 1 and all(map(_is_name, run))
    if not is_named and any(
        match.start() < len(phrase) for pattern in soft for match in pattern.finditer(around)
    ):
        return False
    if len(run) > 1 or _is_name(run[0]) or " " in run[0].text:
        return True
    tags, word = _tags(run[0]), run[0]
    is_noun_form = word.lower.endswith("ing") or (word.lower.endswith("s") and "VERB" in tags)
    qualifies_experience = re.match(
        r"(?i)(?: or [\w ]{1,25})? (?:experience|background|ability)", text[word.end :]
    )
    return not tags or "NOUN" in tags or is_noun_form or bool(qualifies_experience)


def _spelling(run: Sequence[Word], text: str) -> str:
    phrase = text[run[0].start : run[-1].end]
    if phrase.title() in word_set("words", "names_when_capitalised"):
        return phrase.title()
    opens_sentence = run[0].start == 0 and not _is_name(run[0]) and phrase[1:].islower()
    is_tool = run[0].text in word_set("requirement_words", "tools_when_capitalised") or (
        len(run) == 1 and text[run[0].end :][:1] in ("", ",", ":")
    )
    return phrase.lower() if opens_sentence and not is_tool else phrase
