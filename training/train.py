"""Tune the entailment adapter: `python -m training.train`. Rerun it to resume from a checkpoint."""

import argparse
import os
import pickle
import random
import time
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional
from torch.optim import Optimizer

from earned.inference.base_model import LINEAR_LAYERS
from earned.inference.embeddings import Embedder
from earned.inference.encoding import Encoder, vocabulary
from earned.inference.weights import ADAPTER
from training.corpus import read_applicant
from training.examples import COLLECTIONS, examples, files
from training.model import ADAPTER_SCALE, HINT_SCALE, Judge
from training.rows import CLASSES, IGNORED, Group, Row, groups, padded

SEED = 7
LEARNING_RATE = 6e-4
WARM_UP_STEPS = 25
LINES_A_STEP = 16
STEPS_A_CHECKPOINT = 50
LABEL_SMOOTHING = 0.01
FABRICATED = CLASSES.index("fabricated")
ALWAYS_LEARNED_ERROR = 0.2
LEAST_CHANCE = 0.12

Key = tuple[str, str, int]
"""A collection, a file in it, and a line's index in that."""
Gradients = list[Tensor]


class Pass(NamedTuple):
    share: float
    """Of the lines already seen, how many to train on again, the worst judged first."""
    rates: tuple[float, float]
    """The learning rate at its start and end, as shares of the peak."""


PASSES = (Pass(0.0, (1.0, 0.6)), Pass(0.35, (0.6, 0.3)), Pass(0.25, (0.3, 0.0)))
FURTHER_PASSES = (Pass(0.08, (0.7, 0.35)), Pass(0.04, (0.35, 0.0)))
"""For going on from an adapter."""


def load_groups(path: Path, work: Path) -> list[Group]:
    """Kept beside the checkpoint, so that a resumed run sees the data it began with."""
    saved = work / f"{path.parent.name}.{path.stem}.pickle"
    if not saved.exists():
        embedder, encoder = readers()
        data = list(groups(examples(read_applicant(path), embedder), encoder))
        saved.write_bytes(pickle.dumps(data))
    return pickle.loads(saved.read_bytes())


@cache
def readers() -> tuple[Embedder, Encoder]:
    return Embedder(), Encoder(vocabulary())


def load_lines(work: Path) -> dict[Key, Group]:
    return {
        (collection, path.stem, index): group
        for collection in COLLECTIONS
        for path in files(collection, held_out=False)
        for index, group in enumerate(load_groups(path, work))
    }


def masked_mean(logits: Tensor, targets: tuple[int, ...], positive_weight: float) -> Tensor:
    wanted = padded(targets, IGNORED)
    known = wanted != IGNORED
    losses = functional.binary_cross_entropy_with_logits(
        logits, wanted.clamp(0).float(), reduction="none", pos_weight=torch.tensor(positive_weight)
    )
    return (losses * known).sum() / known.sum().clamp(1)


def judged(model: Judge, row: Row) -> tuple[Tensor, float]:
    """A row's loss, and how far the verifier's doubt would be from its label."""
    sentence, token = model(*(padded(field) for field in row.encoded[:3]))
    label = torch.tensor([row.label])
    loss = (
        functional.cross_entropy(sentence, label, label_smoothing=LABEL_SMOOTHING)
        + masked_mean(token[..., 0], row.false, 2.0)
        + 0.3 * masked_mean(token[..., 1], row.cited, 1.0)
    )
    worst_word = token.detach()[..., 0][padded(row.false, IGNORED) != IGNORED].max().sigmoid()
    doubt = float(sentence.detach().softmax(-1)[0, FABRICATED] + worst_word) / 2
    return loss, abs(doubt - (row.label == FABRICATED))


def gradients(model: Judge, group: Group, seed: str) -> tuple[list[Gradients], list[float]]:
    """An easy row is seldom worth a backward pass; when it gets one, it counts for the others."""
    rng, results, errors = random.Random(seed), [], []
    for row in group:
        loss, error = judged(model, row)
        errors.append(error)
        chance = min(1.0, LEAST_CHANCE + error / ALWAYS_LEARNED_ERROR)
        if rng.random() < chance:
            results.append(list(torch.autograd.grad(loss / chance, list(model.parameters()))))
    return results, errors


def plan(
    share: float, lines: Collection[Key], errors: dict[Key, list[float]], rng: random.Random
) -> list[Key]:
    """Every line not yet seen, and some of the rest, with a preference for those got wrong."""
    seen = [key for key in lines if key in errors]
    seen.sort(key=lambda key: -(rng.random() ** (1 / (0.03 + min(max(errors[key]), 0.3)))))
    chosen = [key for key in lines if key not in errors] + seen[: int(share * len(seen))]
    return rng.sample(chosen, len(chosen))


def adapter_parts(model: Judge) -> dict[str, tuple[Tensor, float]]:
    """Each tensor of the adapter file, as the parameter behind it and the scale it is saved at."""
    parts = {"parts": (model.parts, HINT_SCALE), "echoes": (model.echoes, HINT_SCALE)}
    for name, parameter in model.named_parameters():
        if name.startswith(("sentence", "token")):
            parts[name] = parameter, 1.0
    for number, layer in enumerate(model.layers):
        for name, linear in zip(LINEAR_LAYERS, layer.linears, strict=True):
            if linear.tuned:
                parts[f"{number}.{name}.down"] = linear.down, 1.0
                parts[f"{number}.{name}.up"] = linear.up, ADAPTER_SCALE
    return parts


def save_adapter(model: Judge, path: Path) -> None:
    parts = adapter_parts(model).items()
    save_file({name: (scale * part).detach().half() for name, (part, scale) in parts}, path)


def load_adapter(model: Judge, path: Path) -> None:
    saved = load_file(path)
    for name, (part, scale) in adapter_parts(model).items():
        part.data = saved[name].float() / scale


def update(model: Judge, optimizer: Optimizer, results: list[Gradients], rate: float) -> None:
    for number, parameter in enumerate(model.parameters()):
        parameter.grad = sum((each[number] for each in results), torch.zeros_like(parameter))
    torch.nn.utils.clip_grad_norm_(model.parameters(), 40.0)
    optimizer.param_groups[0]["lr"] = rate
    optimizer.step()


def train(model: Judge, work: Path, known: Collection[str], pool: ThreadPoolExecutor) -> None:
    lines, passes = load_lines(work), FURTHER_PASSES if known else PASSES
    optimizer = torch.optim.AdamW(model.parameters(), LEARNING_RATE, (0.9, 0.98), fused=True)
    state = {"pass": 0, "plan": None, "next": 0, "steps": 0}
    state["errors"] = {key: [0.0] for key in lines if key[0] in known}
    checkpoint = work / "checkpoint.pt"
    if checkpoint.exists():
        weights, moments, state = torch.load(checkpoint)
        model.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    recent: list[float] = []
    for number in range(state["pass"], len(passes)):
        share, (start, end) = passes[number]
        rng = random.Random(SEED + number)
        state["plan"] = state["plan"] or plan(share, lines, state["errors"], rng)
        for first in range(state["next"], len(state["plan"]), LINES_A_STEP):
            keys = state["plan"][first : first + LINES_A_STEP]
            data, seeds = [lines[key] for key in keys], [f"{number}{key}" for key in keys]
            results, errors = zip(*pool.map(partial(gradients, model), data, seeds), strict=True)
            state["errors"].update(zip(keys, errors, strict=True))
            state |= {"next": first + LINES_A_STEP, "steps": state["steps"] + 1}
            done = first / len(state["plan"])
            rate = LEARNING_RATE * min(state["steps"] / WARM_UP_STEPS, start + done * (end - start))
            update(model, optimizer, list(chain(*results)), rate)
            recent += chain(*errors)
            if state["steps"] % STEPS_A_CHECKPOINT == 0:
                torch.save((model.state_dict(), optimizer.state_dict(), state), work / "partial.pt")
                (work / "partial.pt").replace(checkpoint)
                wrong = sum(error > 0.5 for error in recent) / len(recent)
                stage = f"{time.strftime('%X')} pass {number + 1}, {done:.0%}"
                print(f"{stage}: {wrong:.1%} of {len(recent)} sentences wrong", flush=True)
                recent = []
        state |= {"pass": number + 1, "plan": None, "next": 0}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=Path(__file__).with_name("work"))
    parser.add_argument("--out", type=Path, default=ADAPTER)
    parser.add_argument("--start", type=Path, help="an adapter to go on from")
    parser.add_argument(
        "--known", nargs="+", default=(), choices=COLLECTIONS, help="what --start was trained on"
    )
    parser.add_argument("--eight-bit", action="store_true", help="for a CPU without bfloat16")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(SEED)
    model = Judge(torch.float32 if args.eight_bit else torch.bfloat16)
    if args.eight_bit:
        model.use_eight_bits()
    if args.start:
        load_adapter(model, args.start)
    # A thread for each line, summed in order, gives the same result on any number of cores.
    with ThreadPoolExecutor(
        os.cpu_count(), initializer=torch.set_num_threads, initargs=(1,)
    ) as pool:
        train(model, args.work, args.known, pool)
    save_adapter(model, args.out)


if __name__ == "__main__":
    main()
