"""Accounts, and what staff make in the workbench."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column

from app.db.tables.base import Base


class Role(StrEnum):
    RESEARCHER = "researcher"
    TEACHER = "teacher"
    RATER = "rater"


class Account(Base):
    """A member of staff."""

    __tablename__ = "accounts"

    id: Mapped[str] = mapped_column(primary_key=True)
    username: Mapped[str] = mapped_column(unique=True)
    role: Mapped[str]
    password_hash: Mapped[str | None]  # None while the account's access is removed.
    # Goes with each form. It outlasts a sign-in, so that a page left open can still be saved.
    form_token: Mapped[str]
    invited_by: Mapped[str | None] = mapped_column(ForeignKey("accounts.id"))  # None if first.
    created_at: Mapped[datetime]
    totp_secret: Mapped[str | None]  # None with no second factor.
    totp_step: Mapped[int] = mapped_column(default=0, server_default="0")  # Of the last code used.
    recovery_hashes: Mapped[list[str]] = mapped_column(JSON, default=list, server_default="[]")


class SignIn(Base):
    __tablename__ = "sign_ins"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"))
    expires_at: Mapped[datetime]
    used_at: Mapped[datetime | None]  # To within some minutes. None if it never times out.
    # The password was right, and it opens nothing until the second factor has been given.
    awaits_code: Mapped[bool] = mapped_column(default=False, server_default=false())
    offered_secret: Mapped[str | None]  # While a second factor is being set up.


class Link(Base):
    """Works once: it makes an account with `role`, or sets the password of `account_id`."""

    __tablename__ = "links"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    role: Mapped[str]
    account_id: Mapped[str | None] = mapped_column(ForeignKey("accounts.id"))
    made_by: Mapped[str | None] = mapped_column(ForeignKey("accounts.id"))  # None if by a command.
    expires_at: Mapped[datetime]


class Material(Base):
    """A strategy, condition or problem that a member of staff made."""

    __tablename__ = "materials"

    kind: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)  # In lower case.
    body: Mapped[dict[str, Any]]
    author_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"))
    revision: Mapped[int]
    saved_at: Mapped[datetime]


class TrialTurn(Base):
    """A turn that a member of staff tried in the workbench. No study holds it."""

    __tablename__ = "trial_turns"

    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), primary_key=True)
    trial: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    side: Mapped[int] = mapped_column(primary_key=True)  # A comparison has two.
    tutor: Mapped[dict[str, Any]]
    record: Mapped[dict[str, Any]]
    tried_at: Mapped[datetime]
