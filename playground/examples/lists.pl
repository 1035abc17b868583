% A list is [] or [Head|Tail], so a predicate on lists has a clause for each.
% Many of them run backwards too.
%
%     ?- joined(Front, Back, [a, b, c]).
%     ?- joined([1, 2], [3], Whole).
%     ?- reversed([a, b, c], Reversed).
%     ?- total([3, 4, 5], Sum).

% joined(?Front, ?Back, ?Whole)
% Whole is Front followed by Back.
joined([], Back, Back).
joined([Head|Front], Back, [Head|Whole]) :-
    joined(Front, Back, Whole).

% reversed(+List, -Reversed)
% Each element moves to the top of a pile, so the last ends up first.
reversed(List, Reversed) :-
    piled(List, [], Reversed).

piled([], Pile, Pile).
piled([Head|Tail], Pile, Reversed) :-
    piled(Tail, [Head|Pile], Reversed).

% total(+Numbers, -Sum)
% Arithmetic runs one way only: "is" needs the values on its right.
total([], 0).
total([Number|Numbers], Sum) :-
    total(Numbers, Rest),
    Sum is Number + Rest.
