% Running unit tests, and what the report says.

:- dynamic lamp/0.

twice(N, M) :- M is 2 * N.

:- begin_tests(good, [setup(write('on ')), cleanup(write(off))]).
own(here).
test(inherits, M == 4) :- twice(2, M).
test(helper, [true(W = here)]) :- own(W).
test(every, all(N =:= [1.0, 2.0])) :- between(1, 2, N).
test(unordered, set(C == [b, a])) :- member(C, [a, b, a]).
test(refuses, fail) :- twice(1, 3).
test(raises, error(instantiation_error)) :- twice(_, _).
test(lit, [setup(assertz(user:lamp)), cleanup(retract(user:lamp))]) :- lamp.
test(dark, fail) :- lamp.
test(table, [forall(member(N-M, [0-0, 4-8]))]) :- twice(N, M).
test(unwritten, blocked(later)) :- fail.
test(elsewhere, condition(lamp)) :- fail.
test(loose) :- member(_, [1, 2]).
:- end_tests(good).

:- begin_tests(bad).
test(value, M == 5) :- twice(2, M).
test(row, [forall(between(1, 2, N)), M == 2]) :- twice(N, M).
test(ball, throws(up)) :- throw(down).
test(unready, setup(fail)).
test(claim) :- assertion(lamp).
:- end_tests(bad).

%? run_tests(good), \+ current_predicate(user:own/1)
%> on off
%! test good:loose passed, but left a choice point
%! % tests: 11 passed, 1 blocked, 1 skipped

%? run_tests(bad:value)
%! plunit.pl:24: test bad:value failed
%!     expected: 5
%!     got:      4
%! % tests: 1 failed
%= 1

%? run_tests
%> on off
%!     for:      between(1,2,2)
%!     got:      the exception down
%!     setup:    failure
%! % tests: 12 passed, 5 failed, 1 blocked, 1 skipped
%= 1

%? catch(run_tests(absent), error(Formal, _), print(Formal))
%> existence_error(unit_test,absent)
