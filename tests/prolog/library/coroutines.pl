% What dif/2, freeze/2 and when/2 decide, and what they leave pending.

pending(Term) :- copy_term(Term, Copy, Goals), numbervars(Copy-Goals, 0, _), print(Copy-Goals), nl.

value(Value) :- member(Value, [a, b, f(a)]).

% Every way to bind three variables, in every order, agrees with \==.
disagreement(Left-Right) :-
    member(Left-Right, [X-Y, f(X)-Y, g(X, Y)-g(Y, Z), g(X, a)-g(f(Y), Z), [X, Y, Z]-[Y, Z, b]]),
    findall([X, Y, Z], ( maplist(value, [X, Y, Z]), Left \== Right ), Expected),
    permutation([X, Y, Z], Order),
    findall([X, Y, Z], ( dif(Left, Right), maplist(value, Order) ), Actual),
    \+ ( msort(Expected, Same), msort(Actual, Same) ).

%? \+ disagreement(_), \+ (dif(X, Y), X = Z, Z = Y), \+ (dif(P, Q), P = f(P), Q = f(Q))

%? dif(X, Y), pending(X-Y)
%> A-B-[dif(A,B)]

%? dif(g(X, Y), g(1, 2)), pending(X-Y), \+ \+ (X = 1, pending(Y)), Y = 3, pending(X)
%> A-B-[dif(f(A,B),f(1,2))]
%> A-[dif(A,2)]
%> A-[]

%? freeze(X, write(one)), freeze(Y, write(two)), freeze(X, write(three)), Y = 1, X = 1
%> twoonethree

%? freeze(X, fail), dif(X, a), frozen(X, Goal), frozen(_, None), copy_term_nat(Goal-None, Shown), pending(Shown)
%> (freeze(A,user:fail),dif(A,a))-true-[]

%? when((nonvar(X) ; ground(Y)), write(once)), pending(X-Y), Y = f(Z), write(-), Z = 1, X = 2
%> A-B-[when((nonvar(A);ground(B)),user:write(once))]
%> -once

%? when(?=(X, Y), write(same)), X = Y, catch(when(soon, true), error(Formal, _), print(-Formal))
%> same-domain_error(when_condition,soon)

%?? numlist(1, 100000, L), same_length(L, V), when(ground(V), write(done)), dif(V, L), maplist(=(0), V)
%> done
