% A tabled predicate remembers its answers. So it works nothing out twice, and
% does not go round in circles. Take a "table" line out, and ask again.
%
%     ?- fibonacci(200, Number).
%     ?- reachable(harbour, Place).

:- table fibonacci/2.

% fibonacci(+Index, -Number)
% Each number is the sum of the two before it.
fibonacci(0, 0).
fibonacci(1, 1).
fibonacci(Index, Number) :-
    Index > 1,
    OneBack is Index - 1,
    TwoBack is Index - 2,
    fibonacci(OneBack, Last),
    fibonacci(TwoBack, BeforeLast),
    Number is Last + BeforeLast.

:- table reachable/2.

% reachable(?From, ?To)
% Some trams lead from From to To, though the line is a ring.
reachable(From, To) :-
    reachable(From, Between),
    tram(Between, To).
reachable(From, To) :-
    tram(From, To).

tram(harbour, market).
tram(market, castle).
tram(castle, harbour).
tram(castle, zoo).
