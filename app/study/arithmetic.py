"""Programs also import these from here."""

from app.content.arithmetic import MAX_BITS, MAX_DEPTH, Token, Unreadable, Value, value_of

__all__ = ["MAX_BITS", "MAX_DEPTH", "Token", "Unreadable", "Value", "value_of"]
