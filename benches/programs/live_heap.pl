% A balanced tree that keeps growing, and the garbage that inserting into it makes.
grow(0, Tree, Tree) :- !.
grow(Count, Tree, Grown) :-
    Key is Count * 7919 mod 1000003,
    put_assoc(Key, Tree, value(Count, [Key]), Next),
    Less is Count - 1,
    grow(Less, Next, Grown).

main :-
    empty_assoc(Empty),
    grow(300000, Empty, Tree),
    assoc_to_keys(Tree, Keys),
    sum_list(Keys, Sum),
    print(Sum), nl.
