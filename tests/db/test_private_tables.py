import secrets

import psycopg
import pytest

from app.classroom.worker.relay import channel_of
from app.db.tables import Base
from app.errors import UserError
from app.settings import Settings
from tests.support.school import School, on_sqlite
from tests.support.waiting import run

TABLES = [*Base.metadata.tables, "alembic_version"]


@pytest.fixture
def managed(new_postgres_database):
    """As Supabase sets one up: an owner that is no superuser, whose new tables go to others."""
    url, suffix = new_postgres_database(), secrets.token_hex(4)
    roles = {name: f"{name}_{suffix}" for name in ("owner", "anon", "service")}
    with psycopg.connect(url, autocommit=True) as admin:
        for name, role in roles.items():
            admin.execute(f"CREATE ROLE {role} LOGIN {'BYPASSRLS' if name == 'service' else ''}")
        admin.execute(f"GRANT CREATE ON SCHEMA public TO {roles['owner']}")
        for kind in ("TABLES", "SEQUENCES"):
            grant = f"GRANT ALL ON {kind} TO {roles['anon']}, {roles['service']}, PUBLIC"
            admin.execute(f"ALTER DEFAULT PRIVILEGES FOR ROLE {roles['owner']} {grant}")
    return {name: url.replace("stratl@", f"{role}@") for name, role in roles.items()}


def is_refused(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        try:
            connection.execute(statement)
        except psycopg.errors.InsufficientPrivilege:
            return True
    return False


@on_sqlite  # Only its other settings are used.
def test_other_roles_get_nothing_of_our_tables_and_keep_their_own(managed, settings):
    assert not is_refused(managed["owner"], "CREATE TABLE theirs (id int)")
    owner = Settings(**settings.model_dump() | {"database_url": managed["owner"]})
    with School(owner) as school:
        assert "reply" in school.student("V2").say("My idea")
    tries = [f"SELECT * FROM {table}" for table in TABLES]
    tries += ["TRUNCATE turns CASCADE", "SELECT nextval('studies_id_seq')"]
    for role in ("anon", "service"):
        assert [each for each in tries if not is_refused(managed[role], each)] == []
        assert not is_refused(managed[role], "SELECT * FROM theirs")


def test_a_later_blanket_grant_shows_no_row_and_no_empty_study(managed):
    School(Settings(database_url=managed["owner"])).migrate()
    assert not is_refused(managed["owner"], "GRANT ALL ON ALL TABLES IN SCHEMA public TO PUBLIC")
    with psycopg.connect(managed["anon"]) as anon:
        assert anon.execute("SELECT * FROM alembic_version").fetchall() == []
    with pytest.raises(UserError, match="belong to another Postgres role"):
        School(Settings(database_url=managed["anon"])).migrate()


def test_only_those_with_the_password_know_where_workers_pass_on_replies(managed):
    async def channel(password):
        async with await psycopg.AsyncConnection.connect(
            managed["owner"], password=password
        ) as own:
            return await channel_of(own)

    assert run(channel("ours")) == run(channel("ours")) != run(channel("theirs"))
