% Sets as lists in the standard order of terms, without duplicates.

:- module(ordsets,
          [ is_ordset/1, list_to_ord_set/2, ord_empty/1, ord_memberchk/2, ord_add_element/3, ord_insert/3,
            ord_del_element/3, ord_selectchk/3, ord_subset/2, ord_seteq/2, ord_disjoint/2, ord_intersect/2,
            ord_intersect/3, ord_intersection/2, ord_intersection/3, ord_intersection/4, ord_union/2,
            ord_union/3, ord_union/4, ord_subtract/3, ord_symdiff/3
          ]).

%! is_ordset(@Term): Term is a list in strictly ascending standard order.
is_ordset(Term) :- is_list(Term), sort(Term, Sorted), Sorted == Term.

%! list_to_ord_set(+List, -Set): Set is the ordered set of the elements of List.
list_to_ord_set(List, Set) :- sort(List, Set).

%! ord_empty(?Set): Set is the empty set.
ord_empty([]).

%! ord_memberchk(@Item, +Set): Item is identical to an element of Set.
ord_memberchk(Item, [First|Rest]) :- ( Item @> First -> ord_memberchk(Item, Rest) ; Item == First ).

%! ord_add_element(+Set, @Item, -Larger): Larger is Set with Item.
ord_add_element(Set, Item, Larger) :- ord_union(Set, [Item], Larger).

%! ord_insert(+Set, @Item, -Larger): Another name of ord_add_element/3.
ord_insert(Set, Item, Larger) :- ord_union(Set, [Item], Larger).

%! ord_del_element(+Set, @Item, -Smaller): Smaller is Set without Item.
ord_del_element(Set, Item, Smaller) :- ord_subtract(Set, [Item], Smaller).

%! ord_selectchk(?Item, ?Set, ?Rest): Rest is Set without Item, which is in it.
ord_selectchk(Item, Set, Rest) :-
    (   var(Set)
    ->  \+ ord_memberchk(Item, Rest), ord_add_element(Rest, Item, Set)
    ;   selectchk(Item, Set, Rest)
    ).

%! ord_subset(+Subset, +Set): Every element of Subset is in Set.
ord_subset(Subset, Set) :- ord_subtract(Subset, Set, []).

%! ord_seteq(+Set, +Other): The two sets have the same elements.
ord_seteq(Set, Other) :- Set == Other.

%! ord_disjoint(+Set, +Other): The two sets have no element in common.
ord_disjoint(Set, Other) :- ord_intersection(Set, Other, []).

%! ord_intersect(+Set, +Other): The two sets have an element in common.
ord_intersect(Set, Other) :- \+ ord_disjoint(Set, Other).

%! ord_intersect(+Set, +Other, -Common): Another name of ord_intersection/3.
ord_intersect(Set, Other, Common) :- ord_intersection(Set, Other, Common).

%! ord_intersection(+Sets, -Common): Common has the elements that are in all of Sets.
ord_intersection([Set|Sets], Common) :- foldl(ord_intersection, Sets, Set, Common).

%! ord_intersection(+Set, +Other, -Common): Common has the elements that are in both sets.
ord_intersection(Set, Other, Common) :-
    (   Set = [A|As], Other = [B|Bs]
    ->  (   A @< B -> ord_intersection(As, Other, Common)
        ;   A == B -> Common = [A|Rest], ord_intersection(As, Bs, Rest)
        ;   ord_intersection(Set, Bs, Common)
        )
    ;   Common = []
    ).

%! ord_intersection(+Set, +Other, -Common, -Extra): Also, Extra has the elements that only Other has.
ord_intersection(Set, Other, Common, Extra) :-
    ord_intersection(Set, Other, Common),
    ord_subtract(Other, Set, Extra).

%! ord_union(+Sets, -Union): Union has the elements that are in any of Sets.
ord_union(Sets, Union) :- append(Sets, All), sort(All, Union).

%! ord_union(+Set, +Other, -Union): Union has the elements that are in either set.
ord_union([], Other, Other).
ord_union([A|As], Other, Union) :-
    (   Other = [B|Bs]
    ->  (   A @< B -> Union = [A|Rest], ord_union(As, Other, Rest)
        ;   A == B -> Union = [A|Rest], ord_union(As, Bs, Rest)
        ;   Union = [B|Rest], ord_union(Bs, [A|As], Rest)
        )
    ;   Other = [], Union = [A|As]
    ).

%! ord_union(+Set, +Other, -Union, -Extra): Also, Extra has the elements that only Other has.
ord_union(Set, Other, Union, Extra) :- ord_union(Set, Other, Union), ord_subtract(Other, Set, Extra).

%! ord_subtract(+Set, +Unwanted, -Rest): Rest has the elements of Set that are not in Unwanted.
ord_subtract(Set, Unwanted, Rest) :-
    (   Set = [A|As], Unwanted = [B|Bs]
    ->  (   A @< B -> Rest = [A|Kept], ord_subtract(As, Unwanted, Kept)
        ;   A == B -> ord_subtract(As, Bs, Rest)
        ;   ord_subtract(Set, Bs, Rest)
        )
    ;   Rest = Set
    ).

%! ord_symdiff(+Set, +Other, -Difference): Difference has the elements that are in just one of the sets.
ord_symdiff(Set, Other, Difference) :-
    ord_subtract(Set, Other, Mine),
    ord_subtract(Other, Set, Theirs),
    ord_union(Mine, Theirs, Difference).
