% A goal has the same answers, in the same order, with and without the tracer.

:- dynamic counter/1, entry/2.

agrees(Template, Goal) :-
    answers(Template, Goal, Plain),
    trace,
    answers(Template, Goal, Traced),
    notrace,
    Plain =@= Traced,
    numbervars(Traced, 0, _),
    print(Traced), nl.

answers(Template, Goal, Answers) :-
    retractall(counter(_)),
    forall(between(1, 3, N), assertz(counter(N))),
    catch(findall(Template, Goal, Answers), Ball, Answers = thrown(Ball)).

digit(1).
digit(2).
digit(3).

growing(X) :- counter(X), Y is X + 10, assertz(counter(Y)).
shrinking(X) :- counter(X), retractall(counter(_)).

%? agrees(X, growing(X)), agrees(X, shrinking(X))
%> [1,2,3]
%> [1,2,3]
%! Redo

in_branch(X) :- digit(X), ( X > 1, ! ; X = 1 ).
in_branch(last).
in_condition(X-Y) :- digit(X), ( digit(Y), !, Y > 1 -> true ; Y = none ).
soft(X) :- ( digit(X) *-> X > 1 ; X = none ).
qualified(Goal, X) :- digit(X), user:Goal.
transparent(X) :- digit(X), user:(true, !).

%? agrees(X, in_branch(X)), agrees(X, in_condition(X)), agrees(X, soft(X))
%> [1,2]
%> [1-none,2-none,3-none]
%> [2,3]
%! cut

%? agrees(X, qualified(!, X)), agrees(X, transparent(X))
%> [1,2,3]
%> [1]
%! cut

cleaned(X-When) :- call_cleanup(digit(X), Done = yes), ( Done == yes -> When = now ; When = later ).

%? agrees(W, cleaned(1-W)), agrees(A, cleaned(A))
%> [now]
%> [1-later,2-later,3-now]
%! Exit

caught(Y) :- catch(( digit(X), X > 1, throw(found(X)) ), found(Y), true).
undefined :- call(nowhere), true.
uncallable :- Goal = (fail, 1), call(Goal).

%? agrees(Y, caught(Y)), agrees(x, undefined), agrees(E, catch(uncallable, error(E, _), true))
%> [2]
%> thrown(error(existence_error(procedure,nowhere/0),context(undefined/0,A)))
%> [type_error(callable,(fail,1))]
%! Exception

woken(X) :- freeze(X, X > 1), digit(X), !.
only_two(2) :- !.
only_two(3).

%? agrees(X, woken(X)), agrees(X, (dif(X, 2), only_two(X)))
%> [2]
%> [3]
%! Call

kind(0, Kind) => Kind = zero.
kind(N, Kind), integer(N) => Kind = integer.
kind(_, Kind) => Kind = other.

%? agrees(K, (member(N, [0, 1, _]), kind(N, K)))
%> [zero,integer,other]
%! Call

:- table reaches/2.
reaches(X, Y) :- reaches(X, Z), edge(Z, Y).
reaches(X, Y) :- edge(X, Y).
edge(a, b).
edge(b, a).

%? agrees(Ys, (abolish_all_tables, setof(Y, reaches(a, Y), Ys)))
%> [[a,b]]
%! Exit: reaches(a, b)

:- meta_predicate whose(:, -).
whose(Module:_, Module).
asks(Module) :- elsewhere:whose(x, Module).

%? agrees(M, asks(M))
%> [elsewhere]
%! Call: whose(elsewhere:x

%? forall(between(1, 500, N), assertz(entry(N, x))), agrees(V, entry(400, V))
%> [x]
%! a clause matches

alike(X, X).

%? X = f(X), Y = f(Y), Z = f(f(Z, 1)), agrees(yes, alike(X, Y)), agrees(yes, alike(X, Z))
%> [yes]
%> []
%! does not match
