"""The terms that Python has no value for, and answers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ferz._native import written


class Term:
    """A compound term: `Term("allow", "owner")` is `allow(owner)`, and matches `case Term("allow", [reason])`."""

    __slots__ = ("args", "name")
    __match_args__ = ("name", "args")

    def __init__(self, name: str, /, *args: Any) -> None:
        self.name = name
        self.args = args

    def __eq__(self, other: object) -> bool:
        return self.name == other.name and self.args == other.args if isinstance(other, Term) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.name, self.args))

    def __reduce__(self) -> tuple[type[Term], tuple[Any, ...]]:
        return type(self), (self.name, *self.args)

    def __repr__(self) -> str:
        return f"Term({', '.join(map(repr, (self.name, *self.args)))})"

    def __str__(self) -> str:
        return written(self)


@dataclass(frozen=True)
class Var:
    """An unbound variable. Within one value, equal names are the same variable, but each `_` is a new one."""

    name: str = "_"

    def __str__(self) -> str:
        return self.name


class String(str):
    """A Prolog string, `"text"`. A plain `str` is an atom."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"String({super().__repr__()})"


class Answer(Mapping[str, Any]):
    """The values of a query's variables, as attributes and by name. It is true even if it has none.

    Variables whose names start with `_` are left out.
    """

    constraints: tuple[Any, ...] = ()
    """The goals that are still pending on its variables, such as `dif(X, a)`."""

    def __getitem__(self, name: str) -> Any:
        if name == "constraints":
            raise KeyError(name)
        return vars(self)[name]

    def __iter__(self) -> Iterator[str]:
        return (name for name in vars(self) if name != "constraints")

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"Answer({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"

    def __str__(self) -> str:
        bound = [f"{name} = {written(value)}" for name, value in self.items() if not _is_named(value, name)]
        return ", ".join([*bound, *map(str, self.constraints)]) or "true"

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


def _is_named(value: Any, name: str) -> bool:
    return isinstance(value, Var) and value.name == name
