"""The sentence that opens a paragraph and says why its facts are told."""

from collections.abc import Sequence

from earned.letter.asks import Theme, asks_answered
from earned.letter.brief import Brief
from earned.letter.stories import Story

__all__ = ["Theme", "theme_of", "with_themes"]

THEME_WORTH = 0.75


def theme_of(group: Sequence[Story], brief: Brief, earlier: Theme | None) -> Theme | None:
    """None where the facts answer nothing in the posting: a stock lead-in would be padding."""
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
        theme = theme_of(beside, brief, earlier)
        weakest = min(beside, key=lambda story: story.worth(()))
        for story in () if theme else spare:
            is_fit = story.is_beside(weakest) and story.merit > weakest.merit - THEME_WORTH
            is_told = any(story in each for each in result)
            if is_fit and not is_told and (theme := theme_of([story], brief, earlier)):
                group[group.index(weakest)] = story
                break
        earlier = theme or earlier
    return result
