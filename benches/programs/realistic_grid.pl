% The game of life, on a list of rows that is read with nth1/3.

main :-
    numlist(1, 24, Places),
    findall(Row, ( member(Y, Places), findall(Cell, ( member(X, Places), Cell is (X * X + 3 * Y + X * Y) // 3 mod 2 ), Row) ),
            Grid0),
    generations(40, Places, Grid0, Grid), append(Grid, Cells), sum_list(Cells, Alive), print(Alive), nl.

generations(0, _, Grid, Grid) :- !.
generations(Count, Places, Grid0, Grid) :-
    maplist(next_row(Grid0, Places), Places, Grid1), Left is Count - 1, generations(Left, Places, Grid1, Grid).

next_row(Grid, Places, Y, Row) :- maplist(next_cell(Grid, Y), Places, Row).

next_cell(Grid, Y, X, Cell) :-
    foldl(add_neighbour(Grid, X, Y), [-1/(-1), -1/0, -1/1, 0/(-1), 0/1, 1/(-1), 1/0, 1/1], 0, Count),
    ( ( Count =:= 3 ; Count =:= 2, cell(Grid, X, Y, 1) ) -> Cell = 1 ; Cell = 0 ).

add_neighbour(Grid, X0, Y0, Right/Down, Count0, Count) :-
    X is X0 + Right, Y is Y0 + Down, ( cell(Grid, X, Y, Cell) -> Count is Count0 + Cell ; Count = Count0 ).

cell(Grid, X, Y, Cell) :- nth1(Y, Grid, Row), nth1(X, Row, Cell).
