import itertools

import pytest

from ferz import PrologError, Term


def test_tests_functions_and_generators(engine):
    closed = []

    @engine.predicate
    def is_even(number):
        return number % 2 == 0

    @engine.predicate(outputs=2)
    def split(number, by):
        return divmod(number, by)

    @engine.predicate
    def from_on(first):
        try:
            yield from itertools.count(first)
        finally:
            closed.append(first)

    answer = engine.once("from_on(7, N), is_even(N), split(N, 3, Q, R)")
    assert (answer.N, answer.Q, answer.R, closed) == (8, 2, 2, [7])
    assert engine.once("split(8, 3, 2, 0)") is None


def test_an_exception_comes_back_as_itself(engine):
    own = KeyError("gone")

    @engine.predicate
    def fail_late():
        yield 1
        raise own

    @engine.predicate
    def refuse():
        raise PrologError(term=Term("refused", 1))

    @engine.predicate
    def leave():
        raise SystemExit(4)

    with pytest.raises(KeyError) as caught:
        list(engine.query("fail_late(_)"))
    assert caught.value is own
    assert engine.once("catch((fail_late(_), fail), error(python_error('KeyError', E), _), true)").E is own
    assert engine.once("catch(refuse, refused(N), true)").N == 1
    with pytest.raises(SystemExit):
        engine.once("catch(leave, _, true)")
    assert engine.once("true")


def test_a_predicate_asks_its_own_engine(engine):
    engine.add("price", [("tea", 3), ("jam", 5)])
    leaked = []

    @engine.predicate(outputs=1)
    def total():
        leaked.append(engine.query("price(_, P)"))
        next(leaked[0])
        return sum(answer.P for answer in engine.query("price(_, P)"))

    @engine.predicate
    def doubled():
        for answer in list(engine.query("price(Item, _)")):
            yield 2 * engine.once("price(Item, P)", Item=answer.Item).P

    @engine.predicate
    def deeper():
        return engine.once("deeper")

    @engine.predicate
    def reload():
        engine.consult("other.pl", "")

    assert engine.once("total(T), findall(_D, doubled(_D), Ds)") == {"T": 8, "Ds": [6, 10]}
    with pytest.raises(RuntimeError, match="has been closed"):
        next(leaked[0])
    with pytest.raises(ValueError, match="32 deep"):
        engine.once("deeper")
    with pytest.raises(RuntimeError, match="inside a predicate"):
        engine.once("reload")


def test_a_query_cannot_be_advanced_from_inside_itself(engine):
    engine.predicate(lambda: next(answers), name="again")
    answers = engine.query("again")
    with pytest.raises(RuntimeError, match="running"):
        next(answers)


def test_unfit_predicates_are_refused(engine):
    async def later():
        pass

    for unfit in [later, lambda *many: True]:
        with pytest.raises(TypeError):
            engine.predicate(unfit)
    with pytest.raises(PrologError, match="permission"):
        engine.predicate(lambda term: True, name="atom")
