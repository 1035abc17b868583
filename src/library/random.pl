% Random numbers and choices. set_random/1 makes them repeatable.

:- module(random,
          [ random/1, random/3, random_between/3, maybe/0, maybe/1, maybe/2, random_member/2, random_select/3,
            random_permutation/2, random_numlist/4, random_subseq/3, randseq/3, randset/3, random_perm2/4
          ]).

%! random(-Float): Float is a random number between 0 and 1.
random(Float) :- Float is random_float.

%! random(+Low, +High, -Number): Number is at least Low and below High; an integer if they both are.
random(Low, High, Number) :-
    must_be(number, Low),
    must_be(number, High),
    (   integer(Low), integer(High)
    ->  Number is Low + random(High - Low)
    ;   Number is Low + (High - Low) * random_float
    ).

%! random_between(+Low, +High, -Integer): Integer is a random one from Low to High, both included.
random_between(Low, High, Integer) :-
    must_be(integer, Low),
    must_be(integer, High),
    Low =< High,
    Integer is Low + random(High - Low + 1).

%! maybe: Succeed half of the time.
maybe :- random(2) =:= 0.

%! maybe(+Probability): Succeed with a Probability from 0 to 1.
maybe(Probability) :- must_be(between(0.0, 1.0), Probability), random_float < Probability.

%! maybe(+Wins, +Tries): Succeed Wins times out of Tries.
maybe(Wins, Tries) :- must_be(positive_integer, Tries), must_be(between(0, Tries), Wins), random(Tries) < Wins.

%! random_member(-Item, +List): Item is a random element of List.
random_member(Item, List) :- random_index(List, Index), nth0(Index, List, Item).

%! random_select(?Item, ?List, ?Rest): Take Item from a random place of List, or put it at one in Rest.
random_select(Item, List, Rest) :-
    ( is_list(List) -> random_index(List, Index) ; random_index([Item|Rest], Index) ),
    nth0(Index, List, Item, Rest).

random_index(List, Index) :- must_be(list, List), length(List, Length), Length > 0, Index is random(Length).

%! random_permutation(?List, ?Shuffled): Shuffled has the elements of List in a random order.
random_permutation(List, Shuffled) :-
    (   \+ is_list(List), is_list(Shuffled)
    ->  random_permutation(Shuffled, List)
    ;   must_be(list, List), map_list_to_pairs(lot, List, Lots), keysort(Lots, Drawn), pairs_values(Drawn, Shuffled)
    ).

lot(_, Lot) :- Lot is random(1 << 59).

%! random_perm2(?A, ?B, ?X, ?Y): X and Y are A and B in a random order.
random_perm2(A, B, X, Y) :- ( maybe -> X-Y = A-B ; X-Y = B-A ).

%! random_numlist(+Probability, +Low, +High, -Numbers): Take each of Low to High with that Probability.
random_numlist(Probability, Low, High, Numbers) :-
    findall(Number, (between(Low, High, Number), maybe(Probability)), Numbers).

%! random_subseq(+List, -Chosen, -Others): Toss a coin for each element of List.
random_subseq(List, Chosen, Others) :- partition(heads, List, Chosen, Others).

heads(_) :- maybe.

%! randset(+Count, +High, -Set): Set is an ordered set of Count random integers from 1 to High.
randset(Count, High, Set) :-
    must_be(nonneg, Count),
    must_be(integer, High),
    Count =< High,
    Lowest is High - Count + 1,
    findall(Limit, between(Lowest, High, Limit), Limits),
    foldl(draw, Limits, t, Drawn),
    assoc_to_keys(Drawn, Set).

% Floyd's sampling: the limit itself stands in for a number already drawn.
draw(Limit, Before, After) :-
    Number is 1 + random(Limit),
    ( get_assoc(Number, Before, _) -> New = Limit ; New = Number ),
    put_assoc(New, Before, drawn, After).

%! randseq(+Count, +High, -List): List has Count different random integers from 1 to High.
randseq(Count, High, List) :- randset(Count, High, Set), random_permutation(Set, List).
