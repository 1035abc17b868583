% Square roots in floating point.

root(X, Root) :- improve(X, X, Root).
improve(X, Guess, Root) :- Next is (Guess + X / Guess) / 2, ( abs(Next - Guess) < 1.0e-12 -> Root = Next ; improve(X, Next, Root) ).

%? root(2, Root), Error is abs(Root - sqrt(2)), Degrees is round(atan2(1, 1) * 180 / pi), Digits is ceiling(log(10 ** 20 + 1) / log(7)), print([Root, Error, Degrees, Digits]), nl
%> [1.414213562373095,2.220446049250313e-16,45,24]

%? catch(root(0, _), error(Error, _), true), print(Error), nl
%> evaluation_error(zero_divisor)
