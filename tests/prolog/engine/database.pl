% The logical update view, through indexes and purges.

all(Template, Goal) :- findall(Template, Goal, List), print(List), nl.

:- dynamic seat/2, rule/1.

seats(Count) :- forall(between(1, Count, N), ( Row is N mod 3, assertz(seat(Row, N)) )).
churn :- forall(between(1, 300, N), ( asserta(seat(9, N)), retract(seat(9, N)) )).

% A call sees the clauses of when it began, whatever is erased, purged or added meanwhile.
%? seats(12), all(N, ( seat(1, N), retractall(seat(_, _)), churn, assertz(seat(1, late)) )), all(N, seat(_, N))
%> [1,4,7,10]
%> [late]

% Clauses with a variable in the indexed argument keep their place among the others.
%? seats(9), assertz(seat(_, last)), asserta(seat(_, first)), asserta(seat(2, 0)), all(N, seat(2, N))
%> [0,first,2,5,8,last]
%? seats(30), all(R, seat(R, 17)), retract(seat(_, 17)), assertz(seat(x, 17)), all(R, seat(R, 17))
%> [2]
%> [x]

% Floats and big integers are keys like any other.
%? seats(9), B is 2**80, assertz(seat(B, big)), assertz(seat(1.0, float)), all(N, seat(1.0, N)), C is 4**40, all(N, seat(C, N))
%> [float]
%> [big]

% A rule may erase itself, and its code stays until it has finished.
%? assertz((rule(X) :- retractall(rule(_)), garbage_collect, member(X, [a, b]))), all(X, rule(X)), all(X, rule(X))
%> [a,b]
%> []

%? assertz((rule(1) :- !)), assertz(rule(2)), all(X, rule(X))
%> [1]
%? assertz((rule(G) :- G, G)), clause(rule(go), Body), print(Body), nl
%> call(go),call(go)

% bagof/3 groups variants, whether or not they are neighbours.
shape(1, box(Side, Side)).
shape(2, box(_, _)).
shape(3, box(Side, Side)).
%? findall(Ns, bagof(N, shape(N, _), Ns), Groups), msort(Groups, Sorted), print(Sorted), nl
%> [[1,3],[2]]

% Values stored for good outlive backtracking and collection.
%? T = box(0), ( between(1, 9, N), nb_setarg(1, T, f(N, 1.5, _)), fail ; garbage_collect, T = box(f(A, B, _)), writeln(A-B) )
%> 9-1.5

% Keys that differ only inside a term, or in their high words, find their clauses and those with holes.
:- dynamic memo/2.
memos :-
    forall(( between(1, 6, X), between(1, 6, Y), Big is X << 70 ), assertz(memo(at(X, [Y, Big]), X-Y))),
    asserta(memo(at(2, _), hole)),
    assertz(memo(_, any)).
%? memos, B is 2 << 70, all(V, memo(at(2, [3, B]), V)), all(V, memo(at(2, [3|_]), V)), all(V, memo(at(_, [3, B]), V))
%> [hole,2-3,any]
%> [hole,2-3,any]
%> [hole,2-3,any]

:- meta_predicate owner(0, -).
owner(Module:_, Module).
%? all(M, ( owner(goal, M) ; owner(outer:inner:goal, M) ))
%> [user,inner]

% Where no one argument narrows the search, two together do.
:- dynamic tile/3.
%? forall(( between(1, 9, X), between(1, 9, Y) ), assertz(tile(X, Y, X/Y))), asserta(tile(4, _, row)), assertz(tile(_, 7, column)), all(T, tile(4, 7, T))
%> [row,4/7,column]
