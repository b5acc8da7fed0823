"""Whether a text is English. The rules and the models understand nothing else."""

import re
import unicodedata

from earned.domain.errors import EarnedError
from earned.language.wordlists import word_set

SAMPLE_CHARACTERS = 20_000
ADDRESS = re.compile(r"@|://|\w\.\w")
TOKEN = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
NAME_PARTICLES = re.compile(
    r"\b([A-Z]\w+) (?:(?:d[aeiou]|del|la|los|v[ao]n|der?|y) ){1,2}(?=[A-Z])"
)
# Small words that English shares with other languages prove nothing.
SHARED = frozenset({"a", "i", "an", "as", "do", "me", "no", "on", "so", "am", "per", "was", "also"})


def is_english(text: str) -> bool:
    """False only when the text is plainly another language; terse or short text passes."""
    pieces = text[:SAMPLE_CHARACTERS].replace("’", "'").split()
    prose = " ".join(piece for piece in pieces if not ADDRESS.search(piece))
    tokens = TOKEN.findall(NAME_PARTICLES.sub(r"\1 ", prose))
    letters = "".join(tokens)
    other_script = sum(not _is_latin(letter) for letter in letters if not letter.isascii())
    english_words = word_set("words", "stop") - SHARED
    english = sum(token.lower() in english_words for token in tokens)
    if other_script > max(3, 0.4 * len(letters)) and english * 5 < len(tokens):
        return False
    foreign = sum(map(_is_foreign, tokens, [*tokens[1:], ""]))
    return foreign < max(2, 0.06 * len(tokens)) or foreign <= english


def require_english(text: str, what: str) -> None:
    if not is_english(text):
        raise EarnedError(
            f"The {what} is not in English, the only language Earned can check; "
            "use an English version."
        )


def _is_latin(letter: str) -> bool:
    return unicodedata.name(letter, "").startswith("LATIN")


def _is_foreign(token: str, after: str) -> bool:
    if token.isupper() or (token.istitle() and after.istitle()):  # "DE", "Los Angeles"
        return False
    is_accented_word = token.islower() and not token.isascii()
    return is_accented_word or token.lower() in word_set("foreign", "function_words")
