import pytest
from hypothesis import given
from hypothesis import strategies as st

from earned.domain.edits import Hide, Reorder
from earned.domain.errors import EarnedError
from earned.domain.word_diff import word_diff
from earned.ingest.resume import parse_resume
from earned.tailor.applying import StaleChangeError, apply_changes
from earned.tailor.comparison import compare
from tests.tailor.samples import RESUME, RESUME_TEXT, edit, slot, texts

ROLE = RESUME.roles[0]
IDS = tuple(bullet.id for bullet in ROLE.bullets)


def hide(words):
    found = slot(words)
    return Hide(path=found.path, place="", before=found.passage.text, rationale="")


def reorder(after):
    return Reorder(entry_id=ROLE.id, place="", before=IDS, after=after, rationale="")


def test_only_the_edited_passage_changes_even_when_it_has_a_twin():
    change = edit("Reviewed pull", "Reviewed code")
    changed = apply_changes(RESUME, [change]).model_dump_json()
    assert changed == RESUME.model_dump_json().replace(change.before, change.after, 1)


def test_of_two_edits_to_one_bullet_the_last_wins():
    changes = [edit("release calendar", "First"), edit("release calendar", "Second")]
    assert apply_changes(RESUME, changes).roles[0].bullets[0].text == "Second"


def test_stale_text_is_refused():
    change = edit("release calendar", "Managed the release calendar")
    with pytest.raises(StaleChangeError, match="nothing was applied"):
        apply_changes(apply_changes(RESUME, [change]), [change])


def test_edits_find_their_bullet_after_it_is_moved_and_others_are_hidden():
    changes = [reorder(IDS[::-1]), hide("invoice service"), edit("release calendar", "Planned")]
    bullets = apply_changes(RESUME, changes).roles[0].bullets
    assert [bullet.text.split()[0] for bullet in bullets] == ["Reviewed", "Moved", "Planned"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (reorder(IDS[1:]), "same bullets"),
        (reorder((*IDS, IDS[0])), "same bullets"),
        (hide("Backend developer"), "Only a bullet"),
        (edit("release calendar", " "), "empty"),
    ],
)
def test_changes_that_would_add_or_lose_text_are_refused(change, message):
    with pytest.raises(EarnedError, match=message):
        apply_changes(RESUME, [change])


def test_comparing_versions_names_each_kind_of_change():
    changes = [reorder(IDS[::-1]), hide("invoice service"), edit("200 merchants", "Answered them")]
    found = compare(RESUME, apply_changes(RESUME, changes))
    assert [(each.kind, each.place) for each in found] == [
        ("removed", "Senior Developer, Harbor Ledger"),
        ("reordered", "Senior Developer, Harbor Ledger"),
        ("reworded", "Developer, Harbor Ledger"),
    ]
    assert compare(RESUME, RESUME) == []


def test_a_bullet_rewritten_in_the_file_compares_as_reworded():
    [found] = compare(RESUME, parse_resume(RESUME_TEXT.replace("40 customer", "45 customer")))
    changed = [(piece.kind, piece.text) for piece in found.diff if piece.kind != "kept"]
    assert changed == [("removed", "40"), ("added", "45")]


@given(st.sampled_from(texts(RESUME)) | st.text(), st.sampled_from(texts(RESUME)) | st.text())
def test_a_word_diff_spells_both_sides(before, after):
    pieces = word_diff(before, after)
    assert "".join(piece.text for piece in pieces if piece.kind != "added") == before
    assert "".join(piece.text for piece in pieces if piece.kind != "removed") == after
