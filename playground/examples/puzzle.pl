% Give each letter a digit of its own, so that the sum is right:
%
%         S E N D
%     +   M O R E
%     -----------
%       M O N E Y
%
%     ?- solved(Sum).
%     ?- puzzle(Sum, _).
%
% The second query does no search. It shows what the constraints alone find out.

:- use_module(library(clpfd)).

% puzzle(-Sum, -Letters)
% The rules of the puzzle.
puzzle([S,E,N,D] + [M,O,R,E] = [M,O,N,E,Y], Letters) :-
    Letters = [S,E,N,D,M,O,R,Y],
    Letters ins 0..9,
    all_different(Letters),
    S #\= 0,
    M #\= 0,
                 1000*S + 100*E + 10*N + D
    +            1000*M + 100*O + 10*R + E
    #= 10000*M + 1000*O + 100*N + 10*E + Y.

% solved(-Sum)
% Tries the digits that the constraints have left.
solved(Sum) :-
    puzzle(Sum, Letters),
    label(Letters).
