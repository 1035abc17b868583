% Aggregating over a table of marks.

mark(ida, logic, 91). mark(ida, algebra, 67). mark(jon, logic, 58). mark(jon, algebra, 74). mark(kim, logic, 80).
mean(Who, Mean) :- aggregate(r(sum(M), count), C^mark(Who, C, M), r(Sum, N)), Mean is Sum / N.

%? forall(order_by([desc(M)], mean(Who, M)), format("~w~t~6|~1f~n", [Who, M]))
%> kim   80.0
%> ida   79.0
%> jon   66.0

%? findall(C-Best, aggregate(max(M, Who), mark(Who, C, M), Best), Winners), print(Winners), nl
%> [algebra-max(74,jon),logic-max(91,ida)]

%? aggregate_all(count, Who, mark(Who, _, _), Students), print(Students), nl
%> 3
