"""Time `earned.check` on 15-sentence letters beside bart-large-mnli, in one run.

    python benchmarks/check_speed.py CASES --peer-python PYTHON_WITH_TRANSFORMERS

CASES is a folder of JSON cases with `resume`, `job`, `sources` and `letters`. Both models are
warm. Earned's time covers everything, indexing the documents included. BART's covers only its
forward passes, one a sentence, on the three nearest facts under their role headings.
"""

import argparse
import json
import subprocess
import time
from pathlib import Path
from statistics import median

import earned
from earned.domain.fact import applicant_facts
from earned.inference.embeddings import Embedder

SENTENCES = 15
PEER = Path(__file__).with_name("bart_peer.py")


def peer_pairs(sentences: list[str], resume, embedder: Embedder) -> list[tuple[str, str]]:
    facts = [fact for fact in applicant_facts(resume) if not fact.is_heading]
    similarity = embedder.embed(sentences) @ embedder.embed([fact.quote for fact in facts]).T
    return [
        (" ".join(f"{facts[i].place}: {facts[i].quote}." for i in row.argsort()[-3:]), sentence)
        for sentence, row in zip(sentences, similarity, strict=True)
    ]


def timed(sentences: list[str], **documents) -> float:
    began = time.perf_counter()
    earned.check(" ".join(sentences), **documents)
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--peer-python", required=True)
    parser.add_argument("--letters", type=int, default=8)
    args = parser.parse_args()
    embedder, rows = Embedder(), []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([args.peer_python, PEER], **pipes) as peer:
        for path in sorted(args.cases.glob("*.json"))[: args.letters + 1]:
            case = json.loads(path.read_text("utf-8"))
            resume = earned.parse_resume(case["resume"])
            documents = {
                "resume": resume,
                "job": earned.parse_job(case["job"]),
                "sources": case["sources"],
            }
            *sentences, spare = [s["text"] for each in case["letters"] for s in each["sentences"]][
                : SENTENCES + 1
            ]
            print(json.dumps(peer_pairs(sentences, resume, embedder)), file=peer.stdin, flush=True)
            theirs = float(peer.stdout.readline())
            ours = timed(sentences, **documents)
            rows.append((ours, timed([*sentences[:7], spare, *sentences[8:]], **documents), theirs))
    ours, recheck, theirs = map(median, zip(*rows[1:], strict=True))  # The first warms both up.
    print(f"earned {ours:.2f} s, BART {theirs:.2f} s: {theirs / ours:.1f} times as fast")
    print(f"recheck after replacing one sentence: {recheck:.2f} s")


if __name__ == "__main__":
    main()
