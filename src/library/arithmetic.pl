% Arithmetic functions as predicates.

:- module(arithmetic,
          [ abs/2, sign/2, floor/2, ceiling/2, round/2, sqrt/2, log/2, sin/2, cos/2, tan/2, pow/3,
            nth_integer_root_and_remainder/4, rational/3, float_class/2, float_parts/4, bounded_number/3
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

%! rational(@Term, -Numerator, -Denominator): Term is an integer or a fraction, with these parts.
rational(Term, Numerator, Denominator) :- rational(Term), Numerator is numerator(Term), Denominator is denominator(Term).

%! float_class(+Float, -Class): Class is nan, infinite, zero, subnormal or normal.
float_class(Float, Class) :-
    must_be(float, Float),
    (   Float =\= Float -> Class = nan
    ;   abs(Float) =:= inf -> Class = infinite
    ;   Float =:= 0 -> Class = zero
    ;   abs(Float) < 2.0 ** -1022 -> Class = subnormal
    ;   Class = normal
    ).

%! float_parts(+Float, -Mantissa, ?Base, -Exponent): Float is Mantissa * 2^Exponent, with a Mantissa from 0.5 up to 1 in size.
float_parts(Float, Mantissa, 2, Exponent) :-
    must_be(float, Float),
    Exact is rational(Float),
    (   Exact =:= 0
    ->  Mantissa = Float, Exponent = 0
    ;   Exponent is msb(abs(numerator(Exact))) - msb(denominator(Exact)) + 1,
        Mantissa is float(Exact * 1r2 ** Exponent)
    ).

%! bounded_number(?Low, ?High, +Number): Low < Number < High; unbound, they become its nearest neighbours.
bounded_number(Low, High, Number) :-
    must_be(number, Number),
    (   nonvar(Low), nonvar(High) -> Low < Number, Number < High
    ;   float(Number) -> abs(Number) < inf, Low is nexttoward(Number, -inf), High is nexttoward(Number, inf)
    ;   Low is ceiling(Number) - 1, High is floor(Number) + 1
    ).

% Some packs ask this of SWI-Prolog's library.
evaluable(Expression) :- current_arithmetic_function(Expression).
