"""LemmInflect, reading its two tables a word at a time.

Left to itself it parses all 110,000 lines on first use, which takes 0.6 s and keeps 50 MB.
"""

import gzip
from bisect import bisect_left
from collections.abc import Callable, Iterator
from pathlib import Path

import lemminflect
from lemminflect.codecs.InflectionLUCodec import InflectionLUCodec
from lemminflect.codecs.LemmaLUCodec import LemmaLUCodec
from lemminflect.core.LexicalUtils import categoryToUPos

__all__ = ["lemminflect"]

Forms = dict[str, tuple[str, ...]]


class Table:
    """Lines of "word,...", in the order of their words."""

    def __init__(self, file: str, read: Callable[[str], Forms], exceptions: dict[str, Forms]):
        self._text = "\n" + gzip.decompress(Path(file).read_bytes()).decode()
        self._read, self._exceptions = read, exceptions

    def get(self, word: str, default: Forms) -> Forms:
        rows = (self._read(line) for line in self._lines(word))
        found = {tag: forms for row in rows for tag, forms in row.items()}
        return self._exceptions.get(word) or found or default

    def _lines(self, word: str) -> Iterator[str]:
        text = self._text
        start = bisect_left(range(1, len(text)), word, key=self._word_at) + 1
        while start < len(text) and self._word_at(start) == word:
            end = text.index("\n", start)
            yield text[start:end]
            start = end + 1

    def _word_at(self, offset: int) -> str:
        start = self._text.rindex("\n", 0, offset) + 1
        return self._text[start : self._text.index(",", start)]


def _lemmas(line: str) -> Forms:
    _, category, forms = LemmaLUCodec.fromString(line)
    return {categoryToUPos(category): forms}


def _inflections(line: str) -> Forms:
    return dict(InflectionLUCodec.fromString(line)[2])


_lemmatizer, _inflector = lemminflect.Lemmatizer(), lemminflect.Inflections()
_lemmatizer.lemma_dict = Table(_lemmatizer.lemma_lu_fn, _lemmas, {})
_inflector.infl_dict = Table(
    _inflector.infl_lu_fn, _inflections, InflectionLUCodec.updateForAuxMod({})
)
