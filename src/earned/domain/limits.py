from earned.domain.errors import EarnedError

MAX_FILE_BYTES = 10_000_000
MAX_UNZIPPED_BYTES = 50_000_000
MAX_PAGE_BYTES = 5_000_000
MAX_PAGES = 30
MAX_TEXT_CHARACTERS = 200_000
CACHED_TEXTS = 2048
"""For each cache keyed by a line: room for a long resume, yet full early in a server's life."""


def require_text_within_limit(text: str, what: str) -> None:
    if len(text) > MAX_TEXT_CHARACTERS:
        raise EarnedError(
            f"The {what} has {len(text):,} characters and the limit is "
            f"{MAX_TEXT_CHARACTERS:,}; shorten it."
        )
