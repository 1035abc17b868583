% All the solutions of a sudoku with too few clues: all_different/1 and search.
:- use_module(library(clpfd)).

main :- findall(x, ( puzzle(Rows), sudoku(Rows) ), All), length(All, Count), print(Count), nl.

puzzle([[_,_,_,_,_,_,_,9,_],
        [_,3,_,_,2,_,_,_,8],
        [_,_,9,6,_,_,5,_,_],
        [_,_,5,3,_,_,9,_,_],
        [_,1,_,_,8,_,_,_,2],
        [6,_,_,_,_,4,_,_,_],
        [3,_,_,_,_,_,_,1,_],
        [_,4,_,_,_,_,_,_,7],
        [_,_,_,_,_,_,_,_,_]]).

sudoku(Rows) :-
    cells(Rows, Cells),
    Cells ins 1..9,
    maplist(all_different, Rows),
    columns(Rows),
    boxes(Rows),
    labeling([ff], Cells).

cells([], []).
cells([Row|Rows], Cells) :- append(Row, Rest, Cells), cells(Rows, Rest).

columns([[]|_]) :- !.
columns(Rows) :- maplist(first_and_rest, Rows, Column, Rests), all_different(Column), columns(Rests).

first_and_rest([First|Rest], First, Rest).

boxes([]).
boxes([[A,B,C|Top], [D,E,F|Middle], [G,H,I|Bottom]|Rows]) :-
    all_different([A,B,C,D,E,F,G,H,I]),
    ( Top == [] -> boxes(Rows) ; boxes([Top, Middle, Bottom|Rows]) ).
