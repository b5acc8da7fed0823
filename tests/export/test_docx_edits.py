from copy import deepcopy
from io import BytesIO
from zipfile import ZipFile

import docx
from docx.oxml.ns import nsdecls, qn
from docx.oxml.parser import parse_xml
from docx.shared import Pt

from earned.domain.edits import Hide, Reorder
from earned.export.docx_edits import edit_docx
from earned.export.docx_text import COMPATIBILITY
from earned.tailor.applying import apply_changes
from tests.tailor.samples import RESUME, edit, slot, texts

MOVED = edit("40 customer", "Moved 40 customer databases to PostgreSQL with no downtime")
MANAGED = edit("release calendar", "Managed the release calendar")


def word_file():
    file = docx.Document()
    for text in texts(RESUME):
        file.add_paragraph(text, "List Bullet")
    return file


def edited(file, *changes):
    original = BytesIO()
    file.save(original)
    result = edit_docx(original.getvalue(), RESUME, apply_changes(RESUME, changes))
    before, after = ZipFile(original), ZipFile(BytesIO(result.data))
    changed = {name for name in before.namelist() if before.read(name) != after.read(name)}
    assert changed <= {"word/document.xml"}
    return docx.Document(BytesIO(result.data)), result.missed


def lines(file):
    return [paragraph.text for paragraph in file.paragraphs]


def test_words_change_inside_their_runs():
    file = word_file()
    paragraph = file.paragraphs[2].clear()
    paragraph.add_run("Moved 40\u00a0customer data")
    paragraph.add_run("bases to ")
    paragraph.add_run("Postgres").bold = True
    paragraph.add_run(" with no  downtime")
    result, missed = edited(file, MOVED)
    assert [(run.text, run.bold) for run in result.paragraphs[2].runs] == [
        ("Moved 40\u00a0customer data", None),
        ("bases to ", None),
        ("PostgreSQL", True),
        (" with no  downtime", None),
    ]
    assert missed == ()


def test_only_the_right_one_of_two_identical_bullets_changes():
    change = edit("Reviewed pull", "Reviewed code for the billing team, daily")
    result, _ = edited(word_file(), change)
    assert lines(result) == texts(apply_changes(RESUME, [change]))


def test_a_typed_marker_a_table_and_a_line_break_are_kept():
    file = word_file()
    file.paragraphs[1].clear()
    cell = file.add_table(1, 1).cell(0, 0)
    cell.text = "•\tResponsible for managing the\nrelease calendar\n• Another line"
    result, _ = edited(file, MANAGED)
    assert result.tables[0].cell(0, 0).text == "•\tManaged the\nrelease calendar\n• Another line"


def test_both_copies_of_a_text_box_change():
    file = word_file()
    paragraph = file.paragraphs[1]._p
    box = f"<w:txbxContent {nsdecls('w')}/>"
    both = parse_xml(
        f'<AlternateContent xmlns="{COMPATIBILITY[1:-1]}">'
        f"<Choice>{box}</Choice><Fallback>{box}</Fallback></AlternateContent>"
    )
    for content in both.iter(qn("w:txbxContent")):
        content.append(deepcopy(paragraph))
    file.paragraphs[1].clear().add_run()._r.append(both)
    result, _ = edited(file, MANAGED)
    assert [node.text for node in result.paragraphs[1]._p.iter(qn("w:t"))] == [MANAGED.after] * 2


def test_bullets_move_and_hide_while_the_gap_after_the_role_stays():
    file = word_file()
    file.paragraphs[4].paragraph_format.space_after = Pt(18)
    role, idle = RESUME.roles[0], slot("invoice service")
    ids = tuple(bullet.id for bullet in role.bullets)
    changes = (
        Reorder(entry_id=role.id, place="", before=ids, after=ids[::-1], rationale=""),
        Hide(path=idle.path, place="", before=idle.passage.text, rationale=""),
        MANAGED,
    )
    result, missed = edited(file, *changes)
    assert (lines(result), missed) == (texts(apply_changes(RESUME, changes)), ())
    gaps = [paragraph.paragraph_format.space_after for paragraph in result.paragraphs[1:4]]
    assert gaps == [None, None, Pt(18)]


def test_a_change_with_no_certain_place_is_reported_and_not_made():
    file = word_file()
    file.paragraphs[1].add_run(" for another team")
    result, missed = edited(file, MANAGED)
    assert (lines(result), missed) == (lines(file), (MANAGED.after,))
