"""A small, fast Prolog that explains itself.

>>> from ferz import Engine
>>> engine = Engine()
>>> engine.consult("family.pl", "parent(tom, bob). parent(tom, liz).")
[]
>>> [answer.Child for answer in engine.query("parent(Who, Child)", Who="tom")]
['bob', 'liz']
"""

from typing import Any

from ferz._engine import Engine
from ferz._errors import (
    Diagnostic,
    InferenceLimitError,
    LimitError,
    LoadError,
    MemoryLimitError,
    PrologError,
    QuerySyntaxError,
    TimeLimitError,
)
from ferz._explanation import Explanation
from ferz._native import Query
from ferz._terms import Answer, String, Term, Var

__all__ = [
    "Answer",
    "Diagnostic",
    "Engine",
    "Explanation",
    "InferenceLimitError",
    "LimitError",
    "LoadError",
    "MemoryLimitError",
    "PrologError",
    "Query",
    "QuerySyntaxError",
    "String",
    "Term",
    "TimeLimitError",
    "Var",
    "load_ipython_extension",
]

# Pickles and tracebacks name a class by the place where it is public.
for _name in __all__:
    if isinstance(_public := globals().get(_name), type) and _public is not Query:
        _public.__module__ = __name__


def load_ipython_extension(shell: Any) -> None:
    """What `%load_ext ferz` calls: it adds `%%prolog` and `%query`, and the engine `prolog`."""
    from ferz._magics import register

    register(shell)
