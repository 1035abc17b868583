% Random choices that a seed repeats.

deal(Hand) :- numlist(1, 52, Deck), random_permutation(Deck, Mixed), length(Hand, 5), append(Hand, _, Mixed).

%? set_random(seed(7)), deal(_A), set_random(seed(7)), deal(_B), _A == _B, is_set(_A), deal(_C), _C \== _A

%? randseq(5, 5, _Drawn), msort(_Drawn, Sorted), random_select(_X, [a, a], Rest), print([Sorted, Rest]), nl
%> [[1,2,3,4,5],[a]]
