"""Telling a database that is damaged, or read-only, from one that is away, and naming the group that is harmed."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from talemoot.refusal import Refusal
from talemoot.server.logs import cause, log

# What reading a value raises when it is not what was written.
GARBLED = (ValueError, LookupError, TypeError, AttributeError, NotImplementedError)

READ_ONLY = "The server's database is read-only, so nothing can be changed: ask whoever runs it to make it writable."


def _codes(error: BaseException) -> tuple[int, str]:
    """SQLite's and PostgreSQL's."""
    error = getattr(error, "orig", None) or error
    return getattr(error, "sqlite_errorcode", 0) & 0xFF, getattr(error, "sqlstate", None) or ""


def is_damage(error: BaseException) -> bool:
    code, state = _codes(error)
    corrupt = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or state in ("XX001", "XX002")
    return corrupt or "Could not decode to UTF-8" in cause(error)


def is_read_only(error: BaseException) -> bool:
    code, state = _codes(error)
    return code == sqlite3.SQLITE_READONLY or state in ("25006", "42501")


class Damaged(Refusal):
    """With no `group`, the damage is in what all groups share."""

    def __init__(self, group: str) -> None:
        what = "This group's history cannot be read, since it" if group else "The server's database"
        remedy = "ask whoever runs this server to rescue it or restore a backup"
        super().__init__("unreadable", f"{what} is damaged: {remedy}.")
        self.group = group

    def __reduce__(self) -> tuple[type["Damaged"], tuple[str]]:
        return Damaged, (self.group,)


def unreadable(group: str, error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        log.error("Group %s cannot be read: %s", group, cause(error))
        return Refusal("unreadable", f"This group's history cannot be read. {error.message}")
    what = f"Group {group}" if group else "The database"
    log.error("%s cannot be read: %s. It is damaged: run talemoot check.", what, cause(error))
    return Damaged(group)


@contextmanager
def decoding(group: str) -> Iterator[None]:
    try:
        yield
    except GARBLED as error:
        raise unreadable(group, error) from error
