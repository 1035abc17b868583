% Ordering tasks by what they need.

needs([link-test, compile-link, fetch-compile, configure-compile, fetch-configure]).

%? needs(_Edges), vertices_edges_to_ugraph([docs], _Edges, _Graph), top_sort(_Graph, Order), reachable(compile, _Graph, After), print([Order, After]), nl
%> [[docs,fetch,configure,compile,link,test],[compile,link,test]]

%? \+ (vertices_edges_to_ugraph([], [a-b, b-a], _Graph), top_sort(_Graph, Order))
