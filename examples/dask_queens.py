"""Counts the solutions of the queens puzzle on a Dask cluster, one part of the search for each task.

    python dask_queens.py [SIZE] [SCHEDULER]

With no scheduler's address, it starts a local cluster.
"""

import sys
import threading
from pathlib import Path

from dask.distributed import Client, get_worker

from ferz import Engine

PROGRAM = Path(__file__).with_name("queens.pl")


def count_part(program: str, size: int, first_row: int) -> int:
    """The solutions whose first column has its queen in `first_row`."""
    # An engine cannot be sent to a worker, so each of a worker's threads loads its own, once.
    worker = get_worker()
    own = vars(worker).setdefault("engines", threading.local())
    if getattr(own, "program", None) != program:
        own.engine = Engine()
        own.engine.consult("queens.pl", program)
        own.program = program
    answer = own.engine.once("aggregate_all(count, queens(Size, [First|_]), Count)", Size=size, First=first_row)
    return int(answer.Count)


def main() -> None:
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 11
    options = {"address": sys.argv[2]} if len(sys.argv) > 2 else {"n_workers": 2, "dashboard_address": None}
    with Client(**options) as client:
        program = PROGRAM.read_text(encoding="utf-8")
        parts = [client.submit(count_part, program, size, row) for row in range(1, size + 1)]
        print(sum(client.gather(parts)))


if __name__ == "__main__":
    main()
