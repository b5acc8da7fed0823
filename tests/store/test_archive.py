import json

import pytest

from earned.domain.errors import EarnedError
from earned.store import applications, archive
from tests.store.filling import fill


def exported(store, user="noor") -> bytes:
    with store.reading(user) as records:
        return archive.export_rows(records)


def imported(store, data: bytes, user="noor") -> int:
    with store.writing(user) as records:
        return sum(archive.import_rows(records, data).values())


def counts(store, user="noor"):
    with store.reading(user) as records:
        return set(archive.count_rows(records).values())


def test_export_delete_and_import_give_back_everything(store):
    fill(store)
    assert 0 not in counts(store)
    data = exported(store)
    store.delete_user("noor")
    assert counts(store) == {0}
    imported(store, data)
    assert exported(store) == data


def test_deleting_and_exporting_stop_at_the_user(store):
    fill(store)
    fill(store, "ivo")
    theirs = exported(store, "ivo")
    store.delete_user("noor")
    assert b"Harbor" not in exported(store)
    assert exported(store, "ivo") == theirs


def test_importing_again_adds_nothing_and_overwrites_nothing(store):
    application = fill(store)
    data = exported(store)
    with store.writing("noor") as records:
        applications.track(records, application.id, None, "Newer note")
    assert imported(store, data) == 0
    assert b"Newer note" in exported(store)


def test_an_export_imports_under_another_user_beside_its_source(store):
    fill(store)
    imported(store, exported(store), "ivo")
    assert exported(store, "ivo") == exported(store)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda rows: rows.update(earned_export=2), "newer Earned"),
        (lambda rows: rows.pop("earned_export"), "not a whole Earned export"),
        (lambda rows: rows["masters"].clear(), "damaged"),
        (lambda rows: rows["files"][0].update(name="../elsewhere.pdf"), "damaged"),
        (lambda rows: rows["applications"][0].update(status="lost"), "damaged"),
        (lambda rows: rows["facts"][0].update(user_id="noor"), "damaged"),
        (lambda rows: rows["facts"][0].update(text="a\x00b"), "damaged"),
    ],
)
def test_a_bad_export_imports_nothing(store, damage, message):
    fill(store)
    rows = json.loads(exported(store))
    damage(rows)
    with pytest.raises(EarnedError, match=message):
        imported(store, json.dumps(rows).encode(), "ivo")
    assert counts(store, "ivo") == {0}


@pytest.mark.parametrize("data", [b"", b"%PDF-1.7", b"[1]", b'{"earned_export": 1, "facts": ['])
def test_another_kind_of_file_is_refused(store, data):
    with pytest.raises(EarnedError, match="not a whole Earned export"):
        imported(store, data)
