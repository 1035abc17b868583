"""`%%prolog` and `%query`, for IPython and Jupyter."""

import re
import sys
from itertools import islice
from typing import Any

from ferz._engine import Engine
from ferz._errors import PrologError

_SHOWN_ANSWERS = 10
_FIRST_NAME = re.compile(r"^[a-z]\w*", re.MULTILINE)


def register(shell: Any) -> None:
    def engine() -> Engine:
        own = shell.user_ns.get("prolog")
        if not isinstance(own, Engine):
            raise TypeError("the variable prolog must be a ferz.Engine")
        return own

    def prolog(line: str, cell: str) -> None:
        """Loads the cell into the engine `prolog`, in place of the last one of that name.

        The name is the word after `%%prolog`, or else that of the cell's first predicate.
        """
        first = _FIRST_NAME.search(cell)
        try:
            # The first line is the magic's own.
            messages = engine().consult(line.strip() or (first[0] if first else "cell"), "\n" + cell)
        except PrologError as error:
            messages = error.diagnostics
        for message in messages:
            print(message, file=sys.stderr)

    def query(line: str) -> None:
        """Prints the first ten answers to a query of the engine `prolog`."""
        try:
            with engine().query(line) as answers:
                count = 0
                for count, answer in enumerate(islice(answers, _SHOWN_ANSWERS), 1):
                    print(f"{answer}.")
                if count == 0:
                    print("false.")
                elif count == _SHOWN_ANSWERS:
                    print("... there may be more")
        except PrologError as error:
            print(error, file=sys.stderr)

    shell.user_ns.setdefault("prolog", Engine())
    for function, kind in [(prolog, "cell"), (query, "line")]:
        # Otherwise IPython would put Python's values in place of {Goal} and $Name.
        vars(function)["_ipython_magic_no_var_expand"] = True
        shell.register_magic_function(function, kind)
