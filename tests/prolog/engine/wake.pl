% Woken goals run before the next cut, test or built-in, wherever the binding was made.

all(Template, Goal) :- findall(Template, Goal, List), print(List), nl.

first(1) :- !.
first(2).
first(3).
%? all(N, ( freeze(N, N > 1), first(N) ))
%> [2,3]

% The cut also takes the choices that the woken goal left.
only(go) :- !.
%? all(C, ( freeze(V, member(C, [p, q])), only(V) ))
%> [p]

% A guard sees what the woken goal bound, and its failure goes back into that goal.
large(go, Number) :- Number > 1, !.
large(_, _) :- writeln(none).
typed(go, Term, atom) :- atom(Term).
typed(_, _, other).
%? all(N, ( freeze(V, member(N, [1, 2, 3])), large(V, N) ))
%> [2]
%? all(T-K, ( freeze(V, member(T, [1, a])), typed(V, T, K), V == go ))
%> [a-atom]

% The registers of a clause outlive the goals that wake in the middle of it.
middle(Var, Result) :- Pair = pair(1, 2.5), Var = go, functor(Pair, Name, _), Result = Name-Pair.
%? freeze(V, ( numlist(1, 50, _), garbage_collect )), middle(V, R), print(R), nl
%> pair-pair(1,2.5)

%? dif(X, a), ( X \= a -> writeln(apart) ; true ), all(X, memberchk(X, [a, b, c]))
%> apart
%> [b]

% One unification may wake more goals than the heap had room for.
%?? length(Vs, 50000), maplist(dif(0), Vs), numlist(1, 50000, Ns), \+ \+ Vs = Ns, \+ Vs-a = Ns-b, writeln(woken)
%> woken
