% The data structures against plain lists, on seeded random input.

draws(Count, Limit, Numbers) :- findall(N, ( between(1, Count, _), N is random(Limit) ), Numbers).

toggle(Key, Tree-Set, NewTree-NewSet) :-
    ( del_assoc(Key, Tree, _, NewTree) -> true ; put_assoc(Key, Tree, Key, NewTree) ),
    ord_symdiff(Set, [Key], NewSet),
    is_assoc(NewTree),
    assoc_to_keys(NewTree, NewSet).

sets_agree :-
    draws(8, 12, Some), sort(Some, A), draws(8, 12, More), sort(More, B),
    ord_union(A, B, Union), append(A, B, Both), sort(Both, Union),
    ord_intersection(A, B, Common), intersection(A, B, Common),
    ord_subtract(A, B, Rest), subtract(A, B, Rest).

next_day(date(Y, M, D), date(Y1, M1, D1)) :-
    ( Y mod 4 =:= 0, ( Y mod 100 > 0 ; Y mod 400 =:= 0 ) -> February = 29 ; February = 28 ),
    nth1(M, [31, February, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31], Last),
    ( D < Last -> Y1 = Y, M1 = M, D1 is D + 1 ; M < 12 -> Y1 = Y, M1 is M + 1, D1 = 1 ; Y1 is Y + 1, M1 = 1, D1 = 1 ).

date_at(Day, Date) :- Stamp is Day * 86400, stamp_date_time(Stamp, Full, 0), date_time_value(date, Full, Date).

%?? set_random(seed(1)), draws(1500, 90, Keys), foldl(toggle, Keys, t-[], _)
%?? forall(between(1, 70, N), (numlist(1, N, L), pairs_keys_values(P, L, L), list_to_assoc(P, A), is_assoc(A)))
%?? set_random(seed(2)), forall(between(1, 300, _), sets_agree)
%?? set_random(seed(3)), draws(900, 99, L), pairs_keys_values(P, L, L), list_to_heap(P, H), heap_to_list(H, S), msort(P, S)
%?? set_random(seed(4)), draws(900, 500, L), predsort(compare, L, S), sort(L, S)
%?? set_random(seed(5)), draws(3000, 900, L), findall(X, distinct(X, member(X, L)), S), list_to_set(L, S)
%? numlist(1, 40, L), findall(Some, findnsols(17, f(X), member(X, L), Some), All), maplist(length, All, Sizes), print(Sizes)
%> [17,17,6]
%?? forall((between(-1500, 1500, N), Day is N * 97, Next is Day + 1), (date_at(Day, A), date_at(Next, B), next_day(A, B)))
