% Shortest paths, with a heap and a map.

road(a, b, 7). road(a, c, 9). road(a, f, 14). road(b, c, 10). road(b, d, 15). road(c, d, 11). road(c, f, 2). road(d, e, 6). road(f, e, 9).
distances(From, Pairs) :- singleton_heap(Heap, 0, From), empty_assoc(None), settle(Heap, None, All), assoc_to_list(All, Pairs).
settle(Heap, Known, All) :- get_from_heap(Heap, Cost, Town, Rest), !,
    (   get_assoc(Town, Known, _) -> settle(Rest, Known, All)
    ;   put_assoc(Town, Known, Cost, More),
        findall(Total-Next, (road(Town, Next, Length), Total is Cost + Length), Steps),
        foldl([P-K, H0, H]>>add_to_heap(H0, P, K, H), Steps, Rest, Larger), settle(Larger, More, All) ).
settle(_, All, All).

%? distances(a, Pairs), print(Pairs), nl
%> [a-0,b-7,c-9,d-20,e-20,f-11]
