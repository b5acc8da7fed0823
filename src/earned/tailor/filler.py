"""Words that can go without changing what is claimed."""

import re

from earned.language.grammar import verb_base
from earned.tailor.phrases import Rewording, any_of, listed, replacements, splice

# Only before a described plural: "a variety of wheat" is a kind, and "for clients" says too little.
VARIOUS = (
    r"(?<=\w )(?<!and )(?:various|a (?:wide )?variety of) "
    r"(?!other\b|\w+s\b)(?=(?:[\w-]+ ){1,2}\w+s\b)"
)


def drop_filler(text: str) -> Rewording | None:
    cuts = sorted([*_wordy(text), *_empty_adverbs(text), *_various(text)])
    if not cuts:
        return None
    told = (
        f"“{text[start:end].strip()}” {f'becomes “{shorter}”' if shorter else 'goes'}"
        for start, end, shorter in cuts
    )
    reason = f"Plainer, and says the same: {', '.join(dict.fromkeys(told))}."
    for start, end, shorter in reversed(cuts):
        text = splice(text, start, end, shorter)
    return Rewording(text, reason)


def _wordy(text: str) -> list[tuple[int, int, str]]:
    return [
        (*found.span(), replacements("wordy")[found[0].lower()])
        for found in re.finditer(any_of("wordy"), text, re.IGNORECASE | re.ASCII)
    ]


def _empty_adverbs(text: str) -> list[tuple[int, int, str]]:
    """Only before a clause's own verb: in "taught pupils to write effectively" it is the point."""
    pattern = rf"(?:^|(?<=and )|(?<=[.;] ))({any_of('empty_adverbs')}) (?=([\w-]+))"
    return [
        (*found.span(), "")
        for found in re.finditer(pattern, text, re.IGNORECASE)
        if (base := verb_base(found[2])) and base not in listed("attempt_verbs")
    ]


def _various(text: str) -> list[tuple[int, int, str]]:
    return [(*found.span(), "") for found in re.finditer(VARIOUS, text)]
