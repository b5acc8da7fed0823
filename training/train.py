"""Tune the entailment adapter: `python -m training.train`. Rerun it to resume from a checkpoint."""

import argparse
import pickle
import random
import time
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn import functional

from earned.inference.base_model import LINEAR_LAYERS
from earned.inference.embeddings import Embedder
from earned.inference.encoding import Encoder
from earned.inference.weights import ADAPTER
from training.batches import CLASSES, IGNORED, Group, Row, batches, groups, padded
from training.examples import applicants, examples
from training.model import ADAPTER_SCALE, HINT_SCALE, Judge

SEED = 7
LEARNING_RATE = 5e-4
WARM_UP = 0.04
BATCHES_A_STEP = 3
STEPS_A_CHECKPOINT = 50
LABEL_SMOOTHING = 0.02
FABRICATED = CLASSES.index("fabricated")


def load_groups(work: Path) -> list[Group]:
    """Kept beside the checkpoint, so that a resumed run sees the data it began with."""
    cache = work / "groups.pickle"
    if not cache.exists():
        embedder, encoder = Embedder(), Encoder()
        people = applicants(held_out=False)
        data = [group for one in people for group in groups(examples(one, embedder), encoder)]
        cache.write_bytes(pickle.dumps(data))
    return pickle.loads(cache.read_bytes())


def masked_mean(logits: Tensor, targets: Tensor, positive_weight: float) -> Tensor:
    known = targets != IGNORED
    losses = functional.binary_cross_entropy_with_logits(
        logits, targets.clamp(0).float(), reduction="none", pos_weight=torch.tensor(positive_weight)
    )
    return (losses * known).sum(1) / known.sum(1).clamp(1)


def losses(model: Judge, batch: list[Group]) -> tuple[Tensor, list[float]]:
    """The batch's summed loss, and how wrong each group's worst verdict was."""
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
    return total, [float(part.max()) for part in errors.split([len(group) for group in batch])]


def choose(errors: list[float], share: float, rng: random.Random) -> list[int]:
    """A share of the groups, drawn with a preference for those last got wrong."""
    draws = [rng.random() ** (1 / (0.04 + min(error, 0.5))) for error in errors]
    return sorted(range(len(errors)), key=lambda index: -draws[index])[: int(share * len(errors))]


def save_adapter(model: Judge, path: Path) -> None:
    tensors = {"parts": HINT_SCALE * model.parts, "echoes": HINT_SCALE * model.echoes}
    tensors |= {k: v for k, v in model.state_dict().items() if k.startswith(("sentence", "token"))}
    for number, layer in enumerate(model.layers):
        for name, linear in zip(LINEAR_LAYERS, layer.linears, strict=True):
            if linear.tuned:
                tensors[f"{number}.{name}.down"] = linear.down
                tensors[f"{number}.{name}.up"] = ADAPTER_SCALE * linear.up
    save_file({name: tensor.detach().half() for name, tensor in tensors.items()}, path)


def train(data: list[Group], shares: list[float], work: Path, dtype: torch.dtype) -> Judge:
    torch.manual_seed(SEED)
    model = Judge(dtype)
    optimizer = torch.optim.AdamW(model.parameters(), LEARNING_RATE, (0.9, 0.98), fused=True)
    state = {"pass": 0, "plan": None, "next": 0, "errors": [1.0] * len(data), "seen": 0}
    checkpoint = work / "checkpoint.pt"
    if checkpoint.exists():
        weights, moments, state = torch.load(checkpoint)
        model.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    began, recent = time.monotonic(), []
    while state["pass"] < len(shares):
        rng = random.Random(SEED + state["pass"])
        state["plan"] = state["plan"] or batches(
            data, choose(state["errors"], shares[state["pass"]], rng), rng
        )
        for first in range(state["next"], len(state["plan"]), BATCHES_A_STEP):
            step = state["plan"][first : first + BATCHES_A_STEP]
            for batch in step:
                loss, errors = losses(model, [data[index] for index in batch])
                loss.backward()
                for index, error in zip(batch, errors, strict=True):
                    state["errors"][index] = error
                state["seen"] += len(batch)
                recent += errors
            done = state["seen"] / (sum(shares) * len(data))
            optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(done / WARM_UP, 1.02 - done)
            torch.nn.utils.clip_grad_norm_(model.parameters(), 25.0)
            optimizer.step()
            optimizer.zero_grad()
            state["next"] = first + BATCHES_A_STEP
            if state["next"] % (STEPS_A_CHECKPOINT * BATCHES_A_STEP) == 0:
                torch.save((model.state_dict(), optimizer.state_dict(), state), work / "partial.pt")
                (work / "partial.pt").replace(checkpoint)
                wrong = sum(error > 0.5 for error in recent) / len(recent)
                minutes = (time.monotonic() - began) / 60
                print(
                    f"{done:4.0%} done, {wrong:.1%} of lines wrong, {minutes:.1f} min", flush=True
                )
                recent = []
        state |= {"pass": state["pass"] + 1, "plan": None, "next": 0}
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=Path(__file__).with_name("work"))
    parser.add_argument("--out", type=Path, default=ADAPTER)
    parser.add_argument(
        "--passes",
        type=float,
        nargs="+",
        default=[1.0, 0.5],
        help="share of the lines in each pass",
    )
    parser.add_argument("--float32", action="store_true", help="for a CPU without bfloat16")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    data = load_groups(args.work)
    print(f"{len(data)} lines, {sum(map(len, data))} examples", flush=True)
    dtype = torch.float32 if args.float32 else torch.bfloat16
    save_adapter(train(data, args.passes, args.work, dtype), args.out)


if __name__ == "__main__":
    main()
