"""Times bart-large-mnli on the pairs read from stdin. Needs only torch and transformers."""

import json
import sys
import time

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

NAME = "facebook/bart-large-mnli"


@torch.inference_mode()
def main() -> None:
    tokenizer = AutoTokenizer.from_pretrained(NAME)
    model = AutoModelForSequenceClassification.from_pretrained(NAME).eval()
    for line in sys.stdin:
        began = time.perf_counter()
        for premise, sentence in json.loads(line):
            model(**tokenizer(premise, sentence, return_tensors="pt", truncation=True))
        print(time.perf_counter() - began, flush=True)


if __name__ == "__main__":
    main()
