% Five bodies attract each other in a plane, step by step.

main :-
    findall(body(Mass, X, 0.0, 0.0, Speed),
            ( between(0, 4, Ring), X is Ring * 1.5,
              ( Ring =:= 0 -> Mass = 40.0, Speed = 0.0 ; Mass is 0.01 * Ring, Speed is sqrt(40 / X) )
            ),
            Bodies0),
    steps(25000, Bodies0, Bodies), last(Bodies, body(_, LastX, LastY, _, _)), format("~3f ~3f~n", [LastX, LastY]).

steps(0, Bodies, Bodies) :- !.
steps(Count, Bodies0, Bodies) :- maplist(moved(Bodies0), Bodies0, Bodies1), Left is Count - 1, steps(Left, Bodies1, Bodies).

moved(Bodies, body(Mass, X0, Y0, U0, V0), body(Mass, X, Y, U, V)) :-
    foldl(pull(X0, Y0), Bodies, U0-V0, U-V), X is X0 + 0.001 * U, Y is Y0 + 0.001 * V.

pull(X, Y, body(Mass, OtherX, OtherY, _, _), U0-V0, U-V) :-
    Right is OtherX - X, Up is OtherY - Y, Square is Right * Right + Up * Up,
    (   Square > 0.0
    ->  Force is 0.001 * Mass / (Square * sqrt(Square)), U is U0 + Right * Force, V is V0 + Up * Force
    ;   U = U0, V = V0
    ).
