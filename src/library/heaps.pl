% Priority queues, as pairing heaps: heap(Tree, Size), where a tree is nil or t(Item, Priority, Children).
% The least priority in the standard order of terms comes out first.

:- module(heaps,
          [ empty_heap/1, singleton_heap/3, add_to_heap/4, get_from_heap/4, delete_from_heap/4, min_of_heap/3,
            heap_size/2, merge_heaps/3, list_to_heap/2, heap_to_list/2, min_of_heap/5, is_heap/1
          ]).

%! empty_heap(?Heap): Heap is the heap with no items.
empty_heap(heap(nil, 0)).

%! singleton_heap(?Heap, ?Priority, ?Item): Heap holds just Item, at Priority.
singleton_heap(heap(t(Item, Priority, []), 1), Priority, Item).

%! add_to_heap(+Heap, +Priority, ?Item, -Larger): Larger is Heap with Item at Priority.
add_to_heap(Heap, Priority, Item, Larger) :- merge_heaps(Heap, heap(t(Item, Priority, []), 1), Larger).

%! merge_heaps(+Heap, +Other, -Both): Both holds the items of the two heaps.
merge_heaps(heap(Left, Some), heap(Right, More), heap(Tree, Size)) :- link(Left, Right, Tree), Size is Some + More.

link(nil, Tree, Tree).
link(t(Item, Priority, Children), Other, Tree) :-
    (   Other = t(OtherItem, OtherPriority, Others)
    ->  (   Priority @< OtherPriority
        ->  Tree = t(Item, Priority, [Other|Children])
        ;   Tree = t(OtherItem, OtherPriority, [t(Item, Priority, Children)|Others])
        )
    ;   Tree = t(Item, Priority, Children)
    ).

%! get_from_heap(+Heap, ?Priority, ?Item, -Rest): Item has the least Priority in Heap, and Rest the other items.
get_from_heap(heap(t(Item, Priority, Children), Size), Priority, Item, heap(Tree, Fewer)) :-
    link_pairs(Children, Tree),
    Fewer is Size - 1.

link_pairs([], nil).
link_pairs([First|Trees], Tree) :-
    (   Trees = [Second|Rest]
    ->  link(First, Second, Pair), link_pairs(Rest, Later), link(Pair, Later, Tree)
    ;   Tree = First
    ).

%! delete_from_heap(+Heap, -Priority, +Item, -Rest): Rest is Heap without Item, which was at Priority.
delete_from_heap(Heap, Priority, Item, Rest) :-
    heap_to_list(Heap, Pairs),
    selectchk(Priority-Item, Pairs, Others),
    list_to_heap(Others, Rest).

%! min_of_heap(+Heap, ?Priority, ?Item): Item has the least Priority in Heap.
min_of_heap(heap(t(Item, Priority, _), _), Priority, Item).

%! min_of_heap(+Heap, ?Priority, ?Item, ?NextPriority, ?Next): Item and then Next have the least priorities in Heap.
min_of_heap(Heap, Priority, Item, NextPriority, Next) :-
    get_from_heap(Heap, Priority, Item, Rest),
    min_of_heap(Rest, NextPriority, Next).

%! is_heap(@Term): Term is a heap: of the right size, and with no item above one of a lesser priority.
is_heap(Term) :-
    nonvar(Term), Term = heap(Tree, Size), integer(Size),
    ( Tree == nil -> Size =:= 0 ; nonvar(Tree), arg(2, Tree, Least), counted(Least, Tree, 0, Size) ).

counted(Least, Tree, Before, After) :-
    nonvar(Tree), Tree = t(_, Priority, Children), Least @=< Priority, is_list(Children),
    More is Before + 1,
    foldl(counted(Priority), Children, More, After).

%! heap_size(+Heap, -Size): Heap holds Size items.
heap_size(heap(_, Size), Size).

%! list_to_heap(+Pairs, -Heap): Heap holds the Priority-Item pairs Pairs.
list_to_heap(Pairs, Heap) :- must_be(list, Pairs), foldl(add_pair, Pairs, heap(nil, 0), Heap).

add_pair(Priority-Item, Heap, Larger) :- add_to_heap(Heap, Priority, Item, Larger).

%! heap_to_list(+Heap, -Pairs): Pairs has a Priority-Item for each item of Heap, the least first.
heap_to_list(Heap, Pairs) :-
    (   get_from_heap(Heap, Priority, Item, Rest)
    ->  Pairs = [Priority-Item|Later], heap_to_list(Rest, Later)
    ;   Pairs = []
    ).
