"""Opening a store, and what happens when it fails."""

import sqlite3
import traceback
from contextlib import closing

import pytest
from sqlalchemy import insert, update

from app.store import backends, schema
from app.store.database import Database, Unavailable, Unusable
from app.store.datasets import Datasets
from app.store.sessions import Sessions
from tests.postgres import throwaway_postgres
from tests.store.helpers import LIFETIME, count, table, together


def test_workers_can_start_at_once_on_an_empty_database(url, database):
    assert together(*(Database(url).check for _ in range(8))) == [None] * 8
    assert count(database, schema.store_format) == 1


def test_a_newer_format_is_refused(url, database):
    database.write(update(schema.store_format).values(version=schema.FORMAT + 1))
    for call in (database.check, lambda: Sessions(Database(url), LIFETIME).create("tips", "{}", 0, 1)):
        with pytest.raises(Unusable, match="newer_format"):
            call()


@pytest.mark.parametrize("wrong", ["", "store.db", "sqlite://", "sqlite:///:memory:", "mysql://a:b@c/d"])
def test_a_url_that_can_never_work_is_refused_at_once(wrong):
    with pytest.raises(Unusable, match="bad_url"):
        Database(wrong)


def test_a_failure_quotes_no_data(database, sessions, caplog):
    session = sessions.create("montpellier", "private", 0, 1)
    twin = vars(session) | {"dataset": "tips", "max_iteration": 1, "touched": 0}
    with pytest.raises(Unavailable) as failure:
        database.write(insert(schema.sessions), **twin)
    told = "".join(traceback.format_exception(failure.value)) + caplog.text
    assert "The database is unavailable" in told
    assert session.id not in told
    assert "private" not in told


def test_service_resumes_once_the_folder_is_there(tmp_path):
    sessions = Sessions(Database(f"sqlite:///{tmp_path}/volume/store"), LIFETIME)
    with pytest.raises(Unavailable) as failure:
        sessions.create("montpellier", "{}", 0, 1)
    assert failure.value.status == 503
    (tmp_path / "volume").mkdir()
    assert sessions.create("montpellier", "{}", 1, 1).iteration == 1


def test_service_resumes_once_postgresql_is_back():
    with throwaway_postgres() as server, closing(Database(server.new_database())) as database:
        sessions = Sessions(database, LIFETIME)
        id = sessions.create("montpellier", "{}", 0, 100).id
        together(*[lambda: sessions.step(id, 1)] * 4)
        server.stop()
        replies = [together(call)[0] for call in (lambda: sessions.step(id, 1), database.check)]
        server.start()
        assert [type(reply) for reply in replies] == [Unavailable] * 2
        assert sessions.step(id, 1).iteration == 5


def test_a_lock_held_too_long_stops_writes_only_while_it_lasts(tmp_path, monkeypatch):
    monkeypatch.setattr(backends, "PATIENCE", 0.05)
    sessions = Sessions(Database(f"sqlite:///{tmp_path}/store"), LIFETIME)
    session = sessions.create("montpellier", "{}", 0, 100)
    with closing(sqlite3.connect(tmp_path / "store")) as outsider:
        outsider.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unavailable):
            sessions.step(session.id, 1)
        assert sessions.get(session.id) == session
    assert sessions.step(session.id, 1).iteration == 1


def test_a_full_disk_leaves_nothing_of_the_upload(tmp_path, monkeypatch):
    database = Database(f"sqlite:///{tmp_path}/store")
    datasets = Datasets(database, LIFETIME, 10**9)
    with monkeypatch.context() as disk:
        disk.setattr(backends.SQLite, "opening", (*backends.SQLite.opening, "PRAGMA max_page_count = 200"))
        with pytest.raises(Unavailable):
            datasets.add(table(100_000), keep=True)
    assert count(database, schema.datasets) == count(database, schema.pieces) == 0
    database.close()
    assert datasets.info(datasets.add(table(100_000), keep=True).id).rows == 100_000
