% Parsing and multiplying matrices with lambdas.

columns([[]|_], []) :- !.
columns(Rows, [Column|Columns]) :- maplist([[H|T], H, T]>>true, Rows, Column, Rests), columns(Rests, Columns).
dot(Xs, Ys, Dot) :- foldl([X, Y, S0, S]>>(S is S0 + X * Y), Xs, Ys, 0, Dot).
times(A, B, C) :- columns(B, Columns), maplist({Columns}/[Row, Out]>>maplist(dot(Row), Columns, Out), A, C).
parse(Text, Rows) :- split_string(Text, "\n", "", Lines), maplist([Line, Row]>>(split_string(Line, " ", "", Ws), maplist(number_string, Row, Ws)), Lines, Rows).

%? parse("1 2\n-3 4.5", M), times(M, M, Square), print([M, Square]), nl
%> [[[1,2],[-3,4.5]],[[-5,11.0],[-16.5,14.25]]]
