% Noughts and crosses, searched to the end from each opening with alpha-beta pruning.

main :-
    length(Empty, 9), maplist(=(e), Empty),
    forall(between(1, 2, _), findall(Score, opening(Empty, Score), _)),
    findall(Score, opening(Empty, Score), Scores), print(Scores), nl.

opening(Empty, Score) :- move(x, Empty, Board), negamax(Board, o, -2, 2, Score).

move(Player, [e|Rest], [Player|Rest]).
move(Player, [Square|Rest0], [Square|Rest]) :- move(Player, Rest0, Rest).

other(x, o).
other(o, x).

line(1, 2, 3). line(4, 5, 6). line(7, 8, 9). line(1, 4, 7).
line(2, 5, 8). line(3, 6, 9). line(1, 5, 9). line(3, 5, 7).

has_won(Player, Board) :- line(A, B, C), nth1(A, Board, Player), nth1(B, Board, Player), nth1(C, Board, Player), !.

negamax(Board, Player, Alpha, Beta, Score) :-
    other(Player, Opponent),
    (   has_won(Opponent, Board) -> Score = -1
    ;   findall(Next, move(Player, Board, Next), Boards),
        ( Boards == [] -> Score = 0 ; best(Boards, Opponent, Alpha, Beta, Score) )
    ).

best([], _, Alpha, _, Alpha).
best([Board|Boards], Opponent, Alpha0, Beta, Score) :-
    Low is -Beta, High is -Alpha0,
    negamax(Board, Opponent, Low, High, Theirs),
    Alpha is max(Alpha0, -Theirs),
    ( Alpha >= Beta -> Score = Alpha ; best(Boards, Opponent, Alpha, Beta, Score) ).
