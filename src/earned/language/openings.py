"""How a resume line opens: its verb's tense, a missing "was", a label, filler."""

import re
from enum import Flag, auto
from functools import cache

from earned.language.grammar import inflect, parts_of_speech, verb_base
from earned.language.wordlists import word_lists, word_set

LABEL = re.compile(r"[\w&/ .'’-]{2,40}: +")
PASSIVE_GOES_ON = re.compile(
    r" (?:to|from|as|for|by|with|in|on|twice|within|after|into|among|one|an?|the|[A-Z\d'\"“‘])"
)
ROLE_PHRASE = re.compile(
    r"((?:[\w&/+#.-]+ ){0,4}?)([\w-]+) (?:of|for|on|to|in|at|with|who|(?!during)[a-z]+ing)\b"
)
# Only before a described plural: "a variety of wheat" is a kind, and "for clients" says too little.
VARIOUS = re.compile(
    r"(?<=\w )(?<!and )(?:various|a (?:wide )?variety of) "
    r"(?!other\b|\w+s\b)(?=(?:[\w-]+ ){1,2}\w+s\b)"
)
AFTERTHOUGHT = re.compile(r",? etc\b\.?|, (?:demonstrating|showcasing) [^;\d]{1,120}$")


class Tense(Flag):
    PAST = auto()
    PRESENT = auto()


@cache
def replacements(file: str, name: str) -> dict[str, str]:
    """A list of long>short pairs. A phrase on its own has nothing to replace it."""
    return dict(pair.partition(">")[::2] for pair in word_lists(file)[name])


@cache
def phrase_pattern(file: str, name: str) -> re.Pattern[str]:
    """A list's phrases as whole words in any case, longest first."""
    phrases = sorted(replacements(file, name), key=len, reverse=True)
    return re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, phrases))})(?![\w-])", re.I)


def tense_of(word: str) -> Tense:
    """Both for "cut"; neither for a word that is no verb."""
    word, base = word.lower(), verb_base(word)
    if base is None:
        return Tense.PAST if re.fullmatch(r"\w+-\w{3,}ed", word) else Tense(0)
    if word == base:
        return Tense.PRESENT | Tense.PAST if inflect(base, "VBD") == base else Tense.PRESENT
    is_present = word.endswith("ing") or word in ("am", "are", inflect(base, "VBZ"))
    return Tense.PRESENT if is_present else Tense.PAST


def is_surely_verb(word: str) -> bool:
    """False for a word that is as likely to be a noun."""
    base = verb_base(word) or ""
    is_only_verb = not parts_of_speech(base.rpartition("-")[2]) & {"NOUN", "ADJ"}
    return bool(base) and (is_only_verb or (word == base and base in word_set("openings", "verbs")))


def needs_be(line: str) -> bool:
    """Whether the line follows "I was": "Responsible for", "Promoted to", "Lead welder on"."""
    if phrase_pattern("openings", "states").match(line):
        return True
    if passive := phrase_pattern("openings", "passives").match(line):
        return bool(PASSIVE_GOES_ON.match(line, passive.end())) and "contracts" not in line
    return names_a_role(line)


def names_a_role(line: str) -> bool:
    """Whether the line opens with what someone is, as in "Charge nurse for 12 beds"."""
    phrase = ROLE_PHRASE.match(line)
    if not phrase or phrase[2].lower().rpartition("-")[2] not in word_set("roles", "titles"):
        return False
    first, *rest = f"{phrase[1]}{phrase[2]}".lower().split()
    if first in word_set("roles", "ranks") or first in word_set("openings", "role_modifiers"):
        return bool(rest) and not word_set("words", "stop").intersection(rest)
    is_verb = verb_base(first) and (first.endswith("ed") or "NOUN" not in parts_of_speech(first))
    is_verb = is_verb or first in word_set("openings", "verbs") or Tense.PAST in tense_of(first)
    return not is_verb and not word_set("words", "stop").intersection(rest)


def without_label(line: str) -> str:
    """ "Payroll: ran it weekly" without "Payroll:". A label such as "Goal:" has to stay."""
    label = LABEL.match(line)
    return line[label.end() :] if label and not is_limited(label[0]) else line


def is_limited(text: str) -> bool:
    """Whether the text holds a word that can take back or narrow what stands beside it."""
    return bool(phrase_pattern("openings", "limits").search(text))


def without_filler(line: str) -> str:
    line = AFTERTHOUGHT.sub("", line)
    for start, end, shorter in reversed(filler_in(line)):
        line = line[:start] + shorter + line[end:]
    return line


def filler_in(line: str) -> list[tuple[int, int, str]]:
    """Spans that can be shortened without changing what is claimed, each with its short form."""
    shorter = replacements("tailoring", "wordy")
    wordy = [
        (*found.span(), shorter[found[0].lower()])
        for found in phrase_pattern("tailoring", "wordy").finditer(line)
        if found[0].isascii()  # Ignoring case, a dotless i matches too.
    ]
    # Only before a clause's own verb: in "taught pupils to write effectively" it is the point.
    adverbs = phrase_pattern("tailoring", "empty_adverbs").pattern
    empty = [
        found
        for found in re.finditer(rf"(?i)(?:^|(?<=and )|(?<=[.;] )){adverbs} (?=([\w-]+))", line)
        if (base := verb_base(found[1])) and base not in word_set("tailoring", "attempt_verbs")
    ]
    return sorted([*wordy, *((*found.span(), "") for found in (*empty, *VARIOUS.finditer(line)))])
