% findall/3, bagof/3, setof/3, aggregate_all/3 and sorting.
edge(From, To) :- between(1, 300, From), between(1, 40, Step), To is (From * Step) mod 211.

round(Pairs-Groups-Distinct-Count) :-
    findall(From-To, edge(From, To), Edges),
    length(Edges, Pairs),
    findall(To-Sources, bagof(From, edge(From, To), Sources), Grouped),
    length(Grouped, Groups),
    setof(To-From, edge(From, To), Set),
    length(Set, Distinct),
    aggregate_all(count, ( edge(From, To), From < To ), Count).

main :-
    forall(between(1, 30, _), round(_)),
    round(Result),
    print(Result), nl.
