import pytest

from tests.mcp.client import FACT, MODES, PAPERS, TRUE, Person, confirming, in_process
from tests.net.stand_in import html
from tests.research.samples import OWN_FACT, PRESS_FACT, repository, serve_research

PUBLISHED = "I published receipts on GitHub, a repository that is written in Python."


@pytest.fixture
def found(assistant, application, web):
    """The ids of the employer's own page and of a repository, neither yet approved."""
    serve_research(web)
    web.pages["api.github.com/users/noor-example/repos"] = [repository("receipts", "Python")]
    pages = assistant("company_research", **application)["sources"]
    [proof] = assistant("github_proofer", **application)["sources"]
    assert (pages[0]["standing"][:6], proof["excerpt"]) == ("tier 1", PUBLISHED)
    return pages[0]["id"], proof["id"]


def passing(assistant):
    texts = (OWN_FACT, PRESS_FACT, PUBLISHED)
    return [text for text in texts if assistant.verdict(text, **PAPERS) == "verified"]


def test_an_argument_approves_the_employers_pages_and_never_public_work(assistant, found):
    assert passing(assistant) == []
    result = assistant("source_filter", approve=found, **PAPERS)
    assert "Only the person can approve public work" in result["notices"][0]
    assert passing(assistant) == [OWN_FACT]
    assert "No source has the id" in assistant.refusal("source_filter", approve=["x"], **PAPERS)


@pytest.mark.parametrize("mode", MODES)
def test_with_a_form_the_person_decides_whatever_the_argument_says(no_models, found, mode):
    page, proof = (f"use_{each}" for each in found)
    with in_process(no_models, person := Person(lambda _: None), mode) as assistant:
        assistant("source_filter", approve=found, **PAPERS)
        assert [name for name, field in person.forms[0].items() if field["default"]] == [page]
        assert passing(assistant) == []
        person.reply = lambda _: {page: False, proof: True}
        assistant("source_filter", approve=found, **PAPERS)
        assert passing(assistant) == [PUBLISHED]


def test_a_source_switched_off_takes_its_sentence_out_of_the_stored_letter(assistant, found):
    assistant("source_filter", approve=found[:1], **PAPERS)
    assert "left_out" not in assistant("export_documents", letter=f"{TRUE} {OWN_FACT}", **PAPERS)
    assistant("source_filter", approve=[], **PAPERS)
    assert [each["text"] for each in assistant("export_documents", **PAPERS)["left_out"]] == [
        OWN_FACT
    ]


def test_approved_text_proves_nothing_about_the_applicant(no_models):
    with in_process(no_models, Person(confirming)) as assistant:
        assistant("source_filter", texts=[f"{OWN_FACT} {FACT}"], **PAPERS)
        assert assistant.verdict(OWN_FACT, **PAPERS) == "verified"
        assert assistant.verdict(FACT, **PAPERS) in ("partial", "unsupported")


def test_a_suggested_page_is_doubted_and_a_dead_one_reported(assistant, web):
    web.pages["pools.example/about"] = html("Brightwater Pools cleans swimming pools. " * 9)
    urls = ["https://pools.example/about", "https://gone.example/"]
    result = assistant("source_filter", urls=urls, **PAPERS)
    [page] = result["sources"]
    assert (bool(page["held_back"]), page["recommended"], page["approved"]) == (True, False, False)
    assert result["notices"][0].startswith("https://gone.example/ was left out")


def test_lookups_work_as_a_first_call_and_store_nothing(assistant, web):
    serve_research(web)
    model = {"id": "noor-example/ocr", "siblings": [{"rfilename": "model.safetensors"}]}
    web.pages["huggingface.co/api/models"] = [model]
    [proof] = assistant("huggingface_proofer", resume=PAPERS["resume"])["sources"]
    assert proof["excerpt"] == "I published the model ocr on Hugging Face, with its weights."
    assert len(assistant("company_research", company="Brightwater Energy")["sources"]) == 3
    assert assistant("list_applications")["applications"] == []
