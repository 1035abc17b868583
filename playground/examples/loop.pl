% This program says the right thing, and yet never answers. Can you repair it?
%
%     ?- downstream(spring, Place).
%
% Run it, and read what ferz says, or look at the search under Explain.
% Once it is repaired there are three answers, and then no more.

flows(spring, brook).
flows(brook, river).
flows(river, sea).

% downstream(?From, ?To)
% Water gets from From to To.
downstream(From, To) :-
    downstream(From, Between),
    flows(Between, To).
downstream(From, To) :-
    flows(From, To).
