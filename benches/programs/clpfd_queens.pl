% Thirty queens by first-fail labeling: disequations and search.

:- use_module(library(clpfd)).

main :-
    forall(between(2, 25, _), queens(30, _)),
    queens(30, Queens),
    print(Queens), nl.

queens(Size, Queens) :-
    length(Queens, Size),
    Queens ins 1..Size,
    safe(Queens),
    once(labeling([ff], Queens)).

safe([]).
safe([Queen|Queens]) :- foldl(no_attack(Queen), Queens, 1, _), safe(Queens).

no_attack(Queen, Other, Distance, Further) :-
    Queen #\= Other,
    abs(Queen - Other) #\= Distance,
    Further is Distance + 1.
