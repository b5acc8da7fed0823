"""A model's text as sentences that cite facts, and the forms in which a model hands it over."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from earned.domain.fact import Fact
from earned.domain.letter import Length
from earned.language.sentences import sentences
from earned.letter.brief import sentence
from earned.verify.letterhead import CLOSING, GREETING

CITATION = re.compile(r" ?(?:\[(?:facts? )?|\(facts? )\d+(?:, ?\d+)*[\])]", re.IGNORECASE)


class Size(NamedTuple):
    words: int
    paragraphs: int
    sentences: int
    """In a paragraph."""


SIZES = {
    Length.SHORT: Size(150, 2, 3),
    Length.STANDARD: Size(250, 3, 6),
    Length.LONG: Size(330, 4, 6),
}


@dataclass(frozen=True)
class Sentence:
    text: str
    cited: tuple[Fact, ...] = ()
    """What the writer says it rests on: a hint, never a proof."""
    is_ours: bool = False
    """The built-in writer's or the user's, and so not to be replaced again."""


Manuscript = list[list[Sentence]]
"""Paragraphs. One may be empty, so that each keeps its position."""


class Cited(BaseModel):
    facts: Sequence[int]
    text: str = Field(max_length=450)


class Repair(Cited):
    number: int


class Paragraph(BaseModel):
    sentences: Sequence[Cited]


class LetterReply(BaseModel):
    opening: Sequence[Cited]
    body: Sequence[Paragraph]
    closing: Sequence[Cited]


class Repairs(BaseModel):
    repairs: Sequence[Repair]


class Schemas(NamedTuple):
    letter: type[LetterReply]
    paragraph: type[Paragraph]


def writing_schemas(count: int, size: Size = SIZES[Length.STANDARD]) -> Schemas:
    """A citation of a fact that does not exist is off the schema."""

    class CitedSentence(Cited):
        facts: list[Annotated[int, Field(ge=1, le=count)]] = Field(max_length=6)

    class Sentences(Paragraph):
        sentences: list[CitedSentence] = Field(max_length=size.sentences)

    class CoverLetter(LetterReply):
        opening: list[CitedSentence] = Field(min_length=1, max_length=size.sentences - 1)
        body: list[Sentences] = Field(min_length=1, max_length=size.paragraphs)
        closing: list[CitedSentence] = Field(min_length=1, max_length=size.sentences)

    return Schemas(CoverLetter, Sentences)


def repairs_schema(count: int, blocked: int) -> type[Repairs]:
    class NumberedRepair(Repair):
        facts: list[Annotated[int, Field(ge=1, le=count)]] = Field(max_length=6)
        number: int = Field(ge=1, le=blocked)

    class Rewrites(Repairs):
        repairs: list[NumberedRepair] = Field(max_length=blocked)

    return Rewrites


def read_sentences(items: Iterable[Cited], facts: Sequence[Fact]) -> list[Sentence]:
    """Split as the verifier will split them, without the greeting and sign-off that we add."""
    found = []
    for item in items:
        cited = tuple(facts[number - 1] for number in item.facts)
        body = CLOSING.split(GREETING.sub("", item.text))[0]
        plain = " ".join(re.sub(r"\*\*|^\s*[-*•] ", "", CITATION.sub("", body)).split())
        texts = (span.text for span in sentences(plain) if re.search(r"[^\W\d]", span.text))
        found += [Sentence(sentence(text), cited) for text in texts]
    return found


def without_repeats(manuscript: Manuscript) -> Manuscript:
    first: dict[str, Sentence] = {}
    return [
        [each for each in paragraph if first.setdefault(each.text.casefold(), each) is each]
        for paragraph in manuscript
    ]


def paragraphs_of(manuscript: Manuscript) -> tuple[str, ...]:
    return tuple(" ".join(each.text for each in paragraph) for paragraph in manuscript if paragraph)
