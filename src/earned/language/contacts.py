"""What an email, a phone number and a web address look like."""

import re

from earned.language.dates import find_period

EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}")
PHONE = re.compile(r"(?<![\w/.-])(?:\(?\+ ?)?\(?\d[\d ().‑–-]{5,20}\d(?![\w/])")
URL = re.compile(
    r"""(?<![\w@.-])(?: (?:https?://|www\.)[^\s|,()<>]{3,300}
      | (?:[a-z0-9-]{1,63}\.){1,4}(?:com|org|net|io|dev|me|co|ai|app|edu|uk|de|ca|in|info|design
                                   |tech|xyz|example)(?:/[^\s|,()<>]{0,300})?(?![\w@]) )(?<!\.)""",
    re.IGNORECASE | re.VERBOSE,
)


def is_phone(text: str) -> bool:
    dated = find_period(text)
    return 7 <= sum(map(str.isdigit, text)) <= 15 and not (dated and dated.period.text == text)
