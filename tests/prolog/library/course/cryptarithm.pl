% Generate and test with select/3 and permutation/2.

pick([], _).
pick([D|Ds], Pool) :- select(D, Pool, Rest), pick(Ds, Rest).
solve(To, Go, Out) :- numlist(0, 9, Pool), pick([T, O, G, U], Pool), T * G * O > 0,
    To is 10 * T + O, Go is 10 * G + O, Out is 100 * O + 10 * U + T, Out =:= To + Go.

%? findall(A + B = C, solve(A, B, C), Sums), print(Sums), nl
%> [21+81=102]

%? findall(P, call_nth(permutation([a, b, c, d], P), 10), Tenth), print(Tenth), nl
%> [[b,c,d,a]]
