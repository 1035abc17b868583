% Symbolic differentiation, and rewriting subterms.

d(X, X, 1) :- !.
d(C, _, 0) :- atomic(C).
d(U + V, X, A + B) :- d(U, X, A), d(V, X, B).
d(U * V, X, A * V + U * B) :- d(U, X, A), d(V, X, B).
d(U ^ N, X, N * U ^ M * A) :- M is N - 1, d(U, X, A).
tidy(E, T) :- compound(E), !, mapargs(tidy, E, F), ( law(F, T) -> true ; T = F ).
tidy(E, E).
law(0 * _, 0). law(_ * 0, 0). law(1 * A, A). law(A * 1, A). law(0 + A, A). law(A + 0, A). law(A ^ 1, A).

%? d(3 * x ^ 2 + x * y, x, _D), tidy(_D, T), mapsubterms([x, 2]>>true, T, At), occurrences_of_var(x, T, Count), print([T, At, Count]), nl
%> [3*(2*x)+y,3*(2*2)+y,1]
