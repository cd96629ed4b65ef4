"""SQLite's failures in words, for a host's saved games and a client's record alike."""

import sqlite3

from fifteen_protocol.phrases import Phrase


def outside_cause(problem: Exception) -> Phrase | None:
    """Why SQLite failed, as words to follow "because". None if the file's contents are at fault."""
    primary_code = getattr(problem, "sqlite_errorcode", 0) & 0xFF  # the higher bits add detail
    match primary_code:
        case sqlite3.SQLITE_FULL:
            return Phrase("the disk is full")
        case sqlite3.SQLITE_IOERR:
            return Phrase("the disk is full or failing")
        case sqlite3.SQLITE_BUSY:
            return Phrase("another program has the file locked")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return Phrase("the file or its folder is read-only, or belongs to someone else")
    return None
