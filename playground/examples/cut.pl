% The cut, "!", commits to the clause that it is in. Explain shows the
% branches that it takes away.
%
%     ?- fare(8, Fare).
%     ?- fare(8, full).
%     ?- sound_fare(8, full).
%
% The second answer is wrong: a child does not pay the full fare. The head of
% the first clause does not match "full", so its cut is never reached.

% fare(+Age, ?Fare)
% Right only while Fare is unbound.
fare(Age, free) :- Age < 12, !.
fare(Age, half) :- Age >= 65, !.
fare(_, full).

% sound_fare(+Age, ?Fare)
% The cure is to bind the result after the cut.
sound_fare(Age, Fare) :- Age < 12, !, Fare = free.
sound_fare(Age, Fare) :- Age >= 65, !, Fare = half.
sound_fare(_, full).
