"""The secrets that a browser or a link holds. The database keeps only their hashes."""

import hashlib
import secrets


def new_token() -> str:
    return secrets.token_hex(24)


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
