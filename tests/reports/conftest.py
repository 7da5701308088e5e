import pytest

from app.settings import Settings
from tests.reports.stored import StoredStudy


@pytest.fixture
def stored(tmp_path, database_url):
    return StoredStudy(Settings(data_dir=tmp_path / "data", database_url=database_url))
