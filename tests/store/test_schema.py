import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from earned.domain.errors import EarnedError
from earned.store import (
    account_tables,
    applications,
    archive,
    facts,
    masters,
    measurements,
    schema,
    tables,
    versions,
)
from earned.store.database import Store
from tests.store.filling import fill, start

FIXTURES = Path(__file__).parent / "fixtures"


def test_the_migrations_build_exactly_the_declared_tables(store):
    assert account_tables.ledger.metadata is measurements.servers.metadata is tables.metadata
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []
    assert ScriptDirectory(str(schema.MIGRATIONS)).get_current_head() == tables.REVISION


def test_every_row_is_keyed_by_its_user():
    assert {table.primary_key.columns.keys()[0] for table in tables.OWNED} == {"user_id"}


def assert_holds_the_first_release_s_data(records):
    [application] = applications.list_applications(records)
    assert (application.job.company, application.status, application.notes) == (
        "Brightwater Energy",
        "sent",
        "Call on Friday",
    )
    assert (application.letter.greeting, application.sources) == (
        "Dear Zoë,",
        ("Founded in 2016.",),
    )
    history = versions.list_versions(records, application.id)
    assert [(each.name, each.content.roles[0].bullets[0].text) for each in history] == [
        ("Pre-tailor", "Responsible for managing the release calendar"),
        ("Tailored", "Managed the release calendar"),
    ]
    master = versions.get_version(records, application.master_id)
    [fact] = facts.list_facts(records)
    assert fact.role.find(master.content).title == "Developer"
    assert masters.original_file(records, master.id).data.startswith(b"Noor Example\n")
    assert bytes(range(256)) in applications.stored_files(records, application.id, 1).values()
    [logged] = applications.generation_log(records)
    assert logged.generation.blocked[0].bucket == "fabricated_number"


def test_a_database_made_by_the_first_schema_opens(tmp_path):
    """The fixtures are never regenerated: a release that cannot read them needs a migration."""
    store = Store(f"sqlite:///{shutil.copy(FIXTURES / 'first-schema.db', tmp_path)}")
    with store.reading("noor") as records:
        assert_holds_the_first_release_s_data(records)
    store.close()


def test_an_export_in_the_first_format_imports(store):
    with store.writing("anyone") as records:
        archive.import_rows(records, (FIXTURES / "first-export.json").read_bytes())
        assert_holds_the_first_release_s_data(records)


def test_a_new_database_can_be_opened_by_several_at_once(url):
    def open_and_start(_):
        with closing(Store(url)) as store:
            return start(store).id

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(open_and_start, range(4)))) == 1


def test_an_up_to_date_database_does_not_load_alembic(store, url):
    code = (
        f"import sys, earned.store.database as d; d.Store({url!r}); print('alembic' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_a_newer_schema_is_refused(store, url):
    with store.engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9000'"))
    with pytest.raises(EarnedError, match="newer Earned"):
        Store(url)


def test_a_document_in_a_newer_format_is_refused(store):
    fill(store)
    with store.engine.begin() as connection:
        connection.execute(text("UPDATE facts SET person = :new"), {"new": '{"format": 2}'})
    with pytest.raises(EarnedError, match="newer Earned"), store.reading("noor") as records:
        facts.list_facts(records)


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "earned.db"
    path.write_bytes(b"my notes " * 100)
    with pytest.raises(EarnedError, match=r"not a database.*move it aside"):
        Store(f"sqlite:///{path}")
    assert path.read_bytes() == b"my notes " * 100


@pytest.mark.parametrize("address", ["earned.db", "mysql://me:secret@localhost/earned"])
def test_a_bad_address_is_explained_without_its_password(address):
    with pytest.raises(EarnedError, match="not a database address") as refusal:
        Store(address)
    assert "secret" not in str(refusal.value)


def test_a_missing_postgresql_database_is_explained(postgres):
    with pytest.raises(EarnedError, match=r"does not exist.*EARNED_DATABASE_URL"):
        Store(f"{postgres}absent")


def test_sqlite_is_private_and_forgets_deleted_text(tmp_path):
    path = tmp_path / "home" / "earned.db"
    with closing(Store(f"sqlite:///{path}")) as store:
        fill(store)
        assert b"Harbor Ledger" in path.read_bytes()
        store.delete_user("noor")
    assert [file.name for file in path.parent.iterdir()] == ["earned.db"]
    assert b"Harbor" not in path.read_bytes()
    assert b"noor" not in path.read_bytes().lower()
    assert os.name == "nt" or (path.stat().st_mode | path.parent.stat().st_mode) & 0o077 == 0
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
