% Constraints posted before the search.

colouring([A, B, C, D]) :- maplist(dif(A), [B, C, D]), dif(B, C), dif(C, D), maplist([X]>>member(X, [red, green, blue]), [A, B, C, D]).

%? findall(Cs, limit(2, colouring(Cs)), First), aggregate_all(count, colouring(_), Count), print([First, Count]), nl
%> [[[red,green,blue,green],[red,blue,green,blue]],6]
