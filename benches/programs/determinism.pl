% Long loops over single-sided rules, with each kind of check of determinism.

main :- count(1000000, 0, Sum), checked(1000000, 0, Other), print(Sum-Other), nl.

count(0, Sum0, Sum) => Sum = Sum0.
count(Left, Sum0, Sum), Left > 0 =>
    $, $(weight(pair(Left, Sum0), Sum1)), Next is Left - 1, count(Next, Sum1, Sum).

weight(pair(Number, Sum0), Sum), Number mod 2 =:= 0 => Sum is Sum0 + 2.
weight(pair(_, Sum0), Sum) => $, Sum is Sum0 + 1.

:- det(checked/3).
:- det(next/2).

checked(0, Sum, Sum) :- !.
checked(Left, Sum0, Sum) :- next(Sum0, Sum1), Next is Left - 1, checked(Next, Sum1, Sum).

next(Number, Next) :- Next is Number + 3.
