"""What workers share about the server itself. None of it belongs to a study."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from app.db.tables.base import Base


class Pulse(Base):
    """One row, which workers write each second of a lesson. A gap in it is an outage."""

    __tablename__ = "pulse"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    beat_at: Mapped[datetime]
    # Of the system's clock, so that several workers allow for each only once.
    steps: Mapped[int]


class Guesser(Base):
    """A browser, an address or a username, as a hash, in the limits on guessing."""

    __tablename__ = "guessers"

    key: Mapped[str] = mapped_column(primary_key=True)
    until: Mapped[datetime]  # When it is forgotten. Each wrong try moves this on.
