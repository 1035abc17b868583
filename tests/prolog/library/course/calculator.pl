% A grammar that evaluates sums and products.

:- use_module(library(dcg/basics)).
sum(V) --> product(A), more_terms(A, V).
more_terms(A, V) --> blanks, "+", !, product(B), { C is A + B }, more_terms(C, V).
more_terms(A, V) --> blanks, "-", !, product(B), { C is A - B }, more_terms(C, V).
more_terms(V, V) --> [].
product(V) --> factor(A), ( blanks, "*" -> product(B), { V is A * B } ; { V = A } ).
factor(V) --> blanks, ( "(" -> sum(V), blanks, ")" ; number(V) ).

%? phrase(sum(V), `2 * (3 + 4.5) - 1e1`), print(V), nl
%> 5.0

%? \+ (phrase(sum(V), `2 * (3`))
