% The queens, with a list of the diagonals that are taken.

% queens(+Size, -Columns)
% Columns gives, for each column, the row of its queen.
queens(Size, Columns) :-
    length(Columns, Size),
    place(1, Size, Columns, [], []).

% place(+Row, +Size, ?Columns, +Ups, +Downs)
% Puts a queen in Row, and in each row after it.
place(Row, Size, _, _, _) :-
    Row > Size.
place(Row, Size, Columns, Ups, Downs) :-
    Row =< Size,
    nth1(Column, Columns, Row),
    Up is Row + Column,
    \+ member(Up, Ups),
    Down is Row - Column,
    \+ member(Down, Downs),
    Next is Row + 1,
    place(Next, Size, Columns, [Up|Ups], [Down|Downs]).
