"""What the user should know before sending the letter."""

from collections.abc import Iterator, Sequence

from earned.language.quantities import quantities
from earned.letter.answers import answer_facts, typed
from earned.letter.brief import Brief
from earned.letter.qualifications import gap
from earned.letter.stories import FEWEST, Story


def notices(brief: Brief, told: Sequence[Story]) -> Iterator[str]:
    fit = brief.fit
    if fit.requirements and fit.is_poor:
        yield (
            "Your resume shows little of what this posting asks for, and the letter does not "
            "pretend otherwise; a closer posting would be a better use of your time."
        )
    if len(told) < FEWEST:
        yield (
            "The letter is thin, because few lines of your resume say what you did; add lines "
            "that open with a verb, or give a result that you are proud of (--proud-of)."
        )
    elif not any(quantities(story.clause) for story in told) and not typed(brief.answers.proud_of):
        yield "Nothing in the letter has a figure; a result with one (--proud-of) would help."
    if not typed(brief.answers.why):
        yield "The letter gives no reason for choosing this employer; add your own (--why)."
    for fact in answer_facts(brief.answers):
        if fact.text in brief.refused:
            yield f"Your answer “{fact.text}” did not pass the check and is not in the letter."
    if admitted := gap(brief):
        yield f"The letter says “{admitted[0].text}” Make sure that is true."
    elif brief.options.name_gap:
        yield "No gap is named, because no missing requirement is a single skill."
