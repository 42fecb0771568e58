"""Adding methods that are written in Python to the classes of _native.

A subclass would do the same, but the interpreter calls a native method quickly only on its very own class.
"""

from collections.abc import Callable
from typing import Any, TypeVar

_Function = TypeVar("_Function", bound=Callable[..., Any])


def method_of(cls: type, wrap: Callable[[Any], object] | None = None) -> Callable[[_Function], _Function]:
    """Makes a function a method, or whatever `wrap` makes of it."""

    def add(function: _Function) -> _Function:
        function.__qualname__ = f"{cls.__name__}.{function.__name__}"
        setattr(cls, function.__name__, wrap(function) if wrap else function)
        return function

    return add
