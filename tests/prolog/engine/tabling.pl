% Tabling. Random graphs are checked against a plain search.

sorted(Template, Goal) :- findall(Template, Goal, List), msort(List, Sorted), print(Sorted), nl.

:- dynamic edge/2.
:- table left/2, right/2, double/2, distance(_, _, min).

left(From, To) :- left(From, Via), edge(Via, To).
left(From, To) :- edge(From, To).
right(From, To) :- edge(From, Via), right(Via, To).
right(From, To) :- edge(From, To).
double(From, To) :- double(From, Via), double(Via, To).
double(From, To) :- edge(From, To).
distance(From, To, 1) :- edge(From, To).
distance(From, To, Steps) :- edge(From, Via), distance(Via, To, Rest), Steps is Rest + 1.

% Breadth first: each node that can be reached, with the steps that it takes.
search(Frontier, Steps, Seen, Found) :-
    findall(To, ( member(From, Frontier), edge(From, To), \+ memberchk(To-_, Seen) ), Next0),
    sort(Next0, Next),
    (   Next == []
    ->  msort(Seen, Found)
    ;   findall(Node-Steps, member(Node, Next), More, Seen),
        Further is Steps + 1,
        search(Next, Further, More, Found)
    ).

agrees(Seed) :-
    set_random(seed(Seed)),
    retractall(edge(_, _)),
    abolish_all_tables,
    random_between(1, 24, Edges),
    forall(between(1, Edges, _), ( random_between(1, 12, From), random_between(1, 12, To), assertz(edge(From, To)) )),
    forall(between(1, 12, Start),
           ( search([Start], 1, [], Expected),
             findall(End-Steps, distance(Start, End, Steps), Distances),
             msort(Distances, Expected),
             pairs_keys(Expected, Ends),
             forall(member(Closure, [left, right, double]),
                    ( findall(End, call(Closure, Start, End), Reached), msort(Reached, Ends) ))
           )).

%? agrees(0), writeln(agreed)
%> agreed
%?? findall(Seed, ( between(1, 300, Seed), \+ agrees(Seed) ), Wrong), print(Wrong), nl
%> []

:- table list//1.
list(Count) --> list(Less), [and, item], { Count is Less + 1 }.
list(1) --> [item].
%? sorted(N, phrase(list(N), [item, and, item, and, item]))
%> [3]

:- table widest(_, max), members(_, lattice(merged/3)).
widest(Key, Width) :- member(Key-Width, [a-1, b-5, a-7, a-2]).
members(all, [Key]) :- widest(Key, _).
merged(Old, New, Both) :- ord_union(Old, New, Both).
%? sorted(K-W, widest(K, W)), sorted(M, members(all, M))
%> [a-7,b-5]
%> [[a,b]]

% An exception leaves no half-filled table, even when it is caught inside another tabled call.
:- dynamic faulty/0.
:- table outer/1, inner/1.
faulty.
outer(Value) :- catch(inner(Value), fault, Value = recovered).
inner(1).
inner(2) :- ( faulty -> throw(fault) ; true ).
%? sorted(V, outer(V)), retract(faulty), sorted(V, inner(V))
%> [recovered]
%> [1,2]

% A reader keeps its answers when the tables are abolished, and constraints do not prune a table.
%? retract(faulty), sorted(V, ( inner(V), abolish_all_tables )), dif(X, 1), sorted(X, inner(X)), sorted(Y, inner(Y))
%> [1,2]
%> [2]
%> [1,2]

:- table counted/1.
counted(Count) :- findall(Any, counted(Any), All), length(All, Count).
%? catch(counted(_), error(permission_error(_, Kind, _), _), writeln(Kind))
%> incomplete_table
