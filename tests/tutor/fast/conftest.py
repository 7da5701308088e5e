import pytest

from app.tutor.fast.tracer import load_tracer


@pytest.fixture
def database_url():
    return None


@pytest.fixture(scope="session")
def tracer():
    return load_tracer()
