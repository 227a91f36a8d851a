import pytest

from tests.support import Reader, make_app


@pytest.fixture
def app(tmp_path):
    with make_app(tmp_path) as app:
        yield app


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def reader(client):
    return Reader(client)


@pytest.fixture
def engine(app):
    return app.extensions["thalweg"].engine
