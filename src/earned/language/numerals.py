"""Numbers in any spelling: 1,200; 1.200,50; 12,00,000; "forty-six"; "two dozen"; "a third"."""

import re

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PARTS = "third quarter fifth sixth seventh eighth ninth tenth"
UNITS = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), start=2)
}
DENOMINATORS = {word: value for value, word in enumerate(_PARTS.split(), start=3)}
SCALES = {
    "dozen": 12, "hundred": 100, "thousand": 1e3, "grand": 1e3, "lakh": 1e5, "lakhs": 1e5,
    "million": 1e6, "millions": 1e6, "crore": 1e7, "crores": 1e7, "billion": 1e9, "trillion": 1e12,
}  # fmt: skip
SUFFIXES = {"k": 1e3, "m": 1e6, "mm": 1e6, "mn": 1e6, "b": 1e9, "bn": 1e9, "cr": 1e7}

_unit = "|".join(sorted(UNITS, key=len, reverse=True))
_scale = "|".join(sorted(SCALES, key=len, reverse=True))
_part = "|".join(DENOMINATORS)
DIGITS = (
    r"(?:\d{1,3}(?:[ \u00a0\u202f]\d00\b|[\u00a0\u202f]\d{3}\b){1,4}|\d{1,15}(?:[.,]\d{1,9}){0,5})"
)
FRACTION = rf"(?:(?:a|one|two|three|four|nine)[ -](?:{_part})s?(?![ -](?:grade|year\b))|half)"
ORDINALS = {2: "second", 11: "eleventh", 12: "twelfth"} | {
    value: word.replace("quarter", "fourth") for word, value in DENOMINATORS.items()
}
ODDS = rf"(?:{_unit}) (?:\w+ )?(?:in|out of|of every|in every) (?:ten|five|four|three|twenty)"
_below_hundred = rf"(?:(?:{_TENS.replace(' ', '|')})[ -](?:{_unit})\b|{_unit})"
SPELLED = (
    rf"(?:(?:{FRACTION}(?: of)? )?a(?= (?:{_scale})\b)|{_below_hundred})"
    rf"(?:[ -](?:{_scale})\b(?:(?: and)? {_below_hundred}\b)?){{0,4}}"
    r"(?:[ -]and[ -]a[ -]half)?"
)
SCALE = rf"(?:{_scale})"


def digits_value(digits: str) -> float:
    """The last separator is a decimal mark unless it groups thousands."""
    groups = re.split(r"[.,\s]", digits)
    marks = re.findall(r"[.,\s]", digits)
    if not marks:
        return float(digits)
    is_grouping = len(groups[-1]) == 3 and len(set(marks)) == 1 and groups[0] != "0"
    return float("".join(groups) if is_grouping else "".join(groups[:-1]) + "." + groups[-1])


def fraction_value(text: str) -> float:
    first, *rest = re.split(r"[ -]", text.lower())
    if first == "half":
        return 0.5
    if rest[-1] in UNITS:
        return UNITS[first] / UNITS[rest[-1]]
    return UNITS.get(first, 1) / DENOMINATORS[rest[0].removesuffix("s")]


def spelled_value(text: str) -> float:
    text = text.lower().replace("-", " ")
    total = 0.5 if text.endswith("and a half") else 0.0
    share = re.match(FRACTION, text)
    group = fraction_value(share[0]) if share else 0.0
    for word in text[share.end() if share else 0 :].split():
        if word in UNITS:
            group += UNITS[word]
        elif SCALES.get(word, 0) >= 1000:
            total, group = total + (group or 1) * SCALES[word], 0
        elif word in SCALES:
            group = (group or 1) * SCALES[word]
    return total + group
