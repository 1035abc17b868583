import asyncio
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from ferz import Term


def test_a_running_query_lets_other_threads_run_but_not_in(engine):
    started, done = threading.Event(), threading.Event()
    engine.predicate(lambda: started.set() or True, name="started")
    engine.predicate(lambda: done.is_set(), name="done")
    with ThreadPoolExecutor() as pool:
        running = pool.submit(engine.once, "started, repeat, forall(between(1, 100000, _), true), done")
        started.wait()
        with pytest.raises(RuntimeError, match="another thread"):
            engine.once("true")
        done.set()
        assert running.result()


def test_forks_that_write_at_once_do_not_wait_for_each_other(engine, capsys):
    with ThreadPoolExecutor(4) as pool:
        forks = [engine.fork() for _ in range(4)]
        assert all(pool.map(lambda fork: fork.once("forall(between(1, 50000, _), writeln(line))"), forks))
    assert capsys.readouterr().out == "line\n" * 200_000


def test_no_other_thread_sees_what_a_query_assumes(engine):
    with engine.query("repeat", assume=[Term("context", "secret")]) as answers, ThreadPoolExecutor() as pool:
        next(answers)
        with pytest.raises(RuntimeError, match="another thread or task"):
            pool.submit(engine.once, "context(_)").result()


def test_tasks_take_turns_and_the_loop_lives(engine):
    ticks = []

    async def ask(name):
        text = "member(N, [1, 2]), forall(between(1, 300000, _), true), findall(_C, context(_C), Seen)"
        return [answer.Seen async for answer in engine.query(text, assume=[Term("context", name)])]

    async def tick():
        while True:
            ticks.append(await asyncio.sleep(0))

    async def forever():
        async for _ in engine.query("repeat, fail"):
            pass

    async def main():
        ticker = asyncio.create_task(tick())
        assert await asyncio.gather(ask("a"), ask("b")) == [[["a"]] * 2, [["b"]] * 2]
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(forever(), 0.05)
        ticker.cancel()

    asyncio.run(main())
    assert len(ticks) > 10 and engine.once("\\+ context(_)")


@pytest.mark.parametrize("call", ["once(GOAL)", "consult('spin.pl', f':- {GOAL}.')", "once('writeln(on), sleep(99)')"])
def test_ctrl_c_stops_a_query(call):
    script = f"""
import ferz, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
engine, GOAL = ferz.Engine(), "writeln(on), catch((repeat, fail), _, true)"
try:
    engine.{call}
except KeyboardInterrupt:
    print(engine.once("X = stopped"))
"""
    with subprocess.Popen([sys.executable, "-uc", script], stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout.readline() == "on\n"
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=30)[0] == "X = stopped\n"
