% All the solutions for twelve queens: disequations and search.
:- use_module(library(clpfd)).

main :- findall(x, queens(12, _), All), length(All, Count), print(Count), nl.

queens(Size, Queens) :- length(Queens, Size), Queens ins 1..Size, safe(Queens), labeling([ff], Queens).

safe([]).
safe([Queen|Queens]) :- no_attack(Queens, Queen, 1), safe(Queens).

no_attack([], _, _).
no_attack([Other|Others], Queen, Distance) :-
    Queen #\= Other, Queen #\= Other + Distance, Queen + Distance #\= Other,
    Further is Distance + 1,
    no_attack(Others, Queen, Further).
