"""ferz beside janus-swi and pyswip, interleaved in one run. ../README.md has the method."""

import importlib.util
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROUNDS = 5
POLICY = str(Path(__file__).with_name("policy.pl"))
REQUESTS = [(f"u{number * 7919 % 100_000}", f"d{number * 613 % 48_000}") for number in range(20_000)]


@dataclass
class System:
    """The same work, as each library's manual would have it done."""

    decide: Callable[[str, str], Any]
    look_up: Callable[[str], Any]
    numbers: Callable[[], Iterable[Any]]
    add: Callable[[str, int], Any]
    call_back: Callable[[], Any]
    has_added: Callable[[], Any]


def successor(number: int) -> int:
    return number + 1


def with_ferz() -> System:
    from ferz import Engine, Term

    engine = Engine()
    engine.predicate(successor, outputs=1)
    engine.consult_file(POLICY)
    return System(
        lambda user, document: engine.once("decide(U, read, D, Verdict)", U=user, D=document).Verdict,
        lambda document: engine.once("filed(D, Folder)", D=document).Folder,
        lambda: [answer.N for answer in engine.query("between(1, 100000, N)")],
        lambda name, number: engine.add(Term("score", name, number)),
        lambda: engine.once("aggregate_all(sum(_M), (between(1, 100000, _N), successor(_N, _M)), Sum)").Sum,
        lambda: engine.once("aggregate_all(count, score(_, _), Count)").Count,
    )


def with_janus() -> System:
    import janus_swi as janus

    janus.consult(POLICY)
    calls = "aggregate_all(sum(_M), (between(1, 100000, _N), py_call('__main__':successor(_N), _M)), Sum)"
    return System(
        lambda user, document: janus.query_once("decide(U, read, D, Verdict)", {"U": user, "D": document})["Verdict"],
        lambda document: janus.query_once("filed(D, Folder)", {"D": document})["Folder"],
        lambda: [answer["N"] for answer in janus.query("between(1, 100000, N)")],
        lambda name, number: janus.query_once("assertz(score(Name, N))", {"Name": name, "N": number}),
        lambda: janus.query_once(calls)["Sum"],
        lambda: janus.query_once("aggregate_all(count, score(_, _), Count)")["Count"],
    )


def with_pyswip() -> System:
    from pyswip import Prolog, registerForeign

    def first(text: str) -> Any:
        [answer] = Prolog.query(text, maxresult=1)
        return answer

    def foreign(number: int, result: Any) -> bool:
        result.value = successor(number)
        return True

    Prolog.consult(POLICY)
    registerForeign(foreign, name="successor", arity=2)
    return System(
        lambda user, document: first(f"decide({user}, read, {document}, Verdict)")["Verdict"],
        lambda document: first(f"filed({document}, Folder)")["Folder"],
        lambda: [answer["N"] for answer in Prolog.query("between(1, 100000, N)")],
        lambda name, number: Prolog.assertz(f"score({name}, {number})"),
        lambda: first("aggregate_all(sum(_M), (between(1, 100000, _N), successor(_N, _M)), Sum)")["Sum"],
        lambda: first("aggregate_all(count, score(_, _), Count)")["Count"],
    )


SYSTEMS = {"ferz": with_ferz, "janus_swi": with_janus, "pyswip": with_pyswip}


def measure(system: System) -> dict[str, tuple[float, Any]]:
    """For each measure, its microseconds and what it has found."""
    names = [f"n{number}" for number in range(50_000)]

    def add() -> Any:
        for number, name in enumerate(names):
            system.add(name, number)
        return system.has_added()

    work: dict[str, tuple[int, Callable[[], Any]]] = {
        "An authoriser's decision": (len(REQUESTS), lambda: [system.decide(*one) for one in REQUESTS].count("deny")),
        "A one-fact query": (50_000, lambda: [system.look_up("d7") for _ in range(50_000)][-1]),
        "Each further answer": (100_000, lambda: sum(system.numbers())),
        "Adding a fact": (len(names), add),
        "A call from Prolog into Python": (100_000, system.call_back),
    }
    # This builds the indexes.
    for request in REQUESTS[:2000]:
        system.decide(*request)
    results = {}
    for name, (count, run) in work.items():
        start = time.process_time()
        found = run()
        results[name] = ((time.process_time() - start) / count * 1e6, found)
    return results


def main() -> None:
    if len(sys.argv) > 1:
        print(json.dumps(measure(SYSTEMS[sys.argv[1]]())))
        return
    systems = [name for name in SYSTEMS if importlib.util.find_spec(name)]
    rounds = [
        {name: json.loads(subprocess.check_output([sys.executable, __file__, name])) for name in systems}
        for _ in range(ROUNDS)
    ]
    print(f"| Speed of ferz | µs | {' | '.join(f'× {name}' for name in systems[1:])} |")
    print("|" + " --- |" * (len(systems) + 1))
    for name in rounds[0]["ferz"]:
        if len({str(results[name][1]) for run in rounds for results in run.values()}) > 1:
            sys.exit(f"{name}: the answers differ")
        own = statistics.median(run["ferz"][name][0] for run in rounds)
        ratios = [
            statistics.median(run[peer][name][0] / run["ferz"][name][0] for run in rounds) for peer in systems[1:]
        ]
        print(f"| {name} | {own:.2f} | {' | '.join(f'{ratio:.1f}' for ratio in ratios)} |")


if __name__ == "__main__":
    main()
