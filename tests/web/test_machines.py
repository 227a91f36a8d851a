"""Two servers that share nothing but a PostgreSQL database."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

from tests.postgres import throwaway_postgres
from tests.web.live import send, thalweg, upload


def test_two_servers_take_turns_and_outlive_the_database(tmp_path):
    with throwaway_postgres() as postgres:
        shared = {"THALWEG_DATABASE_URL": postgres.new_database(), "THALWEG_MAX_SESSIONS": "100"}
        with thalweg(tmp_path, **shared) as one, thalweg(tmp_path, **shared) as other:
            servers, stored = (one, other), upload(one)
            session = f"/api/sessions/{other.post('/api/sessions', dataset=stored['id'])['id']}"
            assert [servers[i % 2].post(f"{session}/step")["iteration"] for i in range(6)] == [
                1,
                2,
                3,
                4,
                5,
                6,
            ]
            assert send(one, "PATCH", session, b'{"method": "adam"}') == send(other, "GET", session)
            with ThreadPoolExecutor(8) as pool:
                counts = pool.map(lambda i: servers[i % 2].post(f"{session}/step")["iteration"], range(100))
                assert sorted(counts) == list(range(7, 107))

            postgres.stop()
            try:
                assert [send(each, "POST", f"{session}/step")[0] for each in servers] == [503, 503]
            finally:
                postgres.start()
            assert [each.post(f"{session}/step")["iteration"] for each in servers] == [107, 108]

            page, key = f"/embed?dataset={stored['id']}", {"X-Delete-Key": stored["delete_key"]}
            assert send(one, "GET", page)[0] == 200
            assert send(other, "DELETE", f"/api/datasets/{stored['id']}", headers=key)[0] == 204
            assert [send(one, "GET", path)[0] for path in (page, session)] == [410, 404]

            os.killpg(one.process.pid, signal.SIGINT)
            log = one.process.stdout.read()
            assert "The database is unavailable" in log
            assert not any(secret in log for secret in (session[-22:], stored["id"], stored["delete_key"]))
