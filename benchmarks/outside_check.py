"""Balanced accuracy on WiCE, before and after tuning.

    PYTHONPATH=. python benchmarks/outside_check.py FILE

Needs the `train` extra. Both models read the sentences that the product's search picks from the
oracle evidence; no rules run. "Partially supported" counts as not supported.
"""

import argparse
import json
from collections import defaultdict
from datetime import date
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file

from earned.domain.fact import Fact, Origin
from earned.domain.resume import Resume
from earned.inference import base_model
from earned.inference.encoding import Encoder, vocabulary
from earned.inference.models import LocalModels
from earned.verify.evidence import Evidence
from earned.verify.opinion import BLOCKING_DOUBT, doubt
from earned.verify.premise import hypothesis, premise
from earned.verify.reader import Reader
from training.model import Judge


def published_model() -> Judge:
    """An untrained adapter changes nothing, so only the classifier has to be put back."""
    model, base = Judge(torch.float32), load_file(base_model.WEIGHTS.fetch())
    model.sentence.load_state_dict(
        {part: base[f"classifier.{part}"] for part in ("weight", "bias")}
    )
    return model


def report(name: str, doubts: list[float], threshold: float, supported: list[bool]) -> None:
    true, false = np.array(doubts)[supported], np.array(doubts)[np.logical_not(supported)]
    passed, caught = np.mean(true < threshold), np.mean(false >= threshold)
    print(
        f"{name}: balanced accuracy {(passed + caught) / 2:.1%} (supported passed {passed:.1%}, "
        f"others blocked {caught:.1%}), ROC area {np.mean(true[:, None] < false):.3f}"
    )


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="WiCE's oracle-chunk claim file")
    claims: dict[tuple[str, str], list[str]] = defaultdict(list)
    for line in parser.parse_args().file.read_text("utf-8").splitlines():
        row = json.loads(line)
        claims[row["claim"], row["label"]] += row["evidence"]
    models, encoder, published = LocalModels(), Encoder(vocabulary()), published_model()
    before, after = [], []
    for (claim, _), quotes in claims.items():
        facts = [
            Fact(id=str(number), quote=quote[:500], origin=Origin.RESUME, place="Page")
            for number, quote in enumerate(dict.fromkeys(filter(str.strip, quotes)))
        ]
        evidence = Evidence(Resume(), None, facts, date.today())
        statement = Reader(evidence, models.embedder).sentence(claim)
        shown, said = premise(statement), hypothesis(statement)
        judged = models.entailment.judge([p.hinted for p in shown], [p.hinted for p in said])
        after.append(doubt(judged, shown + said) if judged else 1.0)
        page = " ".join(fact.quote for fact in facts if fact in statement.found)
        encoded = encoder.encode(
            *([(word, 0, 0) for word in side.split()] for side in (page, claim))
        )
        logits, _ = published(*(torch.tensor([field]) for field in encoded[:3]))
        before.append(1 - float(logits.softmax(-1)[0, 0]))
    supported = [label == "supported" for _, label in claims]
    print(f"{len(claims)} claims, {sum(supported)} supported")
    report("before tuning", before, 0.5, supported)
    report("after tuning", after, BLOCKING_DOUBT, supported)


if __name__ == "__main__":
    main()
