"""Combinatorial game theory: exact values, temperatures, thermographs and Go endgames.

Every name of the language's library is an attribute of this module, with its help as its docstring.

>>> import miai
>>> miai.temperature(miai.game("{10|{8|0}}") + 1)
2
"""

from __future__ import annotations

import functools
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from . import _values
from ._errors import Error, Place
from ._session import Session
from ._values import Dictionary, Function, Game, LongList, Player, Record, Svg, Table, Value

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell

    def game(text: str) -> Game | int | Fraction: ...


__all__ = [
    "Dictionary",
    "Error",
    "Function",
    "Game",
    "LongList",
    "Place",
    "Player",
    "Record",
    "Session",
    "Svg",
    "Table",
    "Value",
    "evaluate",
    "game",
]

_HELP_WIDTH = 88


def evaluate(expression: str) -> Any:
    """The value of one expression of the language, such as a function to pass to `hunt`."""
    return _values.to_python(_values.library().evaluate(expression))


@functools.cache
def _library_names() -> frozenset[str]:
    return frozenset(_values.library().names())


# Nothing is stored among the globals, where the library's `list` and `set` would hide Python's.
@functools.cache
def __getattr__(name: str) -> Any:
    if name.startswith("_") or name not in _library_names():
        raise AttributeError(f"module 'miai' has no attribute {name!r}")
    value = _values.to_python(_values.constant(name))
    if isinstance(value, Function):
        vars(value).update(__name__=name, __doc__=_values.library().help(name, _HELP_WIDTH))
    return value


def __dir__() -> list[str]:
    return sorted({*__all__, *_library_names()})


def load_ipython_extension(shell: InteractiveShell) -> None:
    """What `%load_ext miai` calls. It adds the cell magic `%%miai`."""
    from ._magic import Magics

    shell.register_magics(Magics)
