% A sudoku that propagation does not finish (Arto Inkala's "AI Escargot"): all_distinct/1 and search.

:- use_module(library(clpfd)).

main :-
    forall(between(2, 4, _), solutions(_)),
    solutions(Solutions),
    print(Solutions), nl.

% Asking for all of them also proves that there is only one.
solutions(Solutions) :- findall(Rows, ( puzzle(Rows), sudoku(Rows) ), Solutions).

puzzle([[1,_,_,_,_,7,_,9,_],
        [_,3,_,_,2,_,_,_,8],
        [_,_,9,6,_,_,5,_,_],
        [_,_,5,3,_,_,9,_,_],
        [_,1,_,_,8,_,_,_,2],
        [6,_,_,_,_,4,_,_,_],
        [3,_,_,_,_,_,_,1,_],
        [_,4,_,_,_,_,_,_,7],
        [_,_,7,_,_,_,3,_,_]]).

sudoku(Rows) :-
    append(Rows, Cells),
    Cells ins 1..9,
    transpose(Rows, Columns),
    boxes(Rows, Boxes),
    maplist(maplist(all_distinct), [Rows, Columns, Boxes]),
    labeling([ff], Cells).

boxes([], []).
boxes([[A,B,C|Top], [D,E,F|Middle], [G,H,I|Bottom]|Rows], [[A,B,C,D,E,F,G,H,I]|Boxes]) :-
    ( Top == [] -> boxes(Rows, Boxes) ; boxes([Top, Middle, Bottom|Rows], Boxes) ).
