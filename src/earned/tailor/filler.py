"""Words that can go without changing what is claimed."""

from earned.language.openings import filler_in
from earned.tailor.phrases import Rewording, splice


def drop_filler(text: str) -> Rewording | None:
    cuts = filler_in(text)
    if not cuts:
        return None
    told = (
        f"“{text[start:end].strip()}” {f'becomes “{shorter}”' if shorter else 'goes'}"
        for start, end, shorter in cuts
    )
    reason = f"Plainer, and says the same: {', '.join(dict.fromkeys(told))}."
    for start, end, shorter in reversed(cuts):
        text = splice(text, start, end, shorter)
    return Rewording(text, reason)
