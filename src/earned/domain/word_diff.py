import re
from difflib import SequenceMatcher
from typing import Literal

from earned.domain.base import Model

TOKEN = re.compile(r"\w+(?:['’.,]\w+)*[+#%]*|\s+|\S")


class Piece(Model):
    kind: Literal["kept", "removed", "added"]
    text: str


def word_diff(before: str, after: str) -> tuple[Piece, ...]:
    """Kept and removed pieces spell `before`; kept and added ones spell `after`."""
    old, new = TOKEN.findall(before), TOKEN.findall(after)
    pieces: list[Piece] = []
    old_done = new_done = 0
    for old_at, new_at, size in SequenceMatcher(None, old, new).get_matching_blocks():
        kept = "".join(old[old_at : old_at + size])
        if kept.isspace():  # One shared space would cut a changed phrase in two.
            continue
        pieces += (
            Piece(kind="removed", text="".join(old[old_done:old_at])),
            Piece(kind="added", text="".join(new[new_done:new_at])),
            Piece(kind="kept", text=kept),
        )
        old_done, new_done = old_at + size, new_at + size
    return tuple(piece for piece in pieces if piece.text)
