import pytest

from tests.analysis.written import Written


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def export(tmp_path):
    return Written(tmp_path / "export")
