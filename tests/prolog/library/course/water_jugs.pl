% Breadth-first search over an ordered set of states.

pour(_-B, 4-B). pour(A-_, A-3). pour(_-B, 0-B). pour(A-_, A-0).
pour(A-B, C-D) :- T is min(A, 3 - B), C is A - T, D is B + T.
pour(A-B, C-D) :- T is min(B, 4 - A), C is A + T, D is B - T.
search([[2-B|Path]|_], _, Plan) :- !, reverse([2-B|Path], Plan).
search([[State|Path]|Queue], Seen, Plan) :-
    setof(Next, pour(State, Next), All), ord_subtract(All, Seen, New), ord_union(Seen, New, Known),
    findall([N, State|Path], member(N, New), Longer), append(Queue, Longer, Later), search(Later, Known, Plan).

%? search([[0-0]], [0-0], Plan), print(Plan), nl
%> [0-0,0-3,3-0,3-3,4-2,0-2,2-0]
