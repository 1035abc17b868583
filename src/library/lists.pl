% Lists. A helper that takes the tail first leaves no choice point on the last element.

:- module(lists,
          [ member/2, append/2, append/3, prefix/2, select/3, selectchk/3, select/4, selectchk/4, nextto/3,
            delete/3, nth0/3, nth1/3, nth0/4, nth1/4, last/2, same_length/2, proper_length/2, reverse/2,
            permutation/2, flatten/2, clumped/2, subseq/3, max_member/2, min_member/2, max_member/3,
            min_member/3, sum_list/2, sumlist/2, max_list/2, min_list/2, numlist/3, is_set/1, list_to_set/2,
            intersection/3, union/3, subset/2, subtract/3
          ]).

:- meta_predicate max_member(2, -, +), min_member(2, -, +).

%! member(?Item, ?List): Item is an element of List.
member(Item, [First|Rest]) :- member_from(Rest, First, Item).

member_from(_, Item, Item).
member_from([Next|Rest], _, Item) :- member_from(Rest, Next, Item).

%! append(?Front, ?Back, ?Whole): Whole is Front followed by Back.
append([], Back, Back).
append([Item|Front], Back, [Item|Whole]) :- append(Front, Back, Whole).

%! append(+Lists, ?Whole): Whole is the Lists joined end to end.
append(Lists, Whole) :- must_be(list, Lists), append_all(Lists, Whole).

append_all([], []).
append_all([List|Lists], Whole) :- append(List, Rest, Whole), append_all(Lists, Rest).

%! prefix(?Front, ?Whole): Whole starts with Front.
prefix(Front, Whole) :- append(Front, _, Whole).

%! select(?Item, ?List, ?Rest): Rest is List without one occurrence of Item.
select(Item, [First|Others], Rest) :- select_from(Others, First, Item, Rest).

select_from(Rest, Item, Item, Rest).
select_from([Next|Others], Kept, Item, [Kept|Rest]) :- select_from(Others, Next, Item, Rest).

%! selectchk(?Item, +List, -Rest): Rest is List without the first element that unifies with Item.
selectchk(Item, List, Rest) :- select(Item, List, Found), !, Rest = Found.

%! select(?Old, ?OldList, ?New, ?NewList): NewList is OldList with one Old replaced by New.
select(Old, [Old|Rest], New, [New|Rest]).
select(Old, [Kept|Olds], New, [Kept|News]) :- select(Old, Olds, New, News).

%! selectchk(?Old, ?OldList, ?New, ?NewList): NewList is OldList with the first Old replaced by New.
selectchk(Old, OldList, New, NewList) :- select(Old, OldList, New, NewList), !.

%! nextto(?Left, ?Right, ?List): Right directly follows Left in List.
nextto(Left, Right, [Left, Right|_]).
nextto(Left, Right, [_|Rest]) :- nextto(Left, Right, Rest).

%! delete(+List, @Item, -Rest): Rest is List without the elements that unify with Item.
delete([], _, []).
delete([First|Others], Item, Rest) :-
    ( First \= Item -> Rest = [First|Kept] ; Rest = Kept ),
    delete(Others, Item, Kept).

%! nth0(?Index, ?List, ?Item): Item is the element of List at Index, counting from 0.
nth0(Index, List, Item) :- nth(Index, 0, List, Item).

%! nth1(?Index, ?List, ?Item): Item is the element of List at Index, counting from 1.
nth1(Index, List, Item) :- nth(Index, 1, List, Item).

nth(Index, Base, List, Item) :-
    (   integer(Index)
    ->  Skip is Index - Base, Skip >= 0, item_after(Skip, List, Item)
    ;   var(Index)
    ->  List = [First|Rest], numbered_from(Rest, First, Base, Index, Item)
    ;   must_be(integer, Index)
    ).

item_after(Skip, [First|Rest], Item) :-
    ( Skip =:= 0 -> Item = First ; Fewer is Skip - 1, item_after(Fewer, Rest, Item) ).

numbered_from(_, Item, Index, Index, Item).
numbered_from([Next|Rest], _, Count, Index, Item) :-
    Later is Count + 1,
    numbered_from(Rest, Next, Later, Index, Item).

%! nth0(?Index, ?List, ?Item, ?Rest): List is Rest with Item at Index, counting from 0.
nth0(Index, List, Item, Rest) :- nth(Index, 0, nonneg, List, Item, Rest).

%! nth1(?Index, ?List, ?Item, ?Rest): List is Rest with Item at Index, counting from 1.
nth1(Index, List, Item, Rest) :- nth(Index, 1, positive_integer, List, Item, Rest).

nth(Index, Base, Type, List, Item, Rest) :-
    (   var(Index)
    ->  select_numbered(List, Base, Index, Item, Rest)
    ;   integer(Index), Index >= Base
    ->  Skip is Index - Base, select_after(Skip, List, Item, Rest)
    ;   must_be(Type, Index)
    ).

select_numbered([Item|Rest], Index, Index, Item, Rest).
select_numbered([Kept|List], Count, Index, Item, [Kept|Rest]) :-
    Later is Count + 1,
    select_numbered(List, Later, Index, Item, Rest).

select_after(Skip, [First|List], Item, Rest) :-
    (   Skip =:= 0
    ->  Item = First, Rest = List
    ;   Fewer is Skip - 1, Rest = [First|Kept], select_after(Fewer, List, Item, Kept)
    ).

%! last(?List, ?Last): Last is the last element of List.
last(List, Last) :- must_end(List), List = [First|Rest], last_from(Rest, First, Last).

must_end(List) :- '$skip_list'(_, List, Tail), ( nonvar(Tail), Tail = [_|_] -> type_error(list, List) ; true ).

last_from([], Last, Last).
last_from([Next|Rest], _, Last) :- last_from(Rest, Next, Last).

%! same_length(?List, ?Other): The two lists have as many elements.
same_length([], []).
same_length([_|Items], [_|Others]) :- same_length(Items, Others).

%! proper_length(@List, -Length): List is a complete list of Length elements.
proper_length(List, Length) :- is_list(List), length(List, Length).

%! reverse(?List, ?Reversed): Reversed has the elements of List in the opposite order.
reverse(List, Reversed) :-
    (   is_list(List)
    ->  reverse_onto(List, [], Reversed)
    ;   same_length(Reversed, List), reverse_onto(List, [], Reversed)
    ).

reverse_onto([], Reversed, Reversed).
reverse_onto([Item|Rest], Seen, Reversed) :- reverse_onto(Rest, [Item|Seen], Reversed).

%! permutation(?List, ?Shuffled): Shuffled has the elements of List in some order.
permutation(List, Shuffled) :-
    must_be(list_or_partial_list, List),
    must_be(list_or_partial_list, Shuffled),
    ( is_list(List) -> same_length(List, Shuffled) ; same_length(Shuffled, List) ),
    arrange(Shuffled, List).

arrange([], []).
arrange([Item|Items], [First|Others]) :- select_from(Others, First, Item, Rest), arrange(Items, Rest).

%! flatten(+Nested, -Flat): Flat has the leaves of the lists within lists of Nested.
flatten(Nested, Flat) :- leaves(Nested, Leaves, []), Flat = Leaves.

leaves(Term, Leaves, Tail) :-
    (   var(Term) -> Leaves = [Term|Tail]
    ;   Term == [] -> Leaves = Tail
    ;   Term = [First|Rest] -> leaves(First, Leaves, Middle), leaves(Rest, Middle, Tail)
    ;   Leaves = [Term|Tail]
    ).

%! clumped(+Items, -Runs): Runs has an Item-Count pair for each run of identical Items.
clumped([], []).
clumped([Item|Items], Runs) :- runs(Items, Item, 1, Runs).

runs([], Item, Count, [Item-Count]).
runs([Next|Items], Item, Count, Runs) :-
    (   Next == Item
    ->  More is Count + 1, runs(Items, Item, More, Runs)
    ;   Runs = [Item-Count|Later], runs(Items, Next, 1, Later)
    ).

%! subseq(?List, ?Chosen, ?Others): List is split into Chosen and Others, each in its order.
subseq([], [], []).
subseq([Item|List], [Item|Chosen], Others) :- subseq(List, Chosen, Others).
subseq([Item|List], Chosen, [Item|Others]) :- subseq(List, Chosen, Others).

%! max_member(-Max, +List): Max is the greatest element in the standard order of terms.
max_member(Max, List) :- max_member(@=<, Max, List).

%! min_member(-Min, +List): Min is the least element in the standard order of terms.
min_member(Min, List) :- min_member(@=<, Min, List).

%! max_member(:AtMost, -Max, +List): Max is the greatest element, where AtMost orders two of them.
max_member(AtMost, Max, [First|Rest]) :- foldl(greater(AtMost), Rest, First, Max).

greater(AtMost, Item, Best, Max) :- ( call(AtMost, Item, Best) -> Max = Best ; Max = Item ).

%! min_member(:AtMost, -Min, +List): Min is the least element, where AtMost orders two of them.
min_member(AtMost, Min, [First|Rest]) :- foldl(lesser(AtMost), Rest, First, Min).

lesser(AtMost, Item, Best, Min) :- ( call(AtMost, Best, Item) -> Min = Best ; Min = Item ).

%! sum_list(+Numbers, -Sum): Sum is the total of Numbers.
sum_list(Numbers, Sum) :- must_end(Numbers), sum_from(Numbers, 0, Sum).

%! sumlist(+Numbers, -Sum): An older name of sum_list/2.
sumlist(Numbers, Sum) :- sum_list(Numbers, Sum).

sum_from([], Sum, Sum).
sum_from([Number|Numbers], Before, Sum) :- After is Before + Number, sum_from(Numbers, After, Sum).

%! max_list(+Numbers, -Max): Max is the largest of Numbers; fails if there are none.
max_list(Numbers, Max) :- must_end(Numbers), Numbers = [First|Rest], max_from(Rest, First, Max).

max_from([], Max, Max).
max_from([Number|Numbers], Before, Max) :- After is max(Before, Number), max_from(Numbers, After, Max).

%! min_list(+Numbers, -Min): Min is the smallest of Numbers; fails if there are none.
min_list(Numbers, Min) :- must_end(Numbers), Numbers = [First|Rest], min_from(Rest, First, Min).

min_from([], Min, Min).
min_from([Number|Numbers], Before, Min) :- After is min(Before, Number), min_from(Numbers, After, Min).

%! numlist(+Low, +High, -Numbers): Numbers are the integers from Low to High; fails if High is less.
numlist(Low, High, Numbers) :-
    ( integer(Low), integer(High) -> true ; must_be(integer, Low), must_be(integer, High) ),
    Low =< High,
    count_up(Low, High, Numbers).

count_up(Low, High, [Low|Numbers]) :-
    ( Low < High -> Next is Low + 1, count_up(Next, High, Numbers) ; Numbers = [] ).

%! is_set(@List): List is a complete list with no two identical elements.
is_set(List) :- is_list(List), sort(List, Set), same_length(List, Set).

%! list_to_set(+List, -Set): Set is List with only the first of identical elements.
list_to_set(List, Set) :-
    must_be(list, List),
    with_places(List, 0, Placed),
    sort(1, @<, Placed, Firsts),
    sort(2, @<, Firsts, InOrder),
    pairs_keys(InOrder, Set).

with_places([], _, []).
with_places([Item|Items], Place, [Item-Place|Placed]) :- Next is Place + 1, with_places(Items, Next, Placed).

%! intersection(+Set, +Other, -Common): Common has the elements of Set that are in Other.
intersection([], _, []).
intersection([Item|Items], Other, Common) :-
    ( memberchk(Item, Other) -> Common = [Item|Rest] ; Common = Rest ),
    intersection(Items, Other, Rest).

%! union(+Set, +Other, -Union): Union has the elements of Set that are not in Other, then Other.
union(Set, Other, Union) :- subtract(Set, Other, Extra), append(Extra, Other, Union).

%! subset(+Subset, +Set): Every element of Subset is in Set.
subset([], _).
subset([Item|Items], Set) :- memberchk(Item, Set), subset(Items, Set).

%! subtract(+Set, +Unwanted, -Rest): Rest has the elements of Set that are not in Unwanted.
subtract([], _, []).
subtract([Item|Items], Unwanted, Rest) :-
    ( memberchk(Item, Unwanted) -> Rest = Kept ; Rest = [Item|Kept] ),
    subtract(Items, Unwanted, Kept).
