"""The API as a script would use it, in process."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import pytest
from starlette.testclient import TestClient

from earned.web.app import create_app
from earned.workflow.serving import SharedModels
from tests.tailor.samples import JOB_TEXT, RESUME_TEXT


class Api:
    def __init__(self, http: TestClient) -> None:
        self.http = http

    def __call__(self, method: str, path: str, **body):
        """The JSON of a request that must succeed."""
        reply = self.http.request(method, f"/api/v1{path}", json=body or None)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def refused(self, status: int, method: str, path: str, **body) -> str:
        reply = self.http.request(method, f"/api/v1{path}", json=body or None)
        return detail_of(reply, status)

    def file(self, path: str) -> bytes:
        reply = self.http.get(f"/api/v1{path}")
        assert reply.is_success, reply.text
        return reply.content

    def upload(self, name: str, data: bytes, path: str = "/resumes/upload"):
        return self.http.post(f"/api/v1{path}", files={"file": (name, data)})

    def events(self, path: str) -> list[dict]:
        lines = self.file(f"{path}/events").decode().splitlines()
        return [json.loads(line[5:]) for line in lines if line.startswith("data:")]

    def settled(self, path: str) -> dict:
        """The application, once nothing is running."""
        self.events(path)
        return self("GET", path)

    def start(self, resume: str = RESUME_TEXT, posting: str = JOB_TEXT, **more) -> str:
        """The new application's path."""
        resume_id = self("POST", "/resumes", text=resume)["id"]
        started = self("POST", "/applications", resume_id=resume_id, posting=posting, **more)
        return f"/applications/{started['id']}"

    def written(self, *texts: str, **more) -> tuple[str, dict]:
        path = self.start(*texts, **more)
        application = self.settled(path)
        assert application["stage"] == "ready", application["progress"]
        return path, application


def detail_of(reply, status: int) -> str:
    assert reply.status_code == status, reply.text
    assert reply.headers["content-type"] == "application/problem+json"
    assert reply.json()["status"] == status
    return reply.json()["detail"]


def rules_alone(empty_folder) -> SharedModels:
    models = SharedModels()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EARNED_MODEL_DIR", str(empty_folder))
        models.warm()
    return models


@contextmanager
def served(models: SharedModels, **options) -> Iterator[Api]:
    """One life of one server."""
    with TestClient(create_app(models), base_url="http://localhost", **options) as http:
        yield Api(http)
