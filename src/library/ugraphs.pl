% Directed graphs, as ordered lists of Vertex-Neighbours, where Neighbours is an ordered set.

:- module(ugraphs,
          [ vertices_edges_to_ugraph/3, vertices/2, edges/2, add_vertices/3, del_vertices/3, add_edges/3,
            del_edges/3, neighbours/3, neighbors/3, ugraph_union/3, transpose_ugraph/2, complement/2, compose/3,
            reachable/3, transitive_closure/2, top_sort/2, top_sort/3, connect_ugraph/3
          ]).

%! vertices_edges_to_ugraph(+Vertices, +Edges, -Graph): Graph has Vertices, the From-To Edges and their ends.
vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    sort(Edges, Sorted),
    pairs_keys_values(Sorted, Sources, Targets),
    append([Vertices, Sources, Targets], Mentioned),
    sort(Mentioned, All),
    group_pairs_by_key(Sorted, Groups),
    foldl(adjacency, All, Graph, Groups, []).

adjacency(Vertex, Vertex-Neighbours, Groups, Rest) :-
    ( Groups = [Source-Neighbours|Rest], Source == Vertex -> true ; Neighbours = [], Rest = Groups ).

%! vertices(+Graph, -Vertices): Vertices are those of Graph, in order.
vertices(Graph, Vertices) :- pairs_keys(Graph, Vertices).

%! edges(+Graph, -Edges): Edges are the From-To edges of Graph, in order.
edges(Graph, Edges) :- foldl(edges_from, Graph, Edges, []).

edges_from(Vertex-Neighbours) --> foldl(edge(Vertex), Neighbours).

edge(From, To) --> [From-To].

extend(Graph, NewVertices, NewEdges, Larger) :-
    vertices(Graph, Vertices), append(NewVertices, Vertices, AllVertices),
    edges(Graph, Edges), append(NewEdges, Edges, AllEdges),
    vertices_edges_to_ugraph(AllVertices, AllEdges, Larger).

%! add_vertices(+Graph, +Vertices, -Larger): Larger is Graph with Vertices.
add_vertices(Graph, Vertices, Larger) :- extend(Graph, Vertices, [], Larger).

%! add_edges(+Graph, +Edges, -Larger): Larger is Graph with Edges and their ends.
add_edges(Graph, Edges, Larger) :- extend(Graph, [], Edges, Larger).

%! ugraph_union(+Graph, +Other, -Union): Union has the vertices and edges of both graphs.
ugraph_union(Graph, Other, Union) :-
    vertices(Other, Vertices), edges(Other, Edges),
    extend(Graph, Vertices, Edges, Union).

%! del_vertices(+Graph, +Vertices, -Smaller): Smaller is Graph without Vertices and their edges.
del_vertices(Graph, Vertices, Smaller) :- sort(Vertices, Unwanted), convlist(without(Unwanted), Graph, Smaller).

without(Unwanted, Vertex-Neighbours, Vertex-Kept) :-
    \+ ord_memberchk(Vertex, Unwanted),
    ord_subtract(Neighbours, Unwanted, Kept).

%! del_edges(+Graph, +Edges, -Smaller): Smaller is Graph without Edges.
del_edges(Graph, Edges, Smaller) :-
    vertices(Graph, Vertices), edges(Graph, All),
    sort(Edges, Unwanted), ord_subtract(All, Unwanted, Kept),
    vertices_edges_to_ugraph(Vertices, Kept, Smaller).

%! neighbours(+Vertex, +Graph, -Neighbours): Graph has an edge from Vertex to each of Neighbours.
neighbours(Vertex, Graph, Neighbours) :- member(Source-Targets, Graph), Source == Vertex, !, Neighbours = Targets.

%! neighbors(+Vertex, +Graph, -Neighbours): Another spelling of neighbours/3.
neighbors(Vertex, Graph, Neighbours) :- neighbours(Vertex, Graph, Neighbours).

%! transpose_ugraph(+Graph, -Reversed): Reversed is Graph with every edge turned round.
transpose_ugraph(Graph, Reversed) :-
    vertices(Graph, Vertices), edges(Graph, Edges),
    transpose_pairs(Edges, Turned),
    vertices_edges_to_ugraph(Vertices, Turned, Reversed).

%! complement(+Graph, -Complement): Complement has just the edges that Graph lacks, loops aside.
complement(Graph, Complement) :- vertices(Graph, Vertices), maplist(strangers(Vertices), Graph, Complement).

strangers(Vertices, Vertex-Neighbours, Vertex-Strangers) :-
    ord_add_element(Neighbours, Vertex, Known),
    ord_subtract(Vertices, Known, Strangers).

%! compose(+First, +Second, -Graph): Graph has an edge for each step in First followed by one in Second.
compose(First, Second, Graph) :-
    vertices(Second, Vertices), add_vertices(First, Vertices, Padded),
    ord_list_to_assoc(Second, Map),
    maplist(two_steps(Map), Padded, Graph).

two_steps(Map, Vertex-Neighbours, Vertex-Ends) :- convlist(targets(Map), Neighbours, Sets), ord_union(Sets, Ends).

targets(Map, Vertex, Neighbours) :- get_assoc(Vertex, Map, Neighbours).

%! reachable(+Vertex, +Graph, -Vertices): Vertices are Vertex and all that a path from it leads to.
reachable(Vertex, Graph, Vertices) :- ord_list_to_assoc(Graph, Map), closure(Map, Vertex-[Vertex], _-Vertices).

%! transitive_closure(+Graph, -Closure): Closure has an edge for each path in Graph.
transitive_closure(Graph, Closure) :- ord_list_to_assoc(Graph, Map), maplist(closure(Map), Graph, Closure).

closure(Map, Vertex-Starts, Vertex-Reached) :- foldl(visit(Map), Starts, t, Seen), assoc_to_keys(Seen, Reached).

visit(Map, Vertex, Before, After) :-
    (   get_assoc(Vertex, Before, _)
    ->  After = Before
    ;   put_assoc(Vertex, Before, seen, Seen), targets(Map, Vertex, Neighbours),
        foldl(visit(Map), Neighbours, Seen, After)
    ).

%! top_sort(+Graph, -Order): Order has the vertices with every edge pointing forwards; fails on a cycle.
top_sort(Graph, Order) :-
    ord_list_to_assoc(Graph, Map),
    transpose_ugraph(Graph, Reversed),
    convlist(source, Reversed, Ready),
    ord_list_to_assoc(Reversed, Incoming),
    map_assoc(length, Incoming, Waiting),
    take_ready(Ready, Map, Waiting, Order),
    same_length(Graph, Order).

%! top_sort(+Graph, -Order, ?Tail): The same, for a list that ends in Tail.
top_sort(Graph, Order, Tail) :- top_sort(Graph, Closed), append(Closed, Tail, Order).

%! connect_ugraph(+Graph, -Start, -Connected): Connected is Graph with a new first vertex, Start, that has an edge to each other.
connect_ugraph([], 0, []).
connect_ugraph([First-Neighbours|Rest], Start, [Start-Vertices, First-Neighbours|Rest]) :-
    ( number(First) -> Start is First - 1 ; Start = 0 ),
    vertices([First-Neighbours|Rest], Vertices).

source(Vertex-[], Vertex).

take_ready([], _, _, []).
take_ready([Vertex|Ready], Map, Waiting, [Vertex|Order]) :-
    targets(Map, Vertex, Neighbours),
    foldl(release, Neighbours, Ready-Waiting, NowReady-StillWaiting),
    take_ready(NowReady, Map, StillWaiting, Order).

release(Vertex, Ready-Waiting, NowReady-StillWaiting) :-
    get_assoc(Vertex, Waiting, Count, StillWaiting, Fewer),
    Fewer is Count - 1,
    ( Fewer =:= 0 -> NowReady = [Vertex|Ready] ; NowReady = Ready ).
