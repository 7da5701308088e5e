"""The pictures that researchers' texts show."""

from sqlalchemy import LargeBinary
from sqlalchemy.orm import Mapped, mapped_column

from app.db.tables.base import Base


class StoredFigure(Base):
    """Named by its content, so a row never changes, and a text that names it fixes the picture."""

    __tablename__ = "figures"

    id: Mapped[str] = mapped_column(primary_key=True)  # A hash of `content`, and its file's ending.
    content: Mapped[bytes] = mapped_column(LargeBinary)
    # As a PNG on white, for a sketch to lie over. Drawing an SVG would hold up the whole worker.
    flat: Mapped[bytes] = mapped_column(LargeBinary)
