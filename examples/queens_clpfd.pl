% The N-queens puzzle, solved with constraints over integers.
%
%     ?- queens(4, Qs).
%     Qs = [2, 4, 1, 3]          % column 1 has its queen in row 2, and so on
%
% The program first says what a solution is, while every queen is still an
% unbound variable, and only then searches. Each variable has a domain: the
% rows that are still open to it. Placing one queen takes the squares that she
% attacks out of all the other domains at once, so a dead end shows as an empty
% domain long before the search would have walked into it.

:- use_module(library(clpfd)).

% queens(+Size, ?Queens)
% Queens gives, for each column, the row of its queen. The option ff, "first
% fail", always places next the queen that has the fewest rows left.
queens(Size, Queens) :-
    board(Size, Queens),
    labeling([ff], Queens).

% board(+Size, ?Queens)
% The rules alone, with no search. To see what one queen rules out, try
%
%     ?- board(4, Qs), Qs = [2|_].
board(Size, Queens) :-
    length(Queens, Size),
    Queens ins 1..Size,
    safe(Queens).

% safe(+Queens)
% No queen attacks one to her right.
safe([]).
safe([Queen|Queens]) :-
    no_attack(Queens, Queen, 1),
    safe(Queens).

% no_attack(+Others, ?Queen, +Distance)
% Queen shares no row and no diagonal with Others, the first of which stands
% Distance columns away.
no_attack([], _Queen, _Distance).
no_attack([Other|Others], Queen, Distance) :-
    Queen #\= Other,
    Queen #\= Other + Distance,
    Queen #\= Other - Distance,
    Further is Distance + 1,
    no_attack(Others, Queen, Further).
