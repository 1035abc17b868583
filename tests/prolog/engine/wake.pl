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

% A woken goal runs before the next goal, even if that only unifies or calculates.
watch(Trigger, Later) :- freeze(Trigger, ( var(Later) -> writeln(in_time) ; writeln(late) )).
after(unification) :- watch(Trigger, Later), Trigger = 1, Later = 2.
after(calculation) :- watch(Trigger, Later), Trigger is 1, Later is 2.
after(built_in) :- watch(Trigger, Later), atom_length(a, Trigger), Later = 2.
after(head) :- watch(Trigger, Later), calculates(Trigger, Later).
after(failure) :- watch(Trigger, _), ( Trigger = 1, Trigger = 2 ; true ).
after(fact) :- watch(Trigger, Later), one(Trigger), Later = 2.
after(choice) :- watch(Trigger, Later), member(Trigger, [1, 2]), Later = 2, !.
calculates(1, Later) :- Later is 2.
one(1).
%? forall(after(_), true)
%> in_time
%> in_time
%> in_time
%> in_time
%> in_time
%> in_time
%> in_time

% \= judges a frozen variable as it is then, not as the goals after it leave it.
apart_then_bound(Var) :- f(_) \= Var, Var = 0.
%? freeze(V, true), \+ apart_then_bound(V), writeln(unifiable)
%> unifiable
