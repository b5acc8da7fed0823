"""The themed paragraphs: each fact in its place, with an opening that follows from the last."""

from collections.abc import Iterator, Sequence

from earned.domain.resume import SectionKind
from earned.language.openings import Tense, tense_of
from earned.letter.articles import as_title
from earned.letter.brief import Brief, Line, sentence
from earned.letter.posts import employer_of, post_of, title_of
from earned.letter.stories import Story
from earned.letter.themes import Theme, theme_of
from earned.verify.proof.posts import is_before

JOINED_WORDS = 30


def body(groups: Sequence[Sequence[Story]], brief: Brief) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    earlier: Theme | None = None
    last: Story | None = None
    for group in groups:
        theme = theme_of([s for s in group if s.is_beside(group[0])], brief, earlier)
        ordered = _in_order(group, theme.lead if theme else None)
        lead = ordered[0]
        if theme and theme.names_employer:
            first = _line("There", lead.clause, lead, brief)
        elif last and not theme and lead.entry is last.entry:
            first = _line(f"also {_place(lead)}".strip(), lead.clause, lead, brief)
        else:
            first = _line(_arrival(lead, last, brief, theme), lead.clause, lead, brief)
        asked = [Line(theme.text, theme.text)] if theme else []
        paragraphs.append([*asked, first, *_rest(ordered, brief)])
        earlier, last = theme or earlier, ordered[-1]
    return paragraphs


def _in_order(group: Sequence[Story], lead: Story | None) -> list[Story]:
    """The theme's answer first. In each role, what the job is comes before what was achieved."""
    entries = [story.entry.id for story in ([lead, *group] if lead else group)]

    def position(story: Story) -> tuple[bool, int, bool]:
        return story is not lead, entries.index(story.entry.id), _is_past(story)

    return sorted(group, key=position)


def _is_past(story: Story) -> bool:
    return Tense.PAST in tense_of(story.clause.split()[1].rstrip(","))


def _rest(stories: Sequence[Story], brief: Brief) -> Iterator[Line]:
    at = 1
    while at < len(stories):
        story, last = stories[at], stories[at - 1]
        is_same_role = story.entry is last.entry
        pair = (_joined(story, following) for following in stories[at + 1 : at + 2])
        if not story.is_beside(last):
            yield _line(_arrival(story, last, brief), story.clause, story, brief)
        elif change := _change_of_role(story, last):
            yield _line(change, story.clause, story, brief)
        elif both := brief.first(pair):
            yield from both
            at += 1
        elif is_same_role and at + 1 < len(stories) and stories[at + 1].entry is story.entry:
            yield Line(sentence(story.clause), story.id)  # "Also" is kept for the role's last.
        else:
            yield Line(sentence(_also(story.clause)), story.id)
        at += 1


def _line(opening: str, clause: str, story: Story, brief: Brief) -> Line:
    """A blocked opening gives way to the employer's name; only then is the fact dropped."""
    if opening and opening != _place(story):
        text = sentence(f"{opening}{' ' if opening == 'There' else ', '}{clause}")
        if text not in brief.refused:
            return Line(text, text)
    return Line(standing_alone(story), story.id)


def standing_alone(story: Story) -> str:
    """The fact in a sentence that needs none before it."""
    return sentence(", ".join(filter(None, (_place(story), story.clause))))


def _place(story: Story) -> str:
    entry, employer = story.entry, employer_of(story.entry)
    if story.kind is SectionKind.PROJECTS and entry.title:
        # Without its place, a project would read as work for the employer named before it.
        return f"on my {entry.title}" + " project" * ("project" not in entry.title.lower())
    if story.kind is SectionKind.VOLUNTEERING and employer:
        is_office = entry.title and "volunteer" not in entry.title.lower()
        return f"as {post_of(entry)}" if is_office else f"as a volunteer with {employer}"
    if employer:
        return f"at {employer}"
    return f"as {as_title(title_of(entry))}" if entry.title else ""


def _arrival(story: Story, last: Story | None, brief: Brief, theme: Theme | None = None) -> str:
    current = [role for role in brief.resume.roles if role.period.current]
    is_ongoing = story.clause.startswith("I ") and not _is_past(story)
    if current == [story.entry] and not (last or theme) and is_ongoing:
        # The opening has just named this employer.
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
