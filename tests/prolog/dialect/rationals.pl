% Rationals: their syntax, arithmetic, order and writing.

values(Expressions) :- maplist(value, Expressions, Values), print(Values), nl.

value(Expression, Value) :- catch(Value is Expression, error(Value, _), true).

half(1r2).
halved(X, Y) :- Y is X rdiv 2.

%? values([2r4, -6r3, 1r3 + 1r6, 1r3 - 1r3, 2r3 * 3, 1r2 / 4, 1r2 + 0.25, - 1r2, abs(-1r2), sign(-1r2)])
%> [1r2,-2,1r2,0,2,1r8,0.75,-1r2,1r2,-1]
%? values([1 rdiv 3, 6 rdiv 3, 1r2 rdiv 1r3, 1 rdiv 0, 1.0 rdiv 2])
%> [1r3,2,3r2,evaluation_error(zero_divisor),type_error(rational,1.0)]
%? values([2r3 ** 2, 2r3 ^ -2, 4r9 ** 1r2, 1r4 ** 0.5, min(1r2, 1r3), max(1r2, 1)])
%> [4r9,9r4,2r3,0.5,1r3,1]
%? values([floor(-7r2), ceiling(-7r2), round(-7r2), truncate(-7r2), integer(5r2), float(1r8), sqrt(1r4)])
%> [-4,-3,-4,-3,3,0.125,0.5]
%? values([numerator(-2r6), denominator(-2r6), denominator(5), rational(0.25), rationalize(0.1), rational(0.1)])
%> [-1,3,1,1r4,1r10,3602879701896397r36028797018963968]
%? values([1r2 mod 2, 1r2 >> 1, gcd(1r2, 2), numerator(0.5)])
%> [type_error(integer,1r2),type_error(integer,1r2),type_error(integer,1r2),type_error(rational,0.5)]
%? values([(10 ** 30 + 1) rdiv 10 ** 30 - 1, float(10 ** 400 rdiv (4 * 10 ** 400 + 1))])
%> [1r1000000000000000000000000000000,0.25]
%? values([1 / 3, 2 ** -1]), set_prolog_flag(prefer_rationals, true), values([1 / 3, 4 / 2, 2 ** -1, 1 / 2.0])
%> [0.3333333333333333,0.5]
%> [1r3,2,1r2,0.5]
%? include([G]>>G, [rational(1r2), rational(1), rational(0.5), number(1r2), atomic(1r2), integer(1r2), float(1r2)], L), print(L)
%> [rational(1r2),rational(1),number(1r2),atomic(1r2)]
%? rational(-2r6, N, D), print(N/D), 1r2 =:= 0.5, 1r3 < 0.34, 1r2 \= 0.5, 1r2 \== 1/2
%> -1/3
%? msort([1, 1r2, 0.5, 0, 2r3, a, -1r2], L), print(L), sum_list([1r2, 1r3, 1r6], S), print(S)
%> [-1r2,0,0.5,1r2,2r3,1,a]1
%? halved(1, H), half(H), assertz(seen(H)), seen(2r4), findall(H, true, L), print(L)
%> [1r2]
%? atom_number('1r3', A), atom_length(10r3, B), term_to_atom(1 - -1r2, C), print([A, B, C])
%> [1r3,4,'1- -1r2']
%? format("~4f ~0f ~2e ~w ~q~n", [2r3, 7r2, 1r8, 1r2, -1r2]), format("~30f~n", [1r3])
%> 0.6667 4 1.25e-01 1r2 -1r2
%> 0.333333333333333333333333333333

% The tracer and the messages write them as they are typed.
%? trace, halved(1r3, _)
%! Exit: halved(1r3, 1r6)
%? X = 1r2, length(_, X)
%! but found the fraction `1r2`
%= 2
