import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from threading import Barrier

import pytest

from earned.domain.errors import EarnedError
from earned.store import applications, tables, versions
from earned.tailor.applying import StaleChangeError
from tests.store.filling import MANAGED, start, tailor
from tests.tailor.samples import RESUME, edit, texts

KILL_SCRIPT = Path(__file__).parents[2] / "benchmarks" / "kill_during_apply.py"


def history(store, application):
    with store.reading("noor") as records:
        return versions.list_versions(records, application.id)


def test_applying_snapshots_then_saves_and_leaves_the_master_alone(store):
    application = start(store)
    tailored = tailor(store, application, MANAGED)
    snapshot, saved = history(store, application)
    assert (snapshot.name, snapshot.content) == ("Pre-tailor", RESUME)
    assert saved == tailored
    assert MANAGED.after in texts(saved.content)
    with store.reading("noor") as records:
        assert versions.get_version(records, application.master_id).content == RESUME


def test_a_batch_with_one_stale_edit_saves_nothing(store):
    application = start(store)
    stale = edit("40 customer", "Moved databases").model_copy(update={"before": "Older text"})
    with pytest.raises(StaleChangeError):
        tailor(store, application, MANAGED, stale)
    assert history(store, application) == []


def test_a_failure_after_the_snapshot_rolls_it_back(store):
    application = start(store)

    def interrupted():
        with store.writing("noor") as records:
            versions.revise(records, application, "Tailored", lambda resume: resume)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert history(store, application) == []


def test_a_restore_is_one_step_and_can_itself_be_undone(store):
    application = start(store)
    tailored = tailor(store, application, MANAGED)
    with store.writing("noor") as records:
        restored = versions.restore_version(records, versions.version_before(records, tailored).id)
        assert versions.current_version(records, application).content == RESUME
        versions.restore_version(records, versions.version_before(records, restored).id)
        assert versions.current_version(records, application).content == tailored.content
    assert len(history(store, application)) == 4


def test_a_version_can_be_named(store):
    application = start(store)
    tailored = tailor(store, application, MANAGED)
    with store.writing("noor") as records:
        versions.name_version(records, tailored.id, "As sent")
    assert [each.name for each in history(store, application)] == ["Pre-tailor", "As sent"]


def test_order_survives_a_clock_that_was_set_back(store):
    application = start(store)
    first = tailor(store, application, MANAGED)
    with store.writing("noor") as records:
        records.change(tables.versions, first.id, created_at=datetime(2999, 1, 1, tzinfo=UTC))
    second = tailor(store, application, edit("200 merchants", "Answered tickets"))
    assert history(store, application)[-1] == second


def test_another_user_reaches_nothing(store):
    application = start(store)
    tailored = tailor(store, application, MANAGED)
    with store.writing("someone else") as records:
        assert versions.list_versions(records) == applications.list_applications(records) == []
        with pytest.raises(EarnedError, match="no version"):
            versions.restore_version(records, tailored.id)
        with pytest.raises(EarnedError, match="no application"):
            applications.track(records, application.id, None, "mine now")


def race(store, application, edits):
    """Each edit is applied by its own thread, all at once."""
    gate = Barrier(len(edits))

    def attempt(change):
        gate.wait()
        try:
            return tailor(store, application, change)
        except StaleChangeError:
            return None

    with ThreadPoolExecutor(len(edits)) as pool:
        return list(pool.map(attempt, edits))


def test_concurrent_applies_to_different_bullets_all_land(store):
    application = start(store)
    bullets = ("release calendar", "40 customer", "invoice service", "200 merchants")
    edits = [edit(words, f"Changed {words}") for words in bullets]
    assert all(race(store, application, edits))
    assert {each.after for each in edits} <= set(texts(history(store, application)[-1].content))


def test_of_concurrent_applies_to_one_bullet_one_lands_and_the_rest_are_told(store):
    application = start(store)
    edits = [edit("release calendar", f"Wording {letter}") for letter in "ABCD"]
    [winner] = filter(None, race(store, application, edits))
    assert history(store, application)[1:] == [winner]


def test_kills_leave_the_old_state_or_the_new(url):
    command = [sys.executable, KILL_SCRIPT, "--kills", "12", "--database", url]
    report = subprocess.run(command, capture_output=True, text=True, check=False)
    assert report.stdout.startswith("12 kills"), report.stderr
    assert ", 0 half" in report.stdout
