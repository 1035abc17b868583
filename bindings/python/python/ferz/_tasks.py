"""Queries under asyncio. That is imported only by a program that uses it."""

import sys
import threading

from ferz._native import Query
from ferz._terms import Answer

_WAIT_SECONDS = 0.001


def owner() -> tuple[int, int]:
    """The thread and the task that are running."""
    try:
        task = sys.modules["asyncio"].current_task()
    except (KeyError, RuntimeError):
        task = None
    return threading.get_ident(), id(task)


async def next_answer(query: Query) -> Answer:
    import asyncio

    try:
        # Even an answer that comes at once gives the other tasks a turn.
        await asyncio.sleep(0)
        while not (outcome := query._slice())[0]:
            await asyncio.sleep(_WAIT_SECONDS if query._is_waiting() else 0)
    except asyncio.CancelledError:
        query.close()
        raise
    if outcome[1] is None:
        raise StopAsyncIteration
    return outcome[1]
