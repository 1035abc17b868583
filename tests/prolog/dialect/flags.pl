% Flags that change how programs run, and those that say they change nothing.

all(Goal) :- all(Goal, Goal).

all(Shown, Goal) :-
    catch(findall(Shown, Goal, Found), error(Found, _), true),
    \+ \+ ( numbervars(Found, 0, _), print(Found), nl ).

same(X, X).
wraps(X, f(X)).
inside(X) :- X = g(Y), Y = h(X).

under(Flag, Value, Goals) :- set_prolog_flag(Flag, Value), forall(member(Goal, Goals), all(yes, Goal)).

% Every way to unify obeys occurs_check, also in clauses that have run before.
%? wraps(A, A), inside(_), under(occurs_check, true, [X = f(X), same(X, f(X)), wraps(X, X), inside(_), arg(1, f(g(X)), X), memberchk(X, [f(X)])])
%> []
%> []
%> []
%> []
%> []
%> []
%? assertz(stored(Y, [Y])), under(occurs_check, true, [stored(X, X), retract(stored(X, X)), X \= f(X), wraps(a, _)])
%> []
%> []
%> [yes]
%> [yes]
%? under(occurs_check, error, [X = f(X), wraps(X, X), wraps(a, _), unify_with_occurs_check(X, f(X))])
%> occurs_check(A,f(A))
%> occurs_check(A,f(A))
%> [yes]
%> []
%? under(occurs_check, true, [wraps(X, X)]), under(occurs_check, false, [wraps(X, X)])
%> []
%> [yes]
%? all(set_prolog_flag(occurs_check, sometimes))
%> domain_error(flag_value,occurs_check+sometimes)

%? set_prolog_flag(float_zero_div, infinity), set_prolog_flag(float_undefined, nan), X is -1 / 0.0, Y is 0.0 / 0.0, X =:= -inf, Y =\= Y, all(_ is 1.0e308 * 10)
%> evaluation_error(float_overflow)
%? set_prolog_flag(float_overflow, infinity), X is 1.0e308 * 10, X =:= inf, all(_ is 1 / 0.0)
%> evaluation_error(zero_divisor)
%? create_prolog_flag(level, 1, [type(integer)]), create_prolog_flag(level, 2, [keep(true)]), all(current_prolog_flag(level, _)), all(set_prolog_flag(level, high))
%> [current_prolog_flag(level,1)]
%> type_error(integer,high)
%? create_prolog_flag(fixed, yes, [access(read_only)]), all(set_prolog_flag(fixed, no))
%> permission_error(modify,flag,fixed)
%? set_prolog_flag(gc, true), set_prolog_flag(optimise, true)
%? set_prolog_flag(last_call_optimisation, false)
%! the flag last_call_optimisation has no effect in ferz
