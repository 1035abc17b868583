% A meta-interpreter that counts its steps runs a stored program: a sort, and a search for paths.

:- dynamic sorted/2, insert/3, path/4, edge/2, absent/2.

main :-
    findall(Number, ( between(1, 120, Index), Number is Index * 7919 mod 251 ), Numbers),
    forall(between(1, 40, _), solve(sorted(Numbers, _), 0, _)),
    forall(( between(1, 9, From), between(1, 9, To), (From + 2 * To) mod 4 > 0 ), assertz(edge(From, To))),
    aggregate_all(sum(Steps), solve(path(1, 9, [1], _), 0, Steps), Sum), print(Sum), nl.

solve(true, Steps, Steps) :- !.
solve((Left, Right), Steps0, Steps) :- !, solve(Left, Steps0, Steps1), solve(Right, Steps1, Steps).
solve(Goal, Steps, Steps) :- primitive(Goal), !, call(Goal).
solve(Goal, Steps0, Steps) :- clause(Goal, Body), Steps1 is Steps0 + 1, solve(Body, Steps1, Steps).

primitive(_ =< _).
primitive(_ > _).
primitive(_ \== _).

sorted([], []).
sorted([First|Rest], Sorted) :- sorted(Rest, Others), insert(Others, First, Sorted).

insert([], New, [New]).
insert([First|Rest], New, [New, First|Rest]) :- New =< First.
insert([First|Rest], New, [First|Sorted]) :- New > First, insert(Rest, New, Sorted).

path(To, To, Seen, Seen).
path(From, To, Seen, Path) :- From \== To, edge(From, Next), absent(Seen, Next), path(Next, To, [Next|Seen], Path).

absent([], _).
absent([First|Rest], Node) :- First \== Node, absent(Rest, Node).
