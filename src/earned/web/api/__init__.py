"""The REST API. Each endpoint is one call to a use case."""

from fastapi import APIRouter

from earned.web.api import applications, documents, letters, preferences, resumes, tailoring

router = APIRouter(prefix="/api/v1")
for part in (resumes, applications, letters, tailoring, documents, preferences):
    router.include_router(part.router)
