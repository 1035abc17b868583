% The N-queens puzzle, solved by choosing a row and testing it.
%
%     ?- queens(4, Qs).
%     Qs = [3, 1, 4, 2]          % column 1 has its queen in row 3, and so on
%
% The board fills from its last column to its first. Each row is handed out
% only once, so just the diagonals need a test. Testing every queen as she
% arrives drops a bad start together with all the boards that would follow it.
%
% The method is from Sterling and Shapiro, The Art of Prolog, section 14.1.

% queens(+Size, -Board)
% Board gives, for each column, the row of its queen.
queens(Size, Board) :-
    numlist(1, Size, Rows),
    queens(Rows, [], Board).

% queens(+FreeRows, +Placed, -Board)
% Board is Placed with a queen for each of FreeRows in front of it. When a row
% fails the test, backtracking asks select/3 for the next one.
queens(FreeRows, Placed, Board) :-
    select(Row, FreeRows, OtherRows),
    \+ attack(Row, Placed),
    queens(OtherRows, [Row|Placed], Board).
queens([], Board, Board).

% attack(+Row, +Placed)
% A queen in Row, in the column just before Placed, shares a diagonal with one
% of them.
attack(Row, Placed) :-
    attack(Row, 1, Placed).

% attack(+Row, +Distance, +Placed)
% The first of Placed is Distance columns away. Two queens share a diagonal
% when they are as many rows apart as columns.
attack(Row, Distance, [Other|_]) :-
    (   Row is Other + Distance
    ;   Row is Other - Distance
    ).
attack(Row, Distance, [_|Placed]) :-
    Further is Distance + 1,
    attack(Row, Further, Placed).
