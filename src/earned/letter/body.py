"""The body: each point in a shape of its own, and each fact in its place."""

from collections import Counter
from collections.abc import Iterator, Sequence

from earned.domain.resume import SectionKind
from earned.letter.argument import Argument, Point
from earned.letter.articles import as_title
from earned.letter.brief import Brief, Line, sentence
from earned.letter.posts import employer_of, is_only_current, post_of, title_of
from earned.letter.stories import Story
from earned.verify.proof.career import LESSER_POST
from earned.verify.proof.posts import is_before

JOINED_WORDS = 32
MOST_ALSOS = 2
CURRENT = "in my current role"


def body(argument: Argument, brief: Brief, opening: str) -> list[list[Line]]:
    narrator = _Narrator(brief, argument.hook, opening)
    return [narrator.paragraph(point) for point in argument.points]


def standing_alone(story: Story) -> str:
    """The fact in a sentence that needs none before it."""
    return sentence(", ".join(filter(None, (_place(story), story.clause))))


class _Narrator:
    """Remembers the wordings it has used, so that a letter does not lean on one."""

    def __init__(self, brief: Brief, hook: Story | None, opening: str) -> None:
        self._brief, self._last = brief, hook
        self._used = Counter([_place(hook)] if hook else [])
        self._used[CURRENT] = opening.lower().count(CURRENT)

    def paragraph(self, point: Point) -> list[Line]:
        """A need comes before the work that answers it, or after work that only leads up to it."""
        lead, need, used = point.stories[0], point.need, self._used
        if need is None:
            return self._facts(point.stories, "result" if lead.is_result and lead.is_past else "")
        is_tied = not used["tied"] and (used["first"] or not point.is_plain)
        turn = "tied" if is_tied else "later" if used["first"] else "first"
        used[turn] += 1
        wanted = Line(self._brief.phrase(f"{turn}_{need.form}").format(need=need.text), need.text)
        if is_tied:
            return [*self._facts(point.stories, ""), wanted]
        return [wanted, *self._facts(point.stories, "" if point.is_plain else "nearest", False)]

    def _facts(self, stories: Sequence[Story], bridge: str, opens: bool = True) -> list[Line]:
        first = self._first(stories[0], bridge, opens)
        self._last = stories[-1]
        return [first, *self._rest(stories, may_add=not first.text.startswith(("Also", "In add")))]

    def _first(self, story: Story, bridge: str, opens: bool) -> Line:
        place, last = _place(story), self._last
        if last and last.entry is story.entry:
            return self._line(f"{self._still(story, opens=opens)}, ", story)
        if last and last.is_beside(story):
            return self._line(f"{self._move(story, last)}, ", story)
        if bridge and not self._used[bridge] and place.startswith("at "):
            self._used.update((bridge, place))
            opening = self._brief.phrase(bridge).format(employer=employer_of(story.entry))
            return self._line(f"{opening} ", story)
        return self._line(f"{self._arrival(story)}, ", story)

    def _still(self, story: Story, *, opens: bool) -> str:
        """For a paragraph that stays in the last one's role, whose title needs no repeating."""
        employer = employer_of(story.entry) if story.kind is SectionKind.EXPERIENCE else ""
        place = f"at {employer}" if employer else _place(story)
        ways = [CURRENT] * is_only_current(story.entry, self._brief)
        ways += [f"also {place}".strip(), "in addition"] if opens else [place]
        return self._least_used(ways)

    def _least_used(self, ways: Sequence[str]) -> str:
        way = min(ways, key=lambda way: self._used[way] * (3 if way == CURRENT else 1))
        self._used[way] += 1
        return way

    def _arrival(self, story: Story) -> str:
        return self._least_used(
            [_place(story), *[CURRENT] * is_only_current(story.entry, self._brief)]
        )

    def _rest(self, stories: Sequence[Story], *, may_add: bool) -> Iterator[Line]:
        at = 1
        while at < len(stories):
            story, last = stories[at], stories[at - 1]
            pair = (_joined(story, following) for following in stories[at + 1 : at + 2])
            if story.entry is not last.entry:
                yield self._line(f"{self._move(story, last)}, ", story)
            elif both := self._brief.first(pair):
                yield from both
                at += 1
            else:
                is_last = not any(each.entry is story.entry for each in stories[at + 1 : at + 2])
                is_also = may_add and is_last and self._used["also"] < MOST_ALSOS
                self._used["also"] += is_also
                yield Line(sentence(_also(story.clause) if is_also else story.clause), story.id)
            at += 1

    def _move(self, story: Story, last: Story) -> str:
        is_earlier = is_before(story.entry, last.entry)
        if is_earlier and story.is_beside(last):
            return f"earlier, as {as_title(title_of(story.entry))}"
        is_return = story.is_beside(last) and is_only_current(story.entry, self._brief)
        way = CURRENT if is_return else self._arrival(story)
        if is_earlier and way and not self._used["earlier"]:
            self._used["earlier"] += 1
            return f"earlier, {way}"
        return way

    def _line(self, opening: str, story: Story) -> Line:
        """A blocked opening gives way to the employer's name; only then is the fact dropped."""
        text, plain = sentence(f"{opening}{story.clause}".lstrip(", ")), standing_alone(story)
        is_usable = text != plain and text not in self._brief.refused
        return Line(text, text) if is_usable else Line(plain, story.id)


def _place(story: Story) -> str:
    entry, employer = story.entry, employer_of(story.entry)
    if story.kind is SectionKind.PROJECTS and entry.title:
        # Without its place, a project would read as work for the employer named before it.
        return f"on my {entry.title}" + " project" * ("project" not in entry.title.lower())
    if story.kind is SectionKind.VOLUNTEERING and employer:
        is_office = entry.title and "volunteer" not in entry.title.lower()
        return f"as {post_of(entry)}" if is_office else f"as a volunteer with {employer}"
    if employer:
        # "At" alone would pass a student's placement off as a job.
        return f"as {post_of(entry)}" if LESSER_POST.search(entry.title) else f"at {employer}"
    return f"as {as_title(title_of(entry))}" if entry.title else ""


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
    return sentence(f"{first.clause}, and {second.clause}")
