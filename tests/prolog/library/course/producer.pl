% Lists and sums that wait for their input.

double(In, Out) :- freeze(In, ( In = [X|Xs] -> Y is 2 * X, Out = [Y|Ys], double(Xs, Ys) ; Out = [] )).
total(A, B, C) :- when((ground(A-B) ; ground(A-C) ; ground(B-C)), plus(A, B, C)).

%? double(In, Mid), double(Mid, Out), In = [1|T], T = [2, 3], print([In, Mid, Out, T]), nl
%> [[1,2,3],[2,4,6],[4,8,12],[2,3]]

%? total(A, B, 10), total(B, 3, C), C = 7, print([A, B, C]), nl
%> [6,4,7]
