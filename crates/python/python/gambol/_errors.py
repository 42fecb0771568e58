"""The exceptions. All are ValueErrors."""


class InvalidMoveError(ValueError):
    """The text is not written like a move."""

    __module__ = "gambol"


class IllegalMoveError(ValueError):
    """The move cannot be played in the position."""

    __module__ = "gambol"


class AmbiguousMoveError(ValueError):
    """The text fits several legal moves."""

    __module__ = "gambol"


class RangeError(IndexError, ValueError):
    """There is no such square, or no move to take back. Scripts catch these as IndexError."""
