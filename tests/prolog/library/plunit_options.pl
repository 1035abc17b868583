% What a unit inherits, and the options that limit a test.

:- module(outer, []).

:- op(700, xfx, beats).

rock beats scissors.

spin :- spin.

:- begin_tests(operators).
test(inherited, X == rock) :- X beats scissors.
:- end_tests(operators).

:- begin_tests(slow, [timeout(0.05)]).
test(by_unit) :- spin.
test(own_limit, timeout(30)) :- sleep(0.1).
test(expected, throws(time_limit_exceeded)) :- spin.
:- end_tests(slow).

:- begin_tests(endless).
test(loop) :- spin.
:- end_tests(endless).

%? run_tests(operators), \+ current_op(_, _, user:beats)
%! % tests: 1 passed
%? run_tests(slow)
%! test slow:by_unit failed
%! the exception time_limit_exceeded
%! % tests: 2 passed, 1 failed
%= 1
%? set_test_options([timeout(0.05)]), run_tests(endless)
%! % tests: 1 failed
%= 1
%? run_tests(operators, [silent(true), load(always)])
%? set_test_options([jobs(4)])
%! the option jobs of set_test_options/1 has no effect in ferz
