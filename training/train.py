"""Tune the entailment adapter: `python -m training.train`. Rerun it to resume from a checkpoint."""

import argparse
import os
import pickle
import random
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn import functional
from torch.optim import Optimizer

from earned.inference.base_model import LINEAR_LAYERS
from earned.inference.embeddings import Embedder
from earned.inference.encoding import Encoder
from earned.inference.weights import ADAPTER
from training.batches import CLASSES, IGNORED, Group, Key, Row, batches, groups, padded
from training.examples import applicants, examples
from training.model import ADAPTER_SCALE, HINT_SCALE, Judge

SEED = 7
LEARNING_RATE = 6e-4
WARM_UP_STEPS = 25
BATCHES_A_STEP = 4
STEPS_A_CHECKPOINT = 50
LABEL_SMOOTHING = 0.02
FABRICATED = CLASSES.index("fabricated")


class Pass(NamedTuple):
    shares: dict[str, float]
    """The share of each collection's lines to train on, the worst judged first."""
    rates: tuple[float, float]
    """The learning rate at its start and end, as shares of the peak."""


PASSES = (
    Pass({"pairs": 1.0}, (1.0, 0.7)),
    Pass({"pairs": 0.2, "unprompted": 0.6, "overeager": 1.0}, (0.7, 0.35)),
    Pass({"pairs": 0.25, "unprompted": 0.25, "overeager": 0.4}, (0.35, 0.01)),
)


@cache
def load_groups(collection: str, work: Path) -> list[Group]:
    """Kept beside the checkpoint, so that a resumed run sees the data it began with."""
    saved = work / f"{collection}.pickle"
    if not saved.exists():
        embedder, encoder = Embedder(), Encoder()
        people = applicants(collection, held_out=False)
        data = [group for one in people for group in groups(examples(one, embedder), encoder)]
        saved.write_bytes(pickle.dumps(data))
    return pickle.loads(saved.read_bytes())


def masked_mean(logits: Tensor, targets: Tensor, positive_weight: float) -> Tensor:
    known = targets != IGNORED
    losses = functional.binary_cross_entropy_with_logits(
        logits, targets.clamp(0).float(), reduction="none", pos_weight=torch.tensor(positive_weight)
    )
    return (losses * known).sum(1) / known.sum(1).clamp(1)


def gradients(model: Judge, batch: list[Group]) -> tuple[tuple[Tensor, ...], list[float]]:
    """The gradients of the batch's loss, and how wrong each group's worst verdict was."""
    rows: list[Row] = [row for group in batch for row in group]
    inputs = (padded([row.encoded[field] for row in rows]) for field in range(3))
    sentence, token = model(*inputs)
    labels = torch.tensor([row.label for row in rows])
    total = (
        functional.cross_entropy(
            sentence, labels, reduction="none", label_smoothing=LABEL_SMOOTHING
        )
        + masked_mean(token[..., 0], padded([row.false for row in rows], IGNORED), 2.0)
        + 0.3 * masked_mean(token[..., 1], padded([row.cited for row in rows], IGNORED), 1.0)
    ).sum()
    errors = (sentence.detach().softmax(-1)[:, FABRICATED] - (labels == FABRICATED).float()).abs()
    worst = [float(part.max()) for part in errors.split([len(group) for group in batch])]
    return torch.autograd.grad(total, list(model.parameters())), worst


def plan(step: Pass, errors: dict[Key, float], work: Path, rng: random.Random) -> list[list[Key]]:
    """A pass's batches. Lines are drawn with a preference for those last got wrong."""
    chosen: dict[Key, Group] = {}
    for collection, share in step.shares.items():
        data = {(collection, n): group for n, group in enumerate(load_groups(collection, work))}
        # A line not yet seen is likelier to teach something if it has a false form.
        needs = {key: errors.get(key, 1.0 if len(data[key]) > 1 else 0.05) for key in data}
        draws = {key: rng.random() ** (1 / (0.03 + min(needs[key], 0.4))) for key in data}
        for key in sorted(data, key=draws.get, reverse=True)[: int(share * len(data))]:
            chosen[key] = data[key]
    return batches(chosen, rng)


def save_adapter(model: Judge, path: Path) -> None:
    tensors = {"parts": HINT_SCALE * model.parts, "echoes": HINT_SCALE * model.echoes}
    tensors |= {k: v for k, v in model.state_dict().items() if k.startswith(("sentence", "token"))}
    for number, layer in enumerate(model.layers):
        for name, linear in zip(LINEAR_LAYERS, layer.linears, strict=True):
            if linear.tuned:
                tensors[f"{number}.{name}.down"] = linear.down
                tensors[f"{number}.{name}.up"] = ADAPTER_SCALE * linear.up
    save_file({name: tensor.detach().half() for name, tensor in tensors.items()}, path)


def update(
    model: Judge, optimizer: Optimizer, results: list[tuple[Tensor, ...]], rate: float
) -> None:
    for parameter, *parts in zip(model.parameters(), *results, strict=True):
        parameter.grad = sum(parts)
    torch.nn.utils.clip_grad_norm_(model.parameters(), 25.0)
    optimizer.param_groups[0]["lr"] = rate
    optimizer.step()


def train(work: Path, dtype: torch.dtype, pool: ThreadPoolExecutor) -> Judge:
    torch.manual_seed(SEED)
    model = Judge(dtype)
    optimizer = torch.optim.AdamW(model.parameters(), LEARNING_RATE, (0.9, 0.98), fused=True)
    state = {"pass": 0, "plan": None, "next": 0, "steps": 0, "errors": {}}
    checkpoint = work / "checkpoint.pt"
    if checkpoint.exists():
        weights, moments, state = torch.load(checkpoint)
        model.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    recent: list[float] = []
    for number in range(state["pass"], len(PASSES)):
        rng = random.Random(SEED + number)
        state["plan"] = state["plan"] or plan(PASSES[number], state["errors"], work, rng)
        for first in range(state["next"], len(state["plan"]), BATCHES_A_STEP):
            step = state["plan"][first : first + BATCHES_A_STEP]
            data = [[load_groups(name, work)[n] for name, n in batch] for batch in step]
            results, errors = zip(*pool.map(partial(gradients, model), data), strict=True)
            state["errors"].update(zip(chain(*step), chain(*errors), strict=True))
            state |= {"next": first + BATCHES_A_STEP, "steps": state["steps"] + 1}
            done, (start, end) = first / len(state["plan"]), PASSES[number].rates
            share = min(state["steps"] / WARM_UP_STEPS, start + done * (end - start))
            update(model, optimizer, results, LEARNING_RATE * share)
            recent += chain(*errors)
            if state["steps"] % STEPS_A_CHECKPOINT == 0:
                torch.save((model.state_dict(), optimizer.state_dict(), state), work / "partial.pt")
                (work / "partial.pt").replace(checkpoint)
                wrong = sum(error > 0.5 for error in recent) / len(recent)
                stage = f"{time.strftime('%X')} pass {number + 1}, {done:.0%}"
                print(f"{stage}: {wrong:.1%} of lines wrong", flush=True)
                recent = []
        state |= {"pass": number + 1, "plan": None, "next": 0}
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=Path(__file__).with_name("work"))
    parser.add_argument("--out", type=Path, default=ADAPTER)
    parser.add_argument("--float32", action="store_true", help="for a CPU without bfloat16")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    # A thread for each batch, summed in order, gives the same result on any number of cores.
    with ThreadPoolExecutor(
        os.cpu_count(), initializer=torch.set_num_threads, initargs=(1,)
    ) as pool:
        model = train(args.work, torch.float32 if args.float32 else torch.bfloat16, pool)
    save_adapter(model, args.out)


if __name__ == "__main__":
    main()
