import asyncio
import time

import pytest

from earned.ingest.resume import parse_resume
from earned.net.fetcher import Fetcher
from earned.research.github import github_proofs
from earned.research.hugging_face import hugging_face_proofs
from tests.net.stand_in import Answer
from tests.research.samples import LINKED_RESUME, repository

RESUME = parse_resume(LINKED_RESUME)
REPOS, MODELS = "api.github.com/users/noor-example/repos", "huggingface.co/api/models"
NEXT = {"Link": '<https://api.github.com/user/1/repos?page=2>; rel="next", <https://x>; rel="last"'}
RECEIPTS = repository(
    "receipts", "Python", topics=["django", "cats", "postgresql"], stargazers_count=12
)


def run(proofer, resume=RESUME):
    return asyncio.run(proofer(Fetcher(), resume))


def test_repositories_are_matched_to_the_resume_over_every_page(web, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "token")
    others = [
        repository("forked", "Python", fork=True, stargazers_count=900),
        repository("empty", "Python", size=0),
        repository("unclaimed", "Rust", topics=["pythonic"]),
        repository("notes", None, topics=None),
    ]
    web.pages[REPOS] = Answer([*others, RECEIPTS], headers=NEXT)
    web.pages["api.github.com/user/1/repos"] = [
        repository("queue", "Go", topics=["golang", "react"])
    ]
    assert [each.text for each in run(github_proofs).candidates] == [
        "I published receipts on GitHub, a repository that is written in Python and is tagged "
        "Django, Postgres and has 12 stars.",
        "I published queue on GitHub, a repository that is written in Go and is tagged React.",
    ]
    assert [seen.headers["authorization"] for seen in web.seen] == ["Bearer token"] * 2


def test_a_rate_limit_stops_the_paging_and_keeps_what_was_read(web):
    spent = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + 590)}
    web.pages[REPOS] = Answer([RECEIPTS], headers=NEXT)
    web.pages["api.github.com/user/1/repos"] = Answer({}, 403, spent)
    found = run(github_proofs)
    assert (len(found.sources), len(web.seen)) == (1, 2)
    assert found.notices == (
        "GitHub: the list is incomplete, as its rate limit is used up; try again in 10 minutes, "
        "or set GITHUB_TOKEN.",
    )


@pytest.mark.parametrize(
    ("proofer", "reply", "cause"),
    [
        (github_proofs, [], "disproves nothing"),
        (github_proofs, Answer({}, 404), "does not exist"),
        (github_proofs, Answer({}, 429, {"retry-after": "120"}), "in 2 minutes"),
        (github_proofs, [RECEIPTS | {"owner": {"type": "Organization"}}], "organisation"),
        (github_proofs, [{"name": 7}], "expected form"),
        (hugging_face_proofs, [], "no public models"),
        (hugging_face_proofs, Answer({}, 401), "error 401"),
        (hugging_face_proofs, Answer({}, 429, {"RateLimit": '"api";r=0;t=55'}), "in 1 minute,"),
    ],
)
def test_a_failure_is_no_data_with_its_cause(web, proofer, reply, cause):
    web.pages[REPOS] = web.pages[MODELS] = reply
    found = run(proofer)
    [notice] = found.notices
    assert (found.sources, "no data" in notice, cause in notice) == ((), True, True)


def test_a_link_to_a_repository_is_not_an_account(web):
    resume = parse_resume(
        LINKED_RESUME.replace("github.com/noor-example", "github.com/big/project")
    )
    assert ("no profile link" in run(github_proofs, resume).notices[0], web.seen) == (True, [])


def test_models_name_their_weights_and_each_span_of_downloads(web):
    def model(name, file, **fields):
        return {"id": f"noor-example/{name}", "siblings": [{"rfilename": file}], **fields}

    first = model("sorter", "model.safetensors", downloads=40, downloadsAllTime=9100)
    web.pages[MODELS] = Answer([first], headers={"Link": '<https://huggingface.co/2>; rel="next"'})
    web.pages["huggingface.co/2"] = [
        model("card", "training_args.bin"),
        model("secret", "model.gguf", private=True),
        {"id": "another/model"},
    ]
    assert [each.text for each in run(hugging_face_proofs).candidates] == [
        "I published the model sorter on Hugging Face, with its weights. "
        "My sorter on Hugging Face had 40 downloads in the last 30 days. "
        "My sorter on Hugging Face had 9,100 downloads in all time.",
        "I have a public repository, card, on Hugging Face, which holds no weights.",
    ]
    assert ("expand", "downloadsAllTime") in web.seen[0].query
