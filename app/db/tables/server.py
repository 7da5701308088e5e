"""What workers share about the server itself. None of it belongs to a study."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from app.db.tables.base import Table


class WrongCode(Table):
    """Kept for a minute, to limit guessing. Both the address and the guess are hashed."""

    __tablename__ = "wrong_codes"

    address: Mapped[str] = mapped_column(primary_key=True)
    guess: Mapped[str] = mapped_column(primary_key=True)
    tried_at: Mapped[datetime]
