% The shortest Golomb ruler with nine marks, by trying each length: differences that all differ.
:- use_module(library(clpfd)).

main :- between(36, 80, Length), ruler(9, Length, Marks), !, print(Marks), nl.

ruler(Count, Length, Marks) :-
    length(Marks, Count),
    Marks = [0|_],
    last(Marks, Length),
    Marks ins 0..Length,
    gaps(Marks, Length, Gaps),
    all_different(Gaps),
    labeling([], Marks).

gaps([], _, []).
gaps([Mark|Later], Length, Gaps) :- gaps_from(Later, Mark, Length, Gaps, Rest), gaps(Later, Length, Rest).

gaps_from([], _, _, Rest, Rest).
gaps_from([Next|Later], Mark, Length, [Gap|Gaps], Rest) :-
    [Gap] ins 1..Length,
    Gap #= Next - Mark,
    gaps_from(Later, Mark, Length, Gaps, Rest).
