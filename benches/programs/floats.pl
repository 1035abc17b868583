% Points of the Mandelbrot set, and a sum of square roots.
escapes(Steps, X, Y, Real, Imaginary) :-
    Steps > 0,
    (   X * X + Y * Y > 4.0
    ->  true
    ;   NextX is X * X - Y * Y + Real,
        NextY is 2.0 * X * Y + Imaginary,
        Less is Steps - 1,
        escapes(Less, NextX, NextY, Real, Imaginary)
    ).

roots(0, Sum, Sum) :- !.
roots(Number, SoFar, Sum) :- Next is SoFar + sqrt(Number), Less is Number - 1, roots(Less, Next, Sum).

main :-
    aggregate_all(count,
                  ( between(0, 199, Row), between(0, 199, Column),
                    Real is Column / 80.0 - 2, Imaginary is Row / 100.0 - 1,
                    escapes(100, 0.0, 0.0, Real, Imaginary)
                  ),
                  Outside),
    roots(1000000, 0.0, Sum),
    Whole is round(Sum),
    print(Outside-Whole), nl.
