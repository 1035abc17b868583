% The 880 magic squares of order four: sums.
:- use_module(library(clpfd)).

main :- findall(x, magic(_), All), length(All, Count), print(Count), nl.

magic(Cells) :-
    Cells = [A,B,C,D, E,F,G,H, I,J,K,L, M,N,O,P],
    Cells ins 1..16,
    all_different(Cells),
    A+B+C+D #= 34, E+F+G+H #= 34, I+J+K+L #= 34, M+N+O+P #= 34,
    A+E+I+M #= 34, B+F+J+N #= 34, C+G+K+O #= 34, D+H+L+P #= 34,
    A+F+K+P #= 34, D+G+J+M #= 34,
    A #< D, D #< M, A #< P,
    labeling([], Cells).
