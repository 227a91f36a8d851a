"""Unguessable ids and delete keys."""

import hashlib
import re
import secrets

SHAPE = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_-]{21}")


def new_id() -> str:
    """128 random bits in 22 URL-safe characters. A leading "-" would read as a command's option."""
    while not is_id(token := secrets.token_urlsafe(16)):
        pass
    return token


def is_id(text: str) -> bool:
    """Other text never reaches the database. No built-in dataset's name has this shape."""
    return SHAPE.fullmatch(text) is not None


def hash_key(key: str) -> str:
    """Keys are random, so they need neither a salt nor a slow hash."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
