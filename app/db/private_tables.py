"""Keep StratL's tables from Postgres's other roles.

A managed Postgres may grant each new table to roles that its web API hands out, as Supabase does.
"""

from sqlalchemy import Connection, text

from app.db.tables import Base
from app.errors import UserError

_VERSION_TABLE = "alembic_version"
# Row-level security marks a table as done, so a grant that its owner makes later is left alone.
_STILL_OPEN = text(
    "SELECT oid, oid::regclass::text FROM pg_class "
    "WHERE oid IN (SELECT to_regclass(name) FROM unnest(CAST(:names AS text[])) AS name) "
    "AND NOT relrowsecurity AND pg_has_role(relowner, 'USAGE') ORDER BY 2"
)
# On the table, and on the sequences of its ids.
_GRANTED = text(
    "SELECT DISTINCT oid::regclass::text, "
    "CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END "
    "FROM pg_class, aclexplode(relacl) WHERE grantee <> relowner AND (oid = :table OR "
    "relkind = 'S' AND oid IN (SELECT objid FROM pg_depend WHERE refobjid = :table))"
)
_IS_SHUT_OUT = text("SELECT row_security_active(to_regclass(:name))")


def close_to_other_roles(connection: Connection) -> None:
    """With no policy, only a table's owner sees its rows. Some roles bypass that, hence both."""
    names = [*Base.metadata.tables, _VERSION_TABLE]
    for oid, table in connection.execute(_STILL_OPEN, {"names": names}).all():
        # Postgres has quoted each of these names itself.
        statements = [f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY"]
        for relation, role in connection.execute(_GRANTED, {"table": oid}):
            statements.append(f"REVOKE ALL ON {relation} FROM {role} CASCADE")
        for statement in statements:
            connection.exec_driver_sql(statement.replace("%", "%%"))


def require_sight_of_rows(connection: Connection) -> None:
    """To another role the tables would look empty, and no error would say so."""
    if connection.dialect.name == "postgresql" and connection.scalar(
        _IS_SHUT_OUT, {"name": _VERSION_TABLE}
    ):
        raise UserError(
            "StratL's tables belong to another Postgres role, and only their owner sees their "
            "rows. Name that role in STRATL_DATABASE_URL, or make this one a member of it."
        )
