"""The themed paragraphs: each fact in its place, with an opening that follows from the last."""

from collections.abc import Iterator, Sequence

from earned.domain.resume import SectionKind
from earned.letter.articles import as_title
from earned.letter.brief import Brief, Line, sentence
from earned.letter.posts import employer_of, title_of
from earned.letter.stories import Story
from earned.letter.themes import Theme, theme_of
from earned.verify.proof.posts import is_before

JOINED_WORDS = 30


def body(groups: Sequence[Sequence[Story]], brief: Brief) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    earlier: Theme | None = None
    last: Story | None = None
    for group in groups:
        theme = theme_of(group, brief, earlier)
        lead = theme.lead if theme else group[0]
        ordered = sorted(group, key=lambda story: (story is not lead, not story.is_beside(lead)))
        lines = [Line(theme.text, theme.text)] if theme else []
        opening = "There" if theme and theme.names_employer else _arrival(lead, last, brief, theme)
        paragraphs.append([*lines, *_told(ordered, opening, brief)])
        earlier, last = theme or earlier, ordered[-1]
    return paragraphs


def _told(stories: Sequence[Story], opening: str, brief: Brief) -> Iterator[Line]:
    yield _line(opening, stories[0].clause, stories[0], brief)
    at, has_said_also = 1, False
    while at < len(stories):
        story, last = stories[at], stories[at - 1]
        if not story.is_beside(last):
            yield _line(_arrival(story, last, brief), story.clause, story, brief)
            has_said_also = False
        elif change := _change_of_role(story, last):
            yield _line(change, story.clause, story, brief)
        elif has_said_also:
            yield _line(_staying(story, brief), story.clause, story, brief)
        elif both := brief.first(
            _joined(story, following) for following in stories[at + 1 : at + 2]
        ):
            yield from both
            at, has_said_also = at + 1, True
        else:
            yield Line(sentence(_also(story.clause)), story.id)
            has_said_also = True
        at += 1


def _line(opening: str, clause: str, story: Story, brief: Brief) -> Line:
    """A blocked opening gives way to the employer's name; only then is the fact dropped."""
    plain = sentence(", ".join(filter(None, (_place(story), clause))))
    if opening and opening != _place(story):
        text = sentence(f"{opening}{' ' if opening == 'There' else ', '}{clause}")
        if text not in brief.refused:
            return Line(text, text)
    return Line(plain, story.id)


def _place(story: Story) -> str:
    entry, employer = story.entry, employer_of(story.entry)
    if story.kind is SectionKind.PROJECTS and entry.title:
        is_named = "project" not in entry.title.lower()
        return f"on my {entry.title} project" if is_named else ""
    if story.kind is SectionKind.VOLUNTEERING and employer:
        return f"as a volunteer with {employer}"
    if employer:
        return f"at {employer}"
    return f"as {as_title(title_of(entry))}" if entry.title else ""


def _arrival(story: Story, last: Story | None, brief: Brief, theme: Theme | None = None) -> str:
    current = [role for role in brief.resume.roles if role.period.current]
    if current == [story.entry] and (last is None) == (theme is None):
        # The opening has just named this employer, or the last paragraph has.
        return "in my current role"
    if last and not theme and (change := story.is_beside(last) and _change_of_role(story, last)):
        return change
    place = _place(story)
    is_earlier = last and not theme and is_before(story.entry, last.entry)
    return f"earlier, {place}" if is_earlier and place else place


def _change_of_role(story: Story, last: Story) -> str:
    if story.entry is last.entry:
        return ""
    if is_before(story.entry, last.entry):
        return "in an earlier role there"
    return "in my current role" if story.entry.period.current else ""


def _staying(story: Story, brief: Brief) -> str:
    employer = story.entry.organization
    posts = sum(entry.organization == employer for entry in brief.resume.entries())
    return "in the same role" if employer and posts == 1 else "in addition"


def _also(clause: str) -> str:
    if clause.startswith(("I am ", "I was ", "my ")):
        first, second, rest = clause.split(" ", 2)
        return f"{first} {second} also {rest}"
    return f"I also {clause.removeprefix('I ')}"


def _joined(first: Story, second: Story) -> str:
    """Two short, simple facts of one role as one sentence."""
    clauses = (first.clause, second.clause)
    is_simple = all(c.startswith("I ") and ";" not in c and ", " not in c for c in clauses)
    is_short = len(" ".join(clauses).split()) <= JOINED_WORDS
    if first.entry is not second.entry or not (is_simple and is_short):
        return ""
    return sentence(f"{_also(first.clause)}, and {second.clause}")
