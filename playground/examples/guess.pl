% A program that talks. Think of a number from 1 to 100, and answer each guess
% with "higher.", "lower." or "yes.". read/1 needs the full stop.
%
%     ?- play.

play :-
    guess(1, 100).

% guess(+Low, +High)
% Each guess halves what is left.
guess(Low, High) :-
    (   Low > High
    ->  writeln('No number is left.')
    ;   Guess is (Low + High) // 2,
        format("Is it ~d? (higher. lower. yes.) ", [Guess]),
        read(Reply),
        go_on(Reply, Guess, Low, High)
    ).

go_on(Reply, Guess, Low, High) :-
    (   Reply == higher
    ->  Above is Guess + 1,
        guess(Above, High)
    ;   Reply == lower
    ->  Below is Guess - 1,
        guess(Low, Below)
    ;   Reply == yes
    ->  format("Your number is ~d.~n", [Guess])
    ;   Reply == end_of_file
    ->  nl
    ;   guess(Low, High)
    ).
