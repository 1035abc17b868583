"""The engine, beyond what `_native` gives it."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, overload

from ferz import _native
from ferz._errors import Diagnostic, QuerySyntaxError
from ferz._explanation import Explanation

if TYPE_CHECKING:
    from typing_extensions import Self

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Engine(_native.Engine):
    """A Prolog program, and the machine that answers queries about it. Its output goes to `sys.stdout`.

    `time` in seconds, `inferences` and `memory` in bytes limit each query and each consult. Programs reach no
    `files`, `environment` or `shell` unless those are allowed here. `iso` asks for strict ISO Prolog.

    One thread uses an engine at a time. Give each other thread a `fork()`.
    """

    def __init__(
        self,
        *,
        time: float | None = None,
        inferences: int | None = None,
        memory: int | None = None,
        iso: bool = False,
        files: bool = False,
        environment: bool = False,
        shell: bool = False,
    ) -> None:
        self._start((time, inferences, memory), iso, (files, environment, shell))

    def consult_file(self, path: str | os.PathLike[str]) -> list[Diagnostic]:
        """Like `consult`, for a file. The sandbox does not apply to this file, but it does to any that it loads."""
        os.stat(path)
        return self._consult_file(path)

    def fork(self) -> Self:
        """A copy, with the same program, predicates and limits. No change to one shows in the other."""
        copy = type(self).__new__(type(self))
        vars(copy).update(vars(self))
        self._fork_into(copy)
        return copy

    @overload
    def predicate(
        self, function: _Function, /, *, name: str | None = None, outputs: int | None = None
    ) -> _Function: ...

    @overload
    def predicate(
        self, /, *, name: str | None = None, outputs: int | None = None
    ) -> Callable[[_Function], _Function]: ...

    def predicate(
        self, function: _Function | None = None, /, *, name: str | None = None, outputs: int | None = None
    ) -> _Function | Callable[[_Function], _Function]:
        """A decorator that makes a function a predicate, whose first arguments are the function's own.

        A plain function is a test. A generator has one more argument, which takes each value that it yields.
        `outputs` says otherwise how many more there are: a function returns them, as a tuple if there are several.
        An exception passes through Prolog, as `error(python_error(Class, Exception), _)`, and comes back as itself.
        """
        if function is None:
            return lambda function: self.predicate(function, name=name, outputs=outputs)
        if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
            raise TypeError("a predicate cannot be async")
        parameters = inspect.signature(function).parameters.values()
        if any(own.kind is own.VAR_POSITIONAL for own in parameters):
            raise TypeError("a predicate has a fixed number of arguments, so it cannot take *args")
        inputs = sum(own.kind in (own.POSITIONAL_ONLY, own.POSITIONAL_OR_KEYWORD) for own in parameters)
        yields = inspect.isgeneratorfunction(function)
        self._define(name or function.__name__, function, (inputs, int(yields) if outputs is None else outputs), yields)
        return function

    def why(self, goal: str, /, **bindings: Any) -> Explanation:
        """The proof of the goal's first answer; or, if it has none, why not."""
        return self._inquire("why", goal, bindings)

    def whynot(self, goal: str, /, **bindings: Any) -> Explanation:
        """Why the goal fails, or does not end."""
        return self._inquire("whynot", goal, bindings)

    def explain(self, goal: str, /, **bindings: Any) -> Explanation:
        """The goal's whole search, as `ferz --explain` tells it."""
        text, page = self._explain(self._spelled_out(goal, bindings), None)
        return Explanation(text, lambda: page, is_whole_page=True)

    def explain_queens(self, size: int, *, every: bool = False) -> Explanation:
        """How the loaded `queens/2` and `place_queen/4` fill a board, up to the first solution or `every` one."""
        text, page = self._explain("", (size, every))
        return Explanation(text, lambda: page, is_whole_page=True)

    def _inquire(self, question: str, goal: str, bindings: dict[str, Any]) -> Explanation:
        # Reading the goal by itself shows that it cannot reach out of its brackets.
        self.query(goal)
        _, text = self._output_of(f"{question}(({_without_stop(goal)}\n))", bindings)

        def page() -> str | None:
            try:
                return self.fork().explain(goal, **bindings).html
            except QuerySyntaxError:
                return None

        return Explanation(text, page)

    def _spelled_out(self, goal: str, bindings: dict[str, Any]) -> str:
        """The search takes only text, so values are written with their quotes."""
        if not bindings:
            return goal
        for name in bindings:
            if not name.isidentifier():
                raise ValueError(f"{name!r} is not the name of a variable")
        self.query(goal)
        equations = "".join(f"{name} = {_native.written(value)}, " for name, value in bindings.items())
        return f"{equations}({_without_stop(goal)}\n)"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()


def _without_stop(goal: str) -> str:
    return goal.strip().removeprefix("?-").removesuffix(".")
