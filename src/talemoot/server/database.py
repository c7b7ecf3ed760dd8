"""Opening the database: an SQLite file or a PostgreSQL URL, brought up to date."""

import os
import sqlite3
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock, Timeout
from platformdirs import user_data_path
from sqlalchemy import URL, Engine, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from talemoot.refusal import Refusal
from talemoot.server.schema import REVISION

# Any number will do, so long as every server uses the same one.
_MIGRATION_LOCK = 7_417_001

_PAGES_IN_LOG = 8000

READERS = 6
# A connection for each reader and the writer, and a few to spare. Parameters are players' words, so no error shows them.
_ENGINE: dict[str, Any] = {"pool_size": READERS + 1, "max_overflow": 3, "hide_parameters": True}
# A database that has gone silent is given up on in seconds, where the system would wait for many minutes.
_PATIENCE = {
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "15000",
}


def default_database() -> str:
    return str(user_data_path("talemoot", appauthor=False) / "talemoot.db")


def _become_the_writer(path: Path, closing: ExitStack) -> None:
    """Some builds of SQLite can corrupt a write-ahead log under two writers, so there is only ever one."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        closing.enter_context(FileLock(f"{path}.lock", timeout=0, thread_local=False))
        if not path.exists():
            # It will hold everyone's secrets.
            path.touch(0o600)
    except Timeout:
        raise Refusal("in_use", f"{path} is in use by a running Talemoot: use that server, or stop it first.") from None
    except OSError as error:
        raise Refusal("no_database", f"{path} cannot be written ({error.strerror}): give another --db.") from None


def _is_read_only(path: Path) -> bool:
    """SQLite writes its log beside the file, so it needs the folder too."""
    return path.is_file() and not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK))


def _sqlite(path: Path, *, read_only: bool = False) -> Engine:
    # With no log nobody is writing, and SQLite must be told so, or it would try to make one.
    mode = "?mode=ro" if Path(f"{path}-wal").exists() else "?mode=ro&immutable=1"
    uri = path.as_uri() + (mode if read_only else "")
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        creator=lambda: sqlite3.connect(uri, timeout=30, check_same_thread=False, uri=True),
        # A connection forgets its cached pages whenever another has written, so the last one used is the best.
        pool_use_lifo=True,
        **_ENGINE,
    )

    @event.listens_for(engine, "connect")
    def make_durable(connection: Any, record: object) -> None:
        # The cache is small because each connection has its own, and the system keeps the file's pages for all.
        for pragma in ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON", "cache_size=-400"):
            connection.execute(f"PRAGMA {pragma}")
        # Every command waits while the log is folded into the file, and that takes little longer for a longer log.
        connection.execute(f"PRAGMA wal_autocheckpoint={_PAGES_IN_LOG}")

    return engine


def _postgres(where: str) -> Engine:
    try:
        url = make_url(where)
        url = url.set(drivername="postgresql+psycopg", query={**_PATIENCE, **url.query})
        engine = create_engine(url, pool_pre_ping=True, **_ENGINE)
    except ImportError:
        raise Refusal("no_driver", "PostgreSQL needs its driver: install Talemoot with the postgres extra.") from None
    except (ArgumentError, ValueError):
        raise Refusal("no_database", "Write the database as postgresql://user:password@host/name.") from None

    @event.listens_for(engine, "connect")
    def let_go_if_frozen(connection: Any, record: object) -> None:
        # A server that freezes in the middle of a commit must not keep the group's row from the others.
        connection.execute("SET idle_in_transaction_session_timeout = '30s'")
        connection.commit()

    return engine


def _revision(engine: Engine) -> str | None:
    with engine.connect() as connection:
        tables = set(inspect(connection).get_table_names())
        versioned = "alembic_version" in tables
        # PostgreSQL's extensions put tables of their own in any database.
        if "commits" not in tables and (versioned or (tables and engine.dialect.name == "sqlite")):
            raise Refusal("no_database", "That database holds another program's tables: give Talemoot one of its own.")
        return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() if versioned else None


def _migrate(engine: Engine) -> None:
    # Alembic takes longer to import than the rest takes to open a database that is up to date.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config()
    config.set_main_option("script_location", "talemoot.server:migrations")
    with engine.begin() as connection:
        # Either way the whole upgrade is one transaction, which one server runs while any others wait.
        postgres = engine.dialect.name == "postgresql"
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})" if postgres else "BEGIN")
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, "head")
        except CommandError:
            raise Refusal("too_new", "That database was written by a newer Talemoot: upgrade this one.") from None


def _updated_copy(engine: Engine, closing: ExitStack) -> Engine:
    """What an older version left read-only cannot be brought up to date where it is."""
    path = Path(closing.enter_context(TemporaryDirectory(prefix="talemoot-")), "copy.db")
    with engine.connect() as connection:
        connection.exec_driver_sql("VACUUM INTO ?", (str(path),))
    with ExitStack() as updating:
        open_database(str(path), updating)
    copy = _sqlite(path, read_only=True)
    closing.callback(copy.dispose)
    return copy


def reopened(url: URL) -> Engine:
    """For another process to read a database that this one has open."""
    if url.drivername == "sqlite":
        return _sqlite(Path(url.database or ""), read_only=True)
    return _postgres(url.render_as_string(hide_password=False))


def open_database(where: str, closing: ExitStack, *, writing: bool = True) -> Engine:
    """`closing` is given what must be let go of afterwards."""
    path, read_only = None, False
    if where.startswith(("postgresql://", "postgres://")):
        engine = _postgres(where)
    elif "://" in where:
        raise Refusal("no_database", "Give --db as the path of an SQLite file, or as a postgresql:// URL.")
    else:
        # Resolved, so that two names for one file share its lock.
        path = Path(where).expanduser().resolve()
        if path.is_dir():
            raise Refusal("no_database", f"{path} is a folder: give --db the name of a file in it.")
        read_only = _is_read_only(path)
        if writing and not read_only:
            _become_the_writer(path, closing)
        elif not path.is_file():
            raise Refusal("no_database", f"There is no database at {path}: check --db.")
        engine = _sqlite(path, read_only=read_only)
    closing.callback(engine.dispose)
    try:
        if _revision(engine) != REVISION:
            if read_only:
                return _updated_copy(engine, closing)
            if path and not writing:
                _become_the_writer(path, closing)
            _migrate(engine)
        if path and writing and not read_only:
            with engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    except DBAPIError as error:
        why = str(error.orig).splitlines()[0]
        remedy = "restore a backup" if "malformed" in why else "check --db"
        raise Refusal("no_database", f"The database cannot be opened ({why}): {remedy}.") from None
    return engine
