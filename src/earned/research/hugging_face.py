"""The Hugging Face proofer: published models, their weights and their downloads."""

import re
from collections.abc import AsyncIterator
from datetime import datetime
from urllib.parse import urlencode

from pydantic import BaseModel, Field

from earned.domain.resume import Resume
from earned.domain.source import Candidate, Findings
from earned.domain.wording import counted
from earned.net.fetcher import Fetcher
from earned.net.messages import Reply
from earned.net.service import Service, pages
from earned.research.proofs import account_on, findings, proof

HUB = Service("Hugging Face", "https://huggingface.co", "HF_TOKEN")
EXPAND = ("downloads", "downloadsAllTime", "siblings", "private", "createdAt")
WEIGHTS = re.compile(
    r"\.(?:safetensors|gguf|onnx|pth?|ckpt|keras|tflite)$"
    r"|(?:^|/)(?:(?:pytorch|adapter|diffusion_pytorch)_model[^/]*\.bin|tf_model\.h5"
    r"|flax_model\.msgpack)$"
)
NOTHING = "the account on the resume has no public models"


class File(BaseModel):
    rfilename: str


class HubModel(BaseModel):
    id: str
    private: bool = False
    siblings: list[File] | None = None
    recent: int | None = Field(None, alias="downloads")
    all_time: int | None = Field(None, alias="downloadsAllTime")
    created: datetime | None = Field(None, alias="createdAt")


async def hugging_face_proofs(fetcher: Fetcher, resume: Resume) -> Findings:
    return await findings(HUB.name, _listed(fetcher, resume), _prove, NOTHING)


async def _listed(fetcher: Fetcher, resume: Resume) -> AsyncIterator[list[HubModel]]:
    author = account_on(resume, "huggingface.co")
    query = urlencode({"author": author, "sort": "downloads", "limit": 100, "expand": EXPAND}, True)
    async for page in pages(fetcher, HUB.request(f"/api/models?{query}"), _read):
        yield [model for model in page if model.id.lower().startswith(f"{author.lower()}/")]


def _read(reply: Reply) -> list[HubModel]:
    if reply.status == 401 and HUB.key:
        raise HUB.bad_key()
    if reply.status == 429:
        from huggingface_hub.utils import parse_ratelimit_headers  # type: ignore[attr-defined]

        limit = parse_ratelimit_headers(reply.headers)
        raise HUB.limit_reached(limit.reset_in_seconds if limit else None)
    return reply.json(list[HubModel])


def _prove(models: list[HubModel]) -> list[Candidate]:
    """With a token, the Hub also lists its owner's private models, which prove nothing public."""
    return [_proof(model) for model in models if not model.private]


def _proof(model: HubModel) -> Candidate:
    name = model.id.partition("/")[2]
    record = [f"I have a public repository, {name}, on Hugging Face, which holds no weights."]
    if any(WEIGHTS.search(file.rfilename) for file in model.siblings or ()):
        record = [f"I published the model {name} on Hugging Face, with its weights."]
    # A sentence each, so that one figure cannot be quoted for the other's span of time.
    for number, span in ((model.recent, "in the last 30 days"), (model.all_time, "in all time")):
        if number is not None:
            record.append(f"My {name} on Hugging Face had {counted(number, 'download')} {span}.")
    created = model.created.date() if model.created else None
    return proof(
        f"Hugging Face: {name}", f"{HUB.default_url}/{model.id}", " ".join(record), created
    )
