% Libraries that keep terms keep their constraints too.

:- use_module(library(clpfd)).

%? aggregate_all(count, distinct(X, ( dif(X, a) ; dif(X, b) ; dif(X, a) ; true )), Count), print(Count)
%> 3
%? findall(D, ( distinct(( X in 1..3 ; X in 2..4 ; X in 1..3 )), fd_dom(X, D) ), Domains), print(Domains)
%> [1..3,2..4]
%? X in 1..5, Y #= X + 1, recordz(k, X-Y), X = 1, recorded(k, 4-B), \+ recorded(k, 9-_), print(B)
%> 5
%? freeze(X, write(woken)), recorda(k, f(X), Reference), instance(Reference, f(1)), recorded(_, f(2), Reference)
%> wokenwoken
