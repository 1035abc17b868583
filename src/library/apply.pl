% Calling a goal on the elements of lists. The helpers take a list first, and pass on a goal that already
% names its module. '$closure'/3 compiles that goal if it is a lambda.

:- module(apply,
          [ maplist/2, maplist/3, maplist/4, maplist/5, maplist/6, maplist/7, concurrent_maplist/2,
            concurrent_maplist/3, concurrent_maplist/4, include/3, exclude/3, partition/4, partition/5,
            convlist/3, foldl/4, foldl/5, foldl/6, foldl/7, scanl/4, scanl/5, scanl/6, scanl/7
          ]).

:- meta_predicate
    maplist(1, ?), maplist(2, ?, ?), maplist(3, ?, ?, ?), maplist(4, ?, ?, ?, ?), maplist(5, ?, ?, ?, ?, ?),
    maplist(6, ?, ?, ?, ?, ?, ?), concurrent_maplist(1, ?), concurrent_maplist(2, ?, ?),
    concurrent_maplist(3, ?, ?, ?), include(1, +, -), exclude(1, +, -), partition(1, +, -, -),
    partition(2, +, -, -, -), convlist(2, +, -), foldl(3, ?, +, -), foldl(4, ?, ?, +, -),
    foldl(5, ?, ?, ?, +, -), foldl(6, ?, ?, ?, ?, +, -), scanl(3, ?, +, -), scanl(4, ?, ?, +, -),
    scanl(5, ?, ?, ?, +, -), scanl(6, ?, ?, ?, ?, +, -).

%! maplist(:Goal, ?List): Goal holds of every element of List.
maplist(Goal, As) :- '$closure'(Goal, 1, Step), map(As, Step).

%! maplist(:Goal, ?List1, ?List2): Goal holds of the elements at each place of two lists.
maplist(Goal, As, Bs) :- '$closure'(Goal, 2, Step), map(As, Bs, Step).

%! maplist(:Goal, ?List1, ?List2, ?List3): Goal holds of the elements at each place of three lists.
maplist(Goal, As, Bs, Cs) :- '$closure'(Goal, 3, Step), map(As, Bs, Cs, Step).

%! maplist(:Goal, ?List1, ?List2, ?List3, ?List4): The same over four lists.
maplist(Goal, As, Bs, Cs, Ds) :- '$closure'(Goal, 4, Step), map(As, Bs, Cs, Ds, Step).

%! maplist(:Goal, ?List1, ?List2, ?List3, ?List4, ?List5): The same over five lists.
maplist(Goal, As, Bs, Cs, Ds, Es) :- '$closure'(Goal, 5, Step), map(As, Bs, Cs, Ds, Es, Step).

%! maplist(:Goal, ?List1, ?List2, ?List3, ?List4, ?List5, ?List6): The same over six lists.
maplist(Goal, As, Bs, Cs, Ds, Es, Fs) :- '$closure'(Goal, 6, Step), map(As, Bs, Cs, Ds, Es, Fs, Step).

map([], _).
map([A|As], Goal) :- call(Goal, A), map(As, Goal).

map([], [], _).
map([A|As], [B|Bs], Goal) :- call(Goal, A, B), map(As, Bs, Goal).

map([], [], [], _).
map([A|As], [B|Bs], [C|Cs], Goal) :- call(Goal, A, B, C), map(As, Bs, Cs, Goal).

map([], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], Goal) :- call(Goal, A, B, C, D), map(As, Bs, Cs, Ds, Goal).

map([], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], Goal) :- call(Goal, A, B, C, D, E), map(As, Bs, Cs, Ds, Es, Goal).

map([], [], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], [F|Fs], Goal) :-
    call(Goal, A, B, C, D, E, F),
    map(As, Bs, Cs, Ds, Es, Fs, Goal).

%! concurrent_maplist(:Goal, ?List): The first solution of maplist/2; there are no threads.
concurrent_maplist(Goal, As) :- map(As, Goal), !.

%! concurrent_maplist(:Goal, ?List1, ?List2): The first solution of maplist/3.
concurrent_maplist(Goal, As, Bs) :- map(As, Bs, Goal), !.

%! concurrent_maplist(:Goal, ?List1, ?List2, ?List3): The first solution of maplist/4.
concurrent_maplist(Goal, As, Bs, Cs) :- map(As, Bs, Cs, Goal), !.

%! include(:Test, +List, -Passed): Passed has the elements of List for which Test succeeds.
include(Test, List, Passed) :- '$closure'(Test, 1, Step), divide(List, Step, Passed, _).

%! exclude(:Test, +List, -Failed): Failed has the elements of List for which Test fails.
exclude(Test, List, Failed) :- '$closure'(Test, 1, Step), divide(List, Step, _, Failed).

%! partition(:Test, +List, -Passed, -Failed): Split List by whether Test succeeds.
partition(Test, List, Passed, Failed) :- '$closure'(Test, 1, Step), divide(List, Step, Passed, Failed).

divide([], _, [], []).
divide([Item|Items], Test, Passed, Failed) :-
    (   call(Test, Item)
    ->  Passed = [Item|Rest], divide(Items, Test, Rest, Failed)
    ;   Failed = [Item|Rest], divide(Items, Test, Passed, Rest)
    ).

%! partition(:Compare, +List, -Less, -Equal, -Greater): Split List by the order that Compare gives each.
partition(Compare, List, Less, Equal, Greater) :-
    '$closure'(Compare, 2, Step),
    divide(List, Step, Less, Equal, Greater).

divide([], _, [], [], []).
divide([Item|Items], Compare, Less, Equal, Greater) :-
    call(Compare, Item, Order),
    (   Order == (<) -> Less = [Item|Rest], divide(Items, Compare, Rest, Equal, Greater)
    ;   Order == (=) -> Equal = [Item|Rest], divide(Items, Compare, Less, Rest, Greater)
    ;   Order == (>) -> Greater = [Item|Rest], divide(Items, Compare, Less, Equal, Rest)
    ;   must_be(oneof([<, =, >]), Order)
    ).

%! convlist(:Goal, +List, -Results): Like maplist/3, but skip the elements for which Goal fails.
convlist(Goal, List, Results) :- '$closure'(Goal, 2, Step), convert(List, Step, Results).

convert([], _, []).
convert([Item|Items], Goal, Results) :-
    ( call(Goal, Item, Result) -> Results = [Result|Rest] ; Results = Rest ),
    convert(Items, Goal, Rest).

%! foldl(:Goal, ?List, +Start, -End): Thread a value through call(Goal, Item, Before, After), left to right.
foldl(Goal, As, Start, End) :- '$closure'(Goal, 3, Step), fold(As, Step, Start, End).

%! foldl(:Goal, ?List1, ?List2, +Start, -End): The same over two lists.
foldl(Goal, As, Bs, Start, End) :- '$closure'(Goal, 4, Step), fold(As, Bs, Step, Start, End).

%! foldl(:Goal, ?List1, ?List2, ?List3, +Start, -End): The same over three lists.
foldl(Goal, As, Bs, Cs, Start, End) :- '$closure'(Goal, 5, Step), fold(As, Bs, Cs, Step, Start, End).

%! foldl(:Goal, ?List1, ?List2, ?List3, ?List4, +Start, -End): The same over four lists.
foldl(Goal, As, Bs, Cs, Ds, Start, End) :- '$closure'(Goal, 6, Step), fold(As, Bs, Cs, Ds, Step, Start, End).

fold([], _, End, End).
fold([A|As], Goal, Start, End) :- call(Goal, A, Start, Next), fold(As, Goal, Next, End).

fold([], [], _, End, End).
fold([A|As], [B|Bs], Goal, Start, End) :- call(Goal, A, B, Start, Next), fold(As, Bs, Goal, Next, End).

fold([], [], [], _, End, End).
fold([A|As], [B|Bs], [C|Cs], Goal, Start, End) :-
    call(Goal, A, B, C, Start, Next),
    fold(As, Bs, Cs, Goal, Next, End).

fold([], [], [], [], _, End, End).
fold([A|As], [B|Bs], [C|Cs], [D|Ds], Goal, Start, End) :-
    call(Goal, A, B, C, D, Start, Next),
    fold(As, Bs, Cs, Ds, Goal, Next, End).

%! scanl(:Goal, ?List, +Start, -Values): Like foldl/4, but Values has Start and each value after it.
scanl(Goal, As, Start, [Start|Values]) :- '$closure'(Goal, 3, Step), scan(As, Step, Start, Values).

%! scanl(:Goal, ?List1, ?List2, +Start, -Values): The same over two lists.
scanl(Goal, As, Bs, Start, [Start|Values]) :- '$closure'(Goal, 4, Step), scan(As, Bs, Step, Start, Values).

%! scanl(:Goal, ?List1, ?List2, ?List3, +Start, -Values): The same over three lists.
scanl(Goal, As, Bs, Cs, Start, [Start|Values]) :- foldl(noted(Goal), As, Bs, Cs, Start-Values, _-[]).

%! scanl(:Goal, ?List1, ?List2, ?List3, ?List4, +Start, -Values): The same over four lists.
scanl(Goal, As, Bs, Cs, Ds, Start, [Start|Values]) :- foldl(noted(Goal), As, Bs, Cs, Ds, Start-Values, _-[]).

noted(Goal, A, B, C, Start-[Next|Values], Next-Values) :- call(Goal, A, B, C, Start, Next).

noted(Goal, A, B, C, D, Start-[Next|Values], Next-Values) :- call(Goal, A, B, C, D, Start, Next).

scan([], _, _, []).
scan([A|As], Goal, Start, [Next|Values]) :- call(Goal, A, Start, Next), scan(As, Goal, Next, Values).

scan([], [], _, _, []).
scan([A|As], [B|Bs], Goal, Start, [Next|Values]) :-
    call(Goal, A, B, Start, Next),
    scan(As, Bs, Goal, Next, Values).
