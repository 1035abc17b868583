% The best of all subsets.

part([], []).
part([X|Xs], [X|Ys]) :- part(Xs, Ys).
part([_|Xs], Ys) :- part(Xs, Ys).
load(Items, Limit, Value-Load) :- part(Items, Load), pairs_keys_values(Load, Ws, Vs), sumlist(Ws, W), W =< Limit, sumlist(Vs, Value).

%? findall(L, load([5-10, 4-40, 6-30, 3-50], 10, L), _Loads), max_member(Best, _Loads), length(_Loads, Count), print([Best, Count]), nl
%> [90-[4-40,3-50],10]
