"""What an engine has to say when something is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Diagnostic:
    """A message about a program, with its place and one way to mend it, where those are known."""

    severity: Literal["error", "warning", "note"]
    message: str
    file: str | None
    line: int | None
    column: int | None
    help: str | None

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}: " if self.file else ""
        return f"{place}{self.severity}: {self.message}" + (f"\nhelp: {self.help}" if self.help else "")


class PrologError(Exception):
    """Nothing caught a Prolog exception, which is `term`; or the program has halted, and that is `halt(Status)`.

    Raised with a `term` in a predicate, it throws that term.
    """

    def __init__(self, message: str = "", term: Any = None, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.term = term
        self.diagnostics = list(diagnostics)
        first = next((own for own in diagnostics if own.severity == "error"), None)
        self.file: str | None = first.file if first else None
        self.line: int | None = first.line if first else None


class QuerySyntaxError(PrologError):
    """A query could not be read."""


class LoadError(PrologError):
    """A program has faults, which `diagnostics` lists. None of it has been loaded."""


class LimitError(PrologError):
    """A query went over one of its limits."""


class TimeLimitError(LimitError):
    """A query used up its time."""


class InferenceLimitError(LimitError):
    """A query used up its inferences."""


class MemoryLimitError(LimitError):
    """A query ran out of memory, and did not catch that."""
