import pickle
from fractions import Fraction

import pytest

from ferz import PrologError, String, Term, Var

VALUES = [
    ("x), halt, (y", "'x), halt, (y'"),
    ("[]", "'[]'"),
    ("é\0", "'é\\0\\'"),
    (-7, "-7"),
    (2**64, "18446744073709551616"),
    (-(2**63) - 1, "-9223372036854775809"),
    (1.0, "1.0"),
    (Fraction(-1, 3), "-1r3"),
    ([1, [], ["a"]], "[1, [], [a]]"),
    (("a", 1), "a-1"),
    ((1, 2, 3), "-(1, 2, 3)"),
    (True, "@(true)"),
    (False, "@(false)"),
    (None, "@(none)"),
    (String("text"), '"text"'),
    ({"a": [None], 2: {}}, "_{a: [@(none)], 2: _{}}"),
    (Term("f", Term("-", 1), Term("[|]", 1, "end")), "f(-(1), [1|end])"),
]


@pytest.mark.parametrize(("value", "text"), VALUES)
def test_a_value_is_its_term_and_comes_back(engine, value, text):
    answer = engine.once(f"Given =@= {text}, Back = {text}", Given=value)
    assert answer.Back == value and type(answer.Back) is type(value)
    assert pickle.loads(pickle.dumps(answer)) == answer


def test_an_integer_may_have_more_digits_than_python_writes(engine):
    assert engine.once("Y is -X", X=7**20_000).Y == -(7**20_000)


def test_variables_and_constraints(engine):
    assert engine.once("X = f(1, Y, 2, 3)", X=Term("f", Var("A"), Var("A"), Var(), Var())).Y == 1
    answer = engine.once("dif(X, a), _Hidden = 1, Y = (p :- q)")
    assert dict(answer) == {"X": Var("X"), "Y": Term(":-", "p", "q")}
    assert str(answer) == "Y = (p:-q), dif(X, a)"
    assert pickle.loads(pickle.dumps(answer)).constraints == (Term("dif", Var("X"), "a"),)


def test_an_answer_with_no_values_is_true(engine):
    assert engine.once("true") and str(engine.once("true")) == "true"
    assert engine.once("fail") is None


def test_any_other_object_is_a_handle(engine):
    own = object()
    engine.add("kept", [(own,)])
    assert engine.once("garbage_collect, kept(X), X == Same, X \\== Other", Same=own, Other=object()).X is own
    with pytest.raises(PrologError, match="handle"):
        engine.once("kept(X), atom_length(X, _)")


def test_unfit_values_are_refused(engine):
    ring = [1]
    ring.append({"next": ring})
    for unfit, fault in [(ring, ValueError), ((1,), TypeError), ({1.5: 1}, TypeError), ("\ud800", UnicodeError)]:
        with pytest.raises(fault):
            engine.once("X = _", X=unfit)
    for cyclic in ["X = f(X)", "X = [a|X]", "X = [X]"]:
        with pytest.raises(ValueError, match="cyclic"):
            engine.once(cyclic)
    with pytest.raises(ValueError, match="no such variable"):
        engine.once("true", X=1)


def test_depth_and_sharing_cost_only_their_size(engine):
    deep, shared = [], []
    for _ in range(1_000_000):
        deep = [deep]
    for _ in range(80):
        shared = [shared, shared]
    answer = engine.once("Deep = _Deep, Shared = _Shared", _Deep=deep, _Shared=shared)
    depth, rest = 0, answer.Deep
    while rest:
        depth, rest = depth + 1, rest[0]
    assert depth == 1_000_000
    halves = answer.Shared[1][1]
    assert halves[0] is halves[1]
