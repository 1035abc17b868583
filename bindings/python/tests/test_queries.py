import gc
import pickle
import resource
import weakref

import pytest

import ferz
from ferz import Engine, PrologError, Term, Var


def test_queens(engine, examples):
    engine.consult_file(examples / "queens.pl")
    boards = [answer.Qs for answer in engine.query("queens(N, Qs)", N=8)]
    assert len(boards) == 92 and boards[0] == [1, 7, 5, 8, 2, 4, 6, 3]
    with pytest.raises(FileNotFoundError):
        engine.consult_file(examples / "absent.pl")


def test_a_faulty_program_is_refused_whole(engine):
    engine.consult("policy.pl", "allow(ann).")
    with pytest.raises(ferz.LoadError) as caught:
        engine.consult("policy.pl", "allow(bob).\nallow(.")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), copy.file, copy.line, str(copy)) == (ferz.LoadError, "policy.pl", 2, str(caught.value))
    assert [answer.X for answer in engine.query("allow(X)")] == ["ann"]
    assert engine.consult("more.pl", "deny(Who, Unused) :- alow(Who).")[0].severity == "warning"
    assert engine.check()[0].help == "did you mean allow/1?"


def test_errors_have_their_terms_and_places(engine):
    engine.consult("share.pl", "\nshare(N, S) :- S is 100 / N.")
    with pytest.raises(PrologError) as caught:
        engine.once("share(0, _)")
    assert (caught.value.term.args[0], caught.value.line) == (Term("evaluation_error", "zero_divisor"), 2)
    with pytest.raises(ferz.QuerySyntaxError):
        engine.query("f(")
    with pytest.raises(PrologError) as caught:
        engine.once("halt(3)")
    assert caught.value.term == Term("halt", 3)


def test_limits_and_the_sandbox(examples):
    engine = Engine(inferences=10_000)
    for limits, goal, fault in [
        ({}, "repeat, fail", ferz.InferenceLimitError),
        ({"time": 0.01, "inferences": 2**60}, "repeat, fail", ferz.TimeLimitError),
        ({"memory": 1 << 20}, "length(_, 10000000)", ferz.MemoryLimitError),
    ]:
        with pytest.raises(fault):
            engine.once(goal, **limits)
    with pytest.raises(PrologError, match="permission"):
        engine.once("open(Path, read, _)", Path=str(examples / "queens.pl"))
    assert Engine(files=True).once("exists_file(Path)", Path=str(examples / "queens.pl"))
    with pytest.raises(ValueError):
        Engine(time=-1)


def test_output_goes_to_pythons_streams(engine, capsys):
    engine.once("write(héllo), format(user_error, 'oh~n', []), forall(between(1, 50000, _), write(ab))")
    assert capsys.readouterr() == ("héllo" + "ab" * 50000, "oh\n")


def test_leaving_a_loop_ends_its_query(engine):
    engine.consult("context.pl", ":- dynamic context/1.")
    text = "call_cleanup(between(1, inf, N), flag(ended, _Old, _Old + 1))"
    for _ in engine.query(text, assume=[Term("context", "a")]):
        break
    with engine.query(text, assume=[Term("context", "b")]) as kept:
        assert next(kept).N == 1 and engine.once("context(b)")
    with pytest.raises(KeyError):
        for _ in engine.query(text):
            raise KeyError
    assert engine.once("flag(ended, 3, 3), \\+ context(_)") and list(kept) == []


def test_queries_nest(engine):
    engine.add("n", [(1,), (2,)])
    assert engine.add("double", ((2 * answer.N,) for answer in engine.query("n(N)"))) == 2
    pairs = [(one.N, other.D) for one in engine.query("n(N)") for other in engine.query("double(D)")]
    assert pairs == [(1, 2), (1, 4), (2, 2), (2, 4)]
    assert [engine.retract(Term("double", Var())) for _ in engine.query("n(_)")] == [2, 0]
    with pytest.raises(RuntimeError, match="has been closed"):
        list(zip(engine.query("n(N)"), engine.query("n(N)")))
    with pytest.raises(TypeError, match="text"):
        engine.add("n", ["ab"])


def test_a_forgotten_query_spends_nothing_of_the_next_ones():
    engine = Engine(inferences=2000)
    forgotten = engine.query("member(X, [1, 2])")
    next(forgotten)
    assert all(engine.once("forall(between(1, 100, _), true)") for _ in range(100))
    assert next(forgotten).X == 2


def test_a_query_outlives_a_name_but_not_a_close():
    answers = Engine().query("between(1, 3, N)")
    assert next(answers).N == 1 and next(answers).N == 2
    with Engine() as engine:
        answers = engine.query("between(1, 3, N)")
        next(answers)
    with pytest.raises(RuntimeError, match="closed"):
        next(answers)
    engine.close()


def test_forks_are_apart(engine):
    engine.predicate(lambda: 7, name="seven", outputs=1)
    copy = engine.fork()
    copy.add(Term("own", 1))
    assert copy.once("own(1), seven(7)") and engine.once("\\+ current_predicate(own/1)")


def test_an_engine_that_its_predicate_refers_to_is_collected():
    def make():
        engine = Engine()
        engine.predicate(lambda: engine.once("true"), name="again")
        return weakref.ref(engine)

    reference = make()
    gc.collect()
    assert reference() is None


def resident_pages():
    with open("/proc/self/statm") as sizes:
        return int(sizes.read().split()[1])


def test_a_million_queries_leave_memory_flat(engine):
    engine.predicate(lambda value: True, name="accepts")

    def ask(numbers):
        for number in numbers:
            assert engine.once("accepts(X), Y = f(X)", X=[f"guest{number}", object()])
        return resident_pages() * resource.getpagesize()

    early = ask(range(100_000))
    assert ask(range(100_000, 1_000_000)) < early + 4_000_000
