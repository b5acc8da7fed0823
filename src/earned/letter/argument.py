"""The case that a letter makes: a few things the employer needs, each with the facts for it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from earned.domain.letter import Length
from earned.language.wordlists import word_set
from earned.letter.brief import Brief, subjects
from earned.letter.links import ANSWERS, PLAINLY_ANSWERS, RELATED, UNRELATED, Link, link_of
from earned.letter.needs import Form, Need, needs_of
from earned.letter.posts import latest_first
from earned.letter.stories import FEWEST, Story, untold

MOST_FACTS = {Length.SHORT: 3, Length.STANDARD: 6, Length.LONG: 8}
MOST_POINTS = {Length.SHORT: 2, Length.STANDARD: 3, Length.LONG: 3}
WORTH_TELLING, WORTH_A_SENTENCE = 0.8, -0.3
HOOK_WORDS, PROSPECT_WORDS = 36, range(3, 11)


@dataclass
class Point:
    """One paragraph. With no need, it holds results that stand on their own."""

    need: Need | None
    stories: list[Story]
    is_plain: bool = True
    """Whether its first fact is the very work asked for, and not only the nearest to it."""


@dataclass
class Argument:
    hook: Story | None = None
    """The latest role's best fact, for the opening."""
    points: list[Point] = field(default_factory=list)
    prospect: Need | None = None
    """A duty to offer help with in the close."""

    @property
    def told(self) -> list[Story]:
        in_points = (story for point in self.points for story in point.stories)
        return [*filter(None, [self.hook]), *in_points]


class Planner:
    """Measures each fact against each need once, for any number of redrafts."""

    def __init__(self, brief: Brief, stories: Sequence[Story]) -> None:
        self._brief, self._stories, self._needs = brief, stories, needs_of(brief)
        self._links = [link_of(need, story, brief) for need in self._needs for story in stories]
        self._bearing = {
            story.id: max(
                brief.similarity(brief.job.title, story.line),
                *(link.closeness for link in self._links if link.story is story),
                0,
            )
            for story in stories
        }

    def plan(self) -> Argument:
        argument, length = Argument(), self._brief.options.length
        while len(argument.points) < MOST_POINTS[length] and (point := self._point(argument)):
            argument.points.append(point)
        if not argument.points and (point := self._point(argument, RELATED)):
            argument.points.append(point)
        argument.points.sort(key=lambda point: not point.is_plain)
        argument.hook = self._hook(argument)
        for point in argument.points:
            self._support(point, argument)
        self._add_results(argument)
        for point in argument.points if length is Length.LONG else ():
            self._support(point, argument)
        argument.prospect = self._prospect(argument)
        return argument

    def _left(self, argument: Argument) -> list[Story]:
        """What could still be told, best first; nothing once the letter is full."""
        told = argument.told
        if len(told) >= MOST_FACTS[self._brief.options.length]:
            return []
        left = untold(self._stories, told, self._brief)
        return sorted(left, key=lambda story: -self._worth(story, told))

    def _worth(self, story: Story, told: Sequence[Story]) -> float:
        bearing = 3 * (self._bearing[story.id] - UNRELATED) if self._brief.embedder else 0
        # A letter that visits many employers reads like the resume itself.
        places = {each.entry.organization or each.entry.id for each in told}
        strain = 0 if any(map(story.is_beside, told)) else 0.5 * max(len(places) - 1, 0)
        return story.worth(told) + bearing - strain

    def _point(self, argument: Argument, floor: float = ANSWERS) -> Point | None:
        told, left = argument.told, {story.id for story in self._left(argument)}
        if not all(point.is_plain for point in argument.points):
            floor = PLAINLY_ANSWERS  # One stretch is an argument; two are a pattern.
        links = (link for link in self._links if link.closeness >= floor and link.story.id in left)
        best = max(
            (link for link in links if _can_lead(link) and self._is_new(link.need, argument)),
            key=lambda link: _strength(link) + 0.4 * self._worth(link.story, told),
            default=None,
        )
        if best is None:
            return None
        is_plain = best.closeness >= PLAINLY_ANSWERS and not best.story.is_helping
        return Point(best.need, [best.story], is_plain)

    def _is_new(self, need: Need, argument: Argument) -> bool:
        """One bare keyword is enough for a letter."""
        return need.text not in self._brief.refused and not any(
            (need.keyword and made.keyword)
            or len(need.about & made.about) * 2 >= min(len(need.about), len(made.about))
            for point in argument.points
            if (made := point.need)
        )

    def _hook(self, argument: Argument) -> Story | None:
        latest, told = latest_first(self._brief)[:1], argument.told
        fit = [
            story
            for story in self._left(argument)
            if story.entry in latest and not (story.is_helping or story.is_doubtful)
            if len(story.clause.split()) <= HOOK_WORDS and self._worth(story, told) > WORTH_TELLING
        ]
        # The body needs facts more than the opening does.
        is_spare = len(told) + len(self._left(argument)) > FEWEST
        best = max(
            fit,
            key=lambda story: self._worth(story, told) + 0.5 * (story.is_result + story.is_first),
            default=None,
        )
        return best if is_spare else None

    def _support(self, point: Point, argument: Argument) -> None:
        left = {story.id for story in self._left(argument)}
        links = [
            link
            for link in self._links
            if link.need == point.need and link.story.id in left and link.closeness >= RELATED
            if link.closeness >= ANSWERS
            or (link.story.merit > WORTH_TELLING and link.story.is_beside(point.stories[0]))
            if link.story.merit > 0 and not link.story.is_doubtful
        ]
        best = max(links, key=lambda link: _strength(link) + link.story.merit / 2, default=None)
        point.stories += [best.story] if best else []

    def _add_results(self, argument: Argument) -> None:
        """The best of the rest. A weak fact is told only to reach three, and a poor one never."""
        most = 2 if argument.points else 3 if argument.hook else MOST_FACTS[Length.STANDARD]
        most *= len(argument.points) < MOST_POINTS[Length.LONG]
        rest = Point(None, [])
        argument.points.append(rest)
        while len(rest.stories) < most:
            told = argument.told
            floor = WORTH_TELLING if len(told) >= FEWEST else WORTH_A_SENTENCE
            left = [s for s in self._left(argument) if len(told) < FEWEST or self._bears(s)]
            left.sort(key=lambda story: story.is_doubtful)
            if not left or (told and self._worth(left[0], told) < floor):
                break
            rest.stories.append(left[0])
        if len(rest.stories) == 1 and len(argument.told) > FEWEST + rest.stories[0].is_result:
            rest.stories.clear()  # Alone, it would read as an afterthought.
        argument.points[-1:] = [Point(None, group) for group in _grouped(rest.stories)]

    def _bears(self, story: Story) -> bool:
        """Past work in another line is left to the resume."""
        floor = UNRELATED if story.is_result else RELATED
        is_near = not self._brief.embedder or self._bearing[story.id] >= floor
        is_latest = story.entry in latest_first(self._brief)[:1]
        return (is_near or is_latest) and not story.is_doubtful

    def _prospect(self, argument: Argument) -> Need | None:
        aims = (
            need
            for need in self._needs
            if need.form is Form.DUTY and len(need.text.split()) in PROSPECT_WORDS
            if need.text.partition(" ")[0] in word_set("letter", "aims")
            if " including " not in need.text
        )
        return next((need for need in aims if self._is_new(need, argument)), None)


def _grouped(loose: list[Story]) -> list[list[Story]]:
    """Each role's facts together, present work first, and three or four to a paragraph."""
    first = {story.entry.id: at for at, story in reversed(list(enumerate(loose)))}
    ordered = sorted(
        loose, key=lambda s: (not s.entry.period.current, first[s.entry.id], s.is_past)
    )
    if len(ordered) <= FEWEST:
        return [ordered] if ordered else []
    cut = max(
        range(2, len(ordered) - 1),
        key=lambda at: (not ordered[at].is_beside(ordered[at - 1]), -abs(2 * at - len(ordered))),
    )
    return [ordered[:cut], ordered[cut:]]


def _can_lead(link: Link) -> bool:
    """The looser the link, the more the fact has to offer by itself."""
    need, story, closeness = link
    if story.is_doubtful:
        return False
    if closeness >= PLAINLY_ANSWERS:
        return story.merit > WORTH_A_SENTENCE
    is_visible = closeness >= ANSWERS or bool(need.about & subjects(story.clause))
    return is_visible and story.merit > WORTH_TELLING and not story.is_helping


def _strength(link: Link) -> float:
    is_slight = len(link.need.about) < 2
    return 4 * link.closeness + link.need.weight - 0.3 * is_slight - 0.6 * link.story.is_helping
