"""How many of SkillSpan's knowledge spans come out as keywords, and how many keywords are spans.

Usage: python benchmarks/read_postings.py DATA, where DATA holds skillspan/dev.jsonl
(github.com/kris927b/SkillSpan; labelled by Zhang, Jensen, Sonniks and Plank, NAACL 2022).
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from earned.domain.errors import EarnedError
from earned.ingest.job import parse_job
from earned.ingest.posting.keywords import keywords
from earned.language.words import keys

Row = dict[str, Any]


def as_text(tokens: Sequence[str]) -> str:
    return re.sub(r" (?=[.,;:!?)])|(?<=\() ", "", " ".join(tokens))


def labelled(rows: Iterable[Row], tags: str) -> list[str]:
    spans: list[list[str]] = []
    for row in rows:
        for token, tag in zip(row["tokens"], row[tags], strict=True):
            if tag == "B":
                spans.append([token])
            elif tag == "I" and spans:
                spans[-1].append(token)
    return [as_text(span) for span in spans]


def tally(rows: Sequence[Row], found: Iterable[str]) -> Counter[str]:
    """Distinct phrases, compared by their words' keys. Loosely, one may hold the other."""
    ours = {keys(phrase) for phrase in found} - {frozenset()}
    knowledge = {keys(span) for span in labelled(rows, "tags_knowledge")} - {frozenset()}
    skills = {keys(span) for span in labelled(rows, "tags_skill")} - {frozenset()}

    def loosely_in(phrases: set[frozenset[str]], others: set[frozenset[str]]) -> int:
        return sum(any(one <= other or other <= one for other in others) for one in phrases)

    return Counter(
        spans=len(knowledge),
        keywords=len(ours),
        exact=len(ours & knowledge),
        recalled=loosely_in(knowledge, ours),
        precise=loosely_in(ours, knowledge),
        precise_with_skills=loosely_in(ours, knowledge | skills),
    )


def requirement_keywords(rows: Sequence[Row]) -> list[str]:
    try:
        job = parse_job("\n".join(as_text(row["tokens"]) for row in rows))
    except EarnedError:
        return []
    return [keyword for requirement in job.requirements for keyword in requirement.keywords]


def report(name: str, tallies: Iterable[Counter[str]]) -> None:
    total = sum(tallies, Counter())
    spans, found = total["spans"], total["keywords"]
    print(
        f"{name}: {spans} spans, {found} keywords\n"
        f"  exact  recall {total['exact'] / spans:.1%}  precision {total['exact'] / found:.1%}\n"
        f"  loose  recall {total['recalled'] / spans:.1%}  precision {total['precise'] / found:.1%}"
        f" ({total['precise_with_skills'] / found:.1%} if skill spans count too)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    lines = (parser.parse_args().data / "skillspan" / "dev.jsonl").read_text("utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    postings: dict[tuple[str, int], list[Row]] = defaultdict(list)
    for row in rows:
        postings[row["source"], row["idx"]].append(row)
    report(
        f"Requirements of {len(postings)} whole postings",
        (tally(posting, requirement_keywords(posting)) for posting in postings.values()),
    )
    report(
        "Keywords of the sentences that hold a knowledge span",
        (
            tally([row], keywords(as_text(row["tokens"])))
            for row in rows
            if "B" in row["tags_knowledge"]
        ),
    )


if __name__ == "__main__":
    main()
