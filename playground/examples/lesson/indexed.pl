% The queens, with a variable for each diagonal.

% queens(+Size, -Columns)
% Columns gives, for each column, the row of its queen.
queens(Size, Columns) :-
    length(Columns, Size),
    place(1, Size, Columns, _Ups, _Downs).

% place(+Row, +Size, ?Columns, ?Ups, ?Downs)
% A queen claims a cell of each list, by binding it to her row.
place(Row, Size, _, _, _) :-
    Row > Size.
place(Row, Size, Columns, Ups, Downs) :-
    Row =< Size,
    nth1(Column, Columns, Row),
    Up is Column + Row - 1,
    nth1(Up, Ups, Row),
    Down is Column - Row + Size,
    nth1(Down, Downs, Row),
    Next is Row + 1,
    place(Next, Size, Columns, Ups, Downs).
