"""The published model that the entailment adapter tunes."""

from functools import partial

from earned.inference.files import ModelFile

_file = partial(
    ModelFile,
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
)
WEIGHTS = _file(
    "model.safetensors", "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707"
)
TOKENIZER = _file(
    "tokenizer.json", "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202"
)
LAYERS = 12
FIRST_TUNED_LAYER = 3
HEADS = 12
WIDTH = 768
HEAD_WIDTH = WIDTH // HEADS
NORM_EPSILON = 1e-7
MAX_TOKENS = 512
POSITION_BUCKETS = 256
LINEAR_LAYERS = (
    "attention.self.query_proj",
    "attention.self.key_proj",
    "attention.self.value_proj",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)
