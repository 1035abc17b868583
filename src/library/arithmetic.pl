% Arithmetic functions as predicates.

:- module(arithmetic,
          [ abs/2, sign/2, floor/2, ceiling/2, round/2, sqrt/2, log/2, sin/2, cos/2, tan/2, pow/3,
            nth_integer_root_and_remainder/4
          ]).

%! abs(+Number, -Magnitude): Magnitude is abs(Number).
abs(Number, Magnitude) :- Magnitude is abs(Number).

%! sign(+Number, -Sign): Sign is sign(Number).
sign(Number, Sign) :- Sign is sign(Number).

%! floor(+Number, -Integer): Integer is floor(Number).
floor(Number, Integer) :- Integer is floor(Number).

%! ceiling(+Number, -Integer): Integer is ceiling(Number).
ceiling(Number, Integer) :- Integer is ceiling(Number).

%! round(+Number, -Integer): Integer is round(Number).
round(Number, Integer) :- Integer is round(Number).

%! sqrt(+Number, -Root): Root is sqrt(Number).
sqrt(Number, Root) :- Root is sqrt(Number).

%! log(+Number, -Logarithm): Logarithm is log(Number).
log(Number, Logarithm) :- Logarithm is log(Number).

%! sin(+Number, -Sine): Sine is sin(Number).
sin(Number, Sine) :- Sine is sin(Number).

%! cos(+Number, -Cosine): Cosine is cos(Number).
cos(Number, Cosine) :- Cosine is cos(Number).

%! tan(+Number, -Tangent): Tangent is tan(Number).
tan(Number, Tangent) :- Tangent is tan(Number).

%! pow(+Base, +Exponent, -Power): Power is Base ** Exponent.
pow(Base, Exponent, Power) :- Power is Base ** Exponent.

%! nth_integer_root_and_remainder(+N, +Integer, -Root, -Rest): Integer is Root^N + Rest, with Root rounded towards zero.
nth_integer_root_and_remainder(N, Integer, Root, Rest) :-
    must_be(integer, N),
    must_be(integer, Integer),
    (   N < 1 -> domain_error(not_less_than_one, N)
    ;   Integer < 0, N mod 2 =:= 0 -> throw(error(evaluation_error(undefined), _))
    ;   ( Integer =:= 0 ; msb(abs(Integer)) < N ) -> Root is sign(Integer)
    ;   Magnitude is abs(Integer),
        Above is 1 << (msb(Magnitude) // N + 1),
        descend(Above, N, Magnitude, Found),
        Root is sign(Integer) * Found
    ),
    Rest is Integer - Root ^ N.

% Newton's method, from a guess that is not below the root.
descend(Guess, N, Integer, Root) :-
    Next is ((N - 1) * Guess + Integer // Guess ^ (N - 1)) // N,
    ( Next < Guess -> descend(Next, N, Integer, Root) ; Root = Guess ).
