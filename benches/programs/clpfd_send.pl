% SEND + MORE = MONEY, many times over: posting constraints, and one long linear equation.

:- use_module(library(clpfd)).

main :-
    forall(between(2, 2000, _), solutions(_)),
    solutions(Solutions),
    print(Solutions), nl.

solutions(Solutions) :- findall(Letters, puzzle(Letters), Solutions).

puzzle(Letters) :-
    Letters = [S,E,N,D,M,O,R,Y],
    Letters ins 0..9,
    all_different(Letters),
    S #> 0,
    M #> 0,
    S*1000 + E*100 + N*10 + D + M*1000 + O*100 + R*10 + E #= M*10000 + O*1000 + N*100 + E*10 + Y,
    label(Letters).
