"""The REST API. Each endpoint is one call to a use case."""

from fastapi import APIRouter

from earned.net.problem import MEDIA_TYPE, Problem
from earned.web.api import applications, documents, letters, preferences, resumes, tailoring

PROBLEM = {
    "description": "What went wrong and what to do about it.",
    "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}},
}

router = APIRouter(prefix="/api/v1", responses={"default": PROBLEM})
for part in (resumes, applications, letters, tailoring, documents, preferences):
    router.include_router(part.router)
