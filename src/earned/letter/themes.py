"""The sentence that opens a paragraph and says why its facts are told."""

from collections.abc import Sequence

from earned.letter.asks import Theme, asks_answered
from earned.letter.brief import Brief
from earned.letter.stories import Story, is_change

__all__ = ["Theme", "theme_of", "with_themes"]

THEME_WORTH = 0.75
FAR_OFF = 20
"""Below this score, the applicant's results say little about this job."""


def theme_of(group: Sequence[Story], brief: Brief, earlier: Theme | None) -> Theme | None:
    asked = _asked(group, brief, earlier if earlier and earlier.about else None)
    return asked or (None if earlier else _results(group, brief))


def _results(group: Sequence[Story], brief: Brief) -> Theme | None:
    """Where the facts answer nothing in so many words, what they achieved is the theme."""
    results = [story for story in group if is_change(story.clause) and not story.is_modest]
    text = brief.phrase("results" if len(results) > 1 else "result")
    if not results or brief.fit.score < FAR_OFF or text in brief.refused:
        return None
    return Theme(text, max(results, key=lambda story: story.worth(())), 0, frozenset())


def _asked(group: Sequence[Story], brief: Brief, earlier: Theme | None) -> Theme | None:
    themes = (
        theme._replace(strength=theme.strength - 0.25 * position)
        for position, story in enumerate(group)
        if not story.is_modest
        for theme in asks_answered(story, group, brief, earlier)
        if theme.text not in brief.refused
        and not (earlier and len(theme.about & earlier.about) * 2 >= len(theme.about))
    )
    return max(themes, key=lambda theme: theme.strength, default=None)


def with_themes(
    groups: Sequence[Sequence[Story]], spare: Sequence[Story], brief: Brief
) -> list[list[Story]]:
    """A paragraph with no theme trades its weakest fact for one nearly as good that brings one."""
    result, earlier = [list(group) for group in groups], None
    for group in result:
        beside = [story for story in group if story.is_beside(group[0])]
        theme = _asked(beside, brief, earlier)
        weakest = min(beside, key=lambda story: story.worth(()))
        for story in () if theme else spare:
            is_fit = story.is_beside(weakest) and story.merit > weakest.merit - THEME_WORTH
            is_told = any(story in each for each in result)
            if is_fit and not is_told and (theme := _asked([story], brief, earlier)):
                group[group.index(weakest)] = story
                break
        earlier = theme or earlier
    return result
