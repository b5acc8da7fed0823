"""Scores each fictional applicant against every posting, their own among them.

Usage: PYTHONPATH=. python benchmarks/rank_postings.py training/data [--words-only]
"""

import argparse
import time
from datetime import date
from pathlib import Path
from statistics import mean

from earned.inference.embeddings import Embedder
from earned.ingest.job import parse_job
from earned.ingest.resume import parse_resume
from earned.match.fit import analyze_fit
from training.corpus import read_applicant

WRITTEN_ON = date(2027, 1, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--words-only", action="store_true")
    arguments = parser.parse_args()
    applicants = [read_applicant(path) for path in sorted(arguments.data.glob("*.txt"))]
    embedder = None if arguments.words_only else Embedder()
    jobs = [parse_job(applicant.posting) for applicant in applicants]
    own, others, ranks, seconds = [], [], [], []
    for index, applicant in enumerate(applicants):
        resume, started = parse_resume(applicant.resume), time.process_time()
        scores = [
            analyze_fit(resume, job, today=WRITTEN_ON, embedder=embedder).score for job in jobs
        ]
        seconds.append(time.process_time() - started)
        own.append(scores.pop(index))
        others += scores
        ranks.append(1 + sum(score >= own[-1] for score in scores))
    print(f"{len(applicants)} applicants and postings")
    print(f"mean score: own posting {mean(own):.0f}, other postings {mean(others):.0f}")
    for places in (1, 5):
        print(f"own posting in the top {places}: {mean(rank <= places for rank in ranks):.0%}")
    print(f"CPU time for all postings: first resume {seconds[0]:.1f} s, mean {mean(seconds):.1f} s")


if __name__ == "__main__":
    main()
