"""Word lists: TOML tables of string lists, which a user extends in `EARNED_HOME/wordlists/`."""

import tomllib
from functools import cache
from importlib.resources import files

from earned import settings
from earned.domain.errors import EarnedError


@cache
def word_lists(name: str) -> dict[str, tuple[str, ...]]:
    """The lists in `data/NAME.toml`, with the user's additions after ours."""
    ours = tomllib.loads((files("earned.language") / "data" / f"{name}.toml").read_text("utf-8"))
    theirs = _user_lists(name)
    return {key: (*ours.get(key, ()), *theirs.get(key, ())) for key in ours | theirs}


@cache
def word_set(name: str, key: str) -> frozenset[str]:
    return frozenset(word_lists(name)[key])


def _user_lists(name: str) -> dict[str, list[str]]:
    path = settings.home() / "wordlists" / f"{name}.toml"
    if not path.is_file():
        return {}
    try:
        lists = tomllib.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise EarnedError(f"{path} is not valid UTF-8 TOML ({error}); correct it.") from error
    for key, words in lists.items():
        if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
            raise EarnedError(f'{path}: write {key} as a list of words, like {key} = ["word"].')
    return lists
