import re
import subprocess
import sys
from pathlib import Path

import pytest

from earned.workflow.context import shared_verifier
from tests.mcp.client import FALSE, PAPERS, TRUE

RESUME, POSTING = PAPERS.values()


def test_every_tool_is_typed_described_and_documented(assistant):
    tools = assistant.tools()
    manual = (Path(__file__).parents[2] / "docs" / "mcp.md").read_text("utf-8")
    assert set(re.findall(r"^\| `([a-z]+_[a-z_]+)` \|", manual, re.MULTILINE)) == set(tools)
    for tool in tools.values():
        assert tool.output_schema["properties"]
        assert len(tool.description) > 100
        assert tool.annotations.open_world_hint == ("posting" in tool.input_schema["properties"])


def test_the_tools_that_say_they_only_read_store_nothing(assistant, earned_home):
    edit = {"before": "Utilized Django to sort scanned receipts", "after": "Sorted receipts"}
    calls = {
        "evidence_validator": {"text": TRUE, **PAPERS},
        "check_edit": edit | PAPERS,
        "ats_readiness": PAPERS,
        "interview_defence": {"letter": TRUE, **PAPERS},
        "list_applications": {},
    }
    assert {n for n, t in assistant.tools().items() if t.annotations.read_only_hint} == set(calls)
    results = {name: assistant(name, **arguments) for name, arguments in calls.items()}
    assert results["list_applications"] == {"resumes": [], "applications": [], "pages": 1}
    assert results["interview_defence"]["questions"][0]["claim"] == TRUE
    assert [c["passed"] for c in results["ats_readiness"]["checks"]][:3] == [True] * 3


def test_the_prompt_names_only_real_tools_and_carries_the_documents(assistant):
    prompt = assistant.run(assistant.client.get_prompt, "write_cover_letter", PAPERS)
    text = prompt.messages[0].content.text
    assert f"<resume>\n{RESUME}" in text
    named = set(re.findall(r"`([a-z]+_[a-z_]+)`", text + assistant.client.instructions))
    assert named - set(assistant.tools()) == {"application_id"}


def test_ids_and_texts_lead_to_the_same_application(assistant, application):
    resume_id = assistant("parse_resume", resume=RESUME)["resume_id"]
    again = assistant("jd_analyzer", resume=resume_id, posting=POSTING.replace("\n", "\r\n"))
    assert again["application_id"] == application["application_id"]
    assert again["requirements"][0]["status"] == "STRONG_MATCH"
    assistant("jd_analyzer", company="Brightwater Co-op", **application)
    [listed] = assistant("list_applications")["applications"]
    assert (listed["company"], listed["resume_id"]) == ("Brightwater Co-op", resume_id)


def test_a_posting_alone_gives_its_requirements(assistant):
    read = assistant("jd_analyzer", posting=POSTING, resume=None)
    assert read["requirements"][0] == {"text": "Strong Python", "required": True}


def test_a_repeated_validation_reuses_the_index(assistant):
    assistant.verdict(TRUE, **PAPERS)
    built = shared_verifier.cache_info().misses
    assistant.verdict(FALSE, **PAPERS)
    assert shared_verifier.cache_info().misses == built


def test_listing_the_tools_loads_no_model_parser_or_database():
    heavy = "{'onnxruntime', 'sqlalchemy', 'typst', 'pypdfium2', 'langgraph'}"
    code = f"import sys, earned.mcp.server; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("evidence_validator", {"text": TRUE}, "Give `resume`"),
        ("evidence_validator", {"resume": RESUME}, "`text`: Field required."),
        ("evidence_validator", {"text": " ", "resume": RESUME}, "The text is empty"),
        ("evidence_validator", {"text": TRUE, "resume": "x " * 150_000}, "the limit is 200,000"),
        ("evidence_validator", {"text": TRUE, "resume": "resume.pdf"}, "not a full path"),
        ("evidence_validator", {"text": TRUE, "application_id": "0"}, 'no application "0".'),
        ("jd_analyzer", {"resume": RESUME, "posting": RESUME}, "looks like a resume"),
        ("evidence_validator", {"text": "Dear Sam,", "resume": RESUME}, "no sentence to check"),
        ("parse_resume", {"resume": "~nobody-here/cv.pdf"}, "path"),
        ("apply_edits", {"accept": "abc", **PAPERS}, "`accept`: Input should be a valid list."),
        ("export_documents", {"folder": __file__, **PAPERS}, "is a file; name a folder"),
        ("jd_analyzer", {"resume": RESUME}, "needs a `posting`"),
        ("cover_letter_generator", {"proud_of": "I won", **PAPERS}, "no argument `proud_of`"),
        ("cover_letter_generator", {"tone": "bold", **PAPERS}, "'plain', 'warm' or 'formal'"),
        ("export_documents", {"accent": "yellowish", **PAPERS}, "not an accent colour"),
        ("source_filter", {"urls": ["about us"], **PAPERS}, "is not a web address"),
    ],
)
def test_bad_input_gets_a_sentence_with_its_remedy(assistant, tool, arguments, said):
    assert said in assistant.refusal(tool, **arguments)


def test_saved_keys_cannot_be_read_as_a_document(assistant, earned_home):
    earned_home.mkdir()
    (keys := earned_home / "keys.json").write_text('{"GEMINI_API_KEY": "made-up"}', "utf-8")
    assert "holds Earned's keys" in assistant.refusal("jd_analyzer", posting=str(keys))
