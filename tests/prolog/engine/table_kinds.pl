% Incremental tables, negation, and what a suspended call keeps.

:- use_module(library(clpfd)).

sorted(Template, Goal) :- findall(Template, Goal, List), msort(List, Sorted), print(Sorted), nl.

:- table may/2 as incremental.
:- dynamic belongs/2 as incremental.
belongs(ann, staff).
belongs(bob, guests).
belongs(staff, door).
may(Who, What) :- write(Who), write(' '), belongs(Who, What).
may(Who, What) :- may(Who, Group), belongs(Group, What).

%? sorted(W, may(ann, W)), sorted(W, may(bob, W)), retract(belongs(staff, door)), sorted(W, may(ann, W)), sorted(W, may(bob, W))
%> ann [door,staff]
%> bob [guests]
%> ann [staff]
%> [guests]
%? forall(may(ann, _), assertz(belongs(staff, safe))), sorted(W, may(ann, W))
%> ann ann [door,safe,staff]
%? once(may(ann, _)), once(may(bob, _)), abolish_table_subgoals(may(ann, _)), sorted(Who, ( current_table(G, _), G = may(Who, _) ))
%> ann bob [bob]

:- table wins/1.
move(a, b). move(b, a). move(c, d).
wins(Position) :- move(Position, Next), tnot(wins(Next)).

%? sorted(P-D, ( member(P, [a, c, d]), call_delays(wins(P), D) ))
%> [a-wins(a),c-true]
%? call_residual_program(wins(a), Clauses), sorted(C, member(C, Clauses))
%> [(wins(a):-tnot(wins(b))),(wins(b):-tnot(wins(a)))]
%? call_delays(undefined, D), print(D), nl, call_delays(tnot(wins(a)), E), print(E), nl
%> undefined
%> tnot(wins(a))

:- table caught/1, woken/1, below/1.
caught(0).
caught(N) :- catch(( caught(M), M < 2, throw(next(M)) ), next(Last), N is Last + 1).
woken(0).
woken(N) :- freeze(Go, ( woken(M), M < 2 )), Go = now, N is M + 1.
below(0).
below(N) :- N #> 0, M #= N - 1, below(M).

%? sorted(N, caught(N)), sorted(N, woken(N))
%> [0,1,2]
%> [0,1,2]
%? sorted(N, ( N in 0..3, below(N) ))
%> [0,1,2,3]

:- table path/2.
path(From, To) :- via(From, Middle), move(Middle, To).
path(From, To) :- move(From, To).
via(From, To) :- path(From, To).

%? spy(via/2), sorted(To, path(a, To))
%> [a,b]
%! Exit: via(a, b)
