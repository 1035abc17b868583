% Pascal's triangle, as a scan.

next_row(Row, Next) :- append(Row, [0], Padded), maplist(plus, [0|Row], Padded, Next).
triangle(N, Rows) :- numlist(2, N, Steps), scanl([_, Row, Next]>>next_row(Row, Next), Steps, [1], Rows).

%? triangle(5, _Rows), forall(member(Row, _Rows), (atomic_list_concat(Row, ' ', Line), format("~t~w~t~12||~n", [Line])))
%>      1      |
%>     1 1     |
%>    1 2 1    |
%>   1 3 3 1   |
%>  1 4 6 4 1  |
