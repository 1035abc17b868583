% Depth limits, cleanup with a reason, checks of determinism, and calls that see another module.

all(Goal) :- all(Goal, Goal).

all(Shown, Goal) :-
    catch(findall(Shown, Goal, Found), error(Found, _), true),
    \+ \+ ( numbervars(Found, 0, _), print(Found), nl ).

count(0).
count(N) :- N > 0, M is N - 1, count(M).
spin :- spin.

ending(Goal, Then) :-
    ignore(catch(( setup_call_catcher_cleanup(true, Goal, Why, ( print(Why), nl )), Then ), _, true)).

:- det(single/1).
single(one).
single(two) :- member(_, [1, 2]).

rest(X) :- $, member(X, [1, 2]).

:- module_transparent whose/1.
whose(Module) :- context_module(Module).

:- dynamic exception/3.
exception(undefined_predicate, late/1, retry) :- assertz(late(made)).
exception(undefined_global_variable, lazy, retry) :- nb_setval(lazy, set).

%? all(R, call_with_depth_limit(true, 5, R)), all(R, once(call_with_depth_limit(count(3), 9, R))), all(R, call_with_depth_limit(spin, 50, R)), all(R, call_with_depth_limit(fail, 5, R))
%> [1]
%> [4]
%> [depth_limit_exceeded]
%> []
%? ending(true, true), ending(fail, true), ending(member(_, [1, 2]), !), ending(throw(up), true), ending(member(_, [1, 2]), throw(later))
%> exit
%> fail
%> !
%> exception(up)
%> external_exception(later)
%? all(N, ( call_residue_vars(( freeze(_, true), dif(X, a), X = b ), Vs), length(Vs, N) ))
%> [1]
%? all(single(one)), all(single(two)), all(single(three))
%> [single(one)]
%> determinism_error(single/1,det,nondet,property)
%> determinism_error(single/1,det,fail,property)
%? all(rest(2)), all(rest(_)), all(rest(3))
%> [rest(2)]
%> determinism_error(rest/1,det,nondet,guard)
%> determinism_error(rest/1,det,fail,guard)
%? all(M, whose(M)), all(M, @(whose(M), other))
%> [user]
%> [other]
%? G = late(_), all(G), all(nb_getval(lazy, _))
%> [late(made)]
%> [nb_getval(lazy,set)]
%? at_halt(writeln(first)), at_halt(writeln(second)), halt
%> second
%> first
%? freeze(X, true), all(yes, X =@= _), all(N, ( copy_term([A], A-B, _, C-D), C \== A, D == B, N = renamed ))
%> []
%> [renamed]

% A rule of => matches without binding the caller's variables, and can be asserted.
sign(X, Sign), X = 0 => Sign = zero.
sign(_, Sign) => Sign = unknown.

%? all(sign(0, _)), all(sign(_, _))
%> [sign(0,zero)]
%> [sign(A,unknown)]
%? assertz((pick(a, R) => R = first)), assertz((pick(b, R) => R = second)), all(pick(b, _)), all(pick(_, _))
%> [pick(b,second)]
%> existence_error(matching_rule,pick(A,B))

:- det(down/1).
:- det(up/1).
down(0) :- !.
down(N) :- M is N - 1, up(M).
up(N) :- down(N).

:- det(inner/1).
inner(outer) :- !, inner(middle), !.
inner(middle).
inner(middle).

steps(0) => true.
steps(N) => $, $(M is N - 1), steps(M).

kind(a, Kind) => Kind = 1.
kind(b, Kind) => Kind = 2.
kind(f(X), Kind), X > 0 => Kind = 3.
kind(f(_), Kind) => Kind = 4.
kind([_|_], Kind) => Kind = 5.
kind(1.5, Kind) => Kind = 6.
kind(_, Kind) => Kind = other.

checked(Goal, Value) :- $(( Goal = one, !, Value = 1 ; Goal = two, member(Value, [1, 2]) )).

%? all(inner(outer)), all(down(3)), all(steps(3))
%> determinism_error(inner/1,det,nondet,property)
%> [down(3)]
%> [steps(3)]
%? all(K, ( member(T, [a, b, f(1), f(0), [x], 1.5, c, _]), kind(T, K) ))
%> [1,2,3,4,5,6,other,other]
%? all(V, checked(one, V)), set_prolog_flag(determinism_error, silent), all(V, checked(two, V)), all(V, checked(three, V))
%> [1]
%> [1,2]
%> []
