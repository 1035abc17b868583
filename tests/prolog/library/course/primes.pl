% A sieve, and the factors of a big integer.

sieve([], []).
sieve([P|Ns], [P|Ps]) :- exclude({P}/[N]>>(N mod P =:= 0), Ns, Rest), sieve(Rest, Ps).
factors(1, _, []) :- !.
factors(N, D, [N]) :- D * D > N, !.
factors(N, D, [D|Fs]) :- divmod(N, D, Q, 0), !, factors(Q, D, Fs).
factors(N, D, Fs) :- succ(D, E), factors(N, E, Fs).

%? numlist(2, 30, _Ns), sieve(_Ns, Primes), last(Primes, Last), sum_list(Primes, Sum), print([Primes, Last, Sum]), nl
%> [[2,3,5,7,11,13,17,19,23,29],29,129]

%? _N is 2^64 + 2^32, factors(_N, 2, _Fs), clumped(_Fs, Powers), print(Powers), nl
%> [2-32,641-1,6700417-1]
