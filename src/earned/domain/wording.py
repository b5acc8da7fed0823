def counted(number: int, noun: str) -> str:
    """With a noun whose plural takes an s: "1 credit", "1,200 downloads"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
