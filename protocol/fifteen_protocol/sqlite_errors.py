"""SQLite's failures in words, for a host's saved games and a client's record alike."""

import sqlite3


def outside_cause(problem: Exception, file: str = "the file") -> str | None:
    """Why SQLite failed, as words to follow "because". None if the file's contents are at fault.

    `file` is what the sentence calls the file.
    """
    match getattr(problem, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return "the disk is full"
        case sqlite3.SQLITE_IOERR:
            return "the disk is full or failing"
        case sqlite3.SQLITE_BUSY:
            return f"another program has {file} locked"
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return f"{file} or its folder is read-only, or belongs to someone else"
    return None
