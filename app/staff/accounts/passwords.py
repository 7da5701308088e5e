"""Passwords, which are never stored as they are."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from pwdlib import PasswordHash

from app.errors import UserError

MIN_PASSWORD_LENGTH = 10
MAX_PASSWORD_LENGTH = 200
"""Characters in a password, which needs at least {MIN_PASSWORD_LENGTH}."""

_ARGON2 = PasswordHash.recommended()
# A hash takes 64 MB and much of a core, which a lesson may need. So they run one at a time.
_HASHING = ThreadPoolExecutor(1)


async def hash_password(password: str, username: str) -> str:
    if not MIN_PASSWORD_LENGTH <= len(password) <= MAX_PASSWORD_LENGTH:
        raise UserError(
            f"A password needs {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH} characters. "
            "A few unrelated words work well."
        )
    if await asyncio.wrap_future(_HASHING.submit(_is_easy, password, username)):
        raise UserError("That password is too easy to guess. A few unrelated words work well.")
    return await asyncio.wrap_future(_HASHING.submit(_ARGON2.hash, _composed(password)))


async def is_password(password: str, stored: str | None) -> bool:
    password = _composed(password[: MAX_PASSWORD_LENGTH + 1])
    if stored is None:
        # The same work, so that the wait does not tell whether the account exists.
        await asyncio.wrap_future(_HASHING.submit(_ARGON2.hash, password))
        return False
    return await asyncio.wrap_future(_HASHING.submit(_ARGON2.verify, password, stored))


def _is_easy(password: str, username: str) -> bool:
    from zxcvbn import zxcvbn  # Its word lists are large, and passwords are seldom set.

    if password.lower() == username or len(set(password)) < 4:
        return True
    # Below 2 is under a million guesses. Its work grows quickly with length.
    return zxcvbn(password[:64], [username, "stratl"])["score"] < 2


def _composed(password: str) -> str:
    # Keyboards differ in how they encode an accent.
    return unicodedata.normalize("NFKC", password)
