% Sorting hands by a comparison of one's own.

rank(Card, Rank) :- sub_atom(Card, 0, _, 1, Face), ( atom_number(Face, Rank) -> true ; nth1(I, ['J', 'Q', 'K', 'A'], Face), !, Rank is I + 10 ).
shape(Hand, Counts-Ranks) :- atomic_list_concat(Cards, ' ', Hand), maplist(rank, Cards, Rs), msort(Rs, Sorted), clumped(Sorted, Runs),
    transpose_pairs(Runs, Up), reverse(Up, Down), pairs_keys_values(Down, Counts, Ranks).
stronger(Order, A, B) :- shape(A, SA), shape(B, SB), compare(Order, SB, SA).

%? predsort(stronger, ['2S 2H 9D JC KH', '10S 10H 10D 3C 3H', 'AS KH 9D 4C 2H', '2D 2C 9S JH KS'], Hands), print(Hands), nl
%> ['10S 10H 10D 3C 3H','2S 2H 9D JC KH','AS KH 9D 4C 2H']
