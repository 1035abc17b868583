% The N-queens puzzle, solved by unification alone.
%
%     ?- queens(4, Qs).
%     Qs = [3, 1, 4, 2]          % column 1 has its queen in row 3, and so on
%
% Every column and every diagonal is one unbound variable. A queen takes a
% square by binding the three variables that cross there to her row number.
% A later queen has another number, so she cannot unify with any of the three,
% and Prolog looks for another square. No clause ever tests for an attack.
%
% The method is from Sterling and Shapiro, The Art of Prolog, section 14.1.

% queens(+Size, ?Columns)
% Columns gives, for each column, the row of its queen.
queens(Size, Columns) :-
    length(Columns, Size),
    place_queens(Size, Columns, _Ups, _Downs).

% place_queens(+Row, ?Columns, ?Ups, ?Downs)
% The queens of rows 1 to Row stand on the board. Ups and Downs are open lists
% of diagonals, which grow as far as they are needed. From one row to the next
% a diagonal moves sideways by one column: so the row before this one sees Ups
% with one more variable in front, and Downs with one fewer.
place_queens(0, _Columns, _Ups, _Downs).
place_queens(Row, Columns, Ups, [_|Downs]) :-
    Row > 0,
    RowBefore is Row - 1,
    place_queens(RowBefore, Columns, [_|Ups], Downs),
    place_queen(Row, Columns, Ups, Downs).

% place_queen(+Row, ?Columns, ?Ups, ?Downs)
% The heads of the three lists are the lines through one square of Row.
% Either the queen claims all three, or she moves one square to the right.
place_queen(Row, [Row|_], [Row|_], [Row|_]).
place_queen(Row, [_|Columns], [_|Ups], [_|Downs]) :-
    place_queen(Row, Columns, Ups, Downs).
