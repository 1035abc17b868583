% Persistent maps under the names of red-black trees. They are the AVL trees of library(assoc).

:- module(rbtrees,
          [ rb_new/1, rb_empty/1, is_rbtree/1, rb_lookup/3, rb_in/3, rb_insert/4, rb_insert_new/4, rb_update/4,
            rb_update/5, rb_apply/4, rb_delete/3, rb_delete/4, rb_min/3, rb_max/3, rb_del_min/4, rb_del_max/4,
            rb_visit/2, rb_keys/2, rb_size/2, rb_map/2, rb_map/3, rb_fold/4, list_to_rbtree/2, ord_list_to_rbtree/2,
            rb_next/4, rb_previous/4, rb_clone/3, rb_partial_map/4
          ]).

:- meta_predicate
    rb_apply(+, +, 2, -), rb_map(+, 1), rb_map(+, 2, -), rb_fold(3, +, +, -),
    rb_partial_map(+, +, 2, -).

%! rb_new(-Tree): Tree is the map with no keys.
rb_new(Tree) :- empty_assoc(Tree).

%! rb_empty(?Tree): The same as rb_new/1.
rb_empty(Tree) :- empty_assoc(Tree).

%! is_rbtree(@Term): Term is a balanced tree with its keys in order.
is_rbtree(Term) :- is_assoc(Term).

%! rb_lookup(+Key, -Value, +Tree): Tree maps Key to Value.
rb_lookup(Key, Value, Tree) :- get_assoc(Key, Tree, Value).

%! rb_in(?Key, ?Value, +Tree): Enumerate the entries of Tree in the order of their keys.
rb_in(Key, Value, Tree) :- gen_assoc(Key, Tree, Value).

%! rb_insert(+Tree, +Key, +Value, -Changed): Changed is Tree with Key mapped to Value.
rb_insert(Tree, Key, Value, Changed) :- put_assoc(Key, Tree, Value, Changed).

%! rb_insert_new(+Tree, +Key, +Value, -Changed): The same, but it fails if Tree has Key.
rb_insert_new(Tree, Key, Value, Changed) :- \+ get_assoc(Key, Tree, _), put_assoc(Key, Tree, Value, Changed).

%! rb_update(+Tree, +Key, +New, -Changed): Tree has Key, and Changed maps it to New instead.
rb_update(Tree, Key, New, Changed) :- get_assoc(Key, Tree, _, Changed, New).

%! rb_update(+Tree, +Key, ?Old, +New, -Changed): The same, where Tree maps Key to Old.
rb_update(Tree, Key, Old, New, Changed) :- get_assoc(Key, Tree, Old, Changed, New).

%! rb_apply(+Tree, +Key, :Goal, -Changed): Changed is Tree with the value of Key put through Goal.
rb_apply(Tree, Key, Goal, Changed) :- get_assoc(Key, Tree, Old, Changed, New), call(Goal, Old, New).

%! rb_delete(+Tree, +Key, -Rest): Rest is Tree without its entry for Key.
rb_delete(Tree, Key, Rest) :- del_assoc(Key, Tree, _, Rest).

%! rb_delete(+Tree, +Key, ?Value, -Rest): The same, where Tree maps Key to Value.
rb_delete(Tree, Key, Value, Rest) :- del_assoc(Key, Tree, Value, Rest).

%! rb_min(+Tree, -Key, -Value): Key is the least key of Tree, and Value its value.
rb_min(Tree, Key, Value) :- min_assoc(Tree, Key, Value).

%! rb_max(+Tree, -Key, -Value): Key is the greatest key of Tree, and Value its value.
rb_max(Tree, Key, Value) :- max_assoc(Tree, Key, Value).

%! rb_next(+Tree, +Key, -Next, -Value): Tree has Key, and the key after it is Next, with Value.
rb_next(Tree, Key, Next, Value) :- get_assoc(Key, Tree, _), beyond(Tree, Key, <, none, Next-Value).

%! rb_previous(+Tree, +Key, -Previous, -Value): Tree has Key, and the key before it is Previous, with Value.
rb_previous(Tree, Key, Previous, Value) :- get_assoc(Key, Tree, _), beyond(Tree, Key, >, none, Previous-Value).

% The entry nearest to Key among those to which Key compares as Order.
beyond(t, _, _, Entry, Entry).
beyond(t(K, V, _, Left, Right), Key, Order, Best, Entry) :-
    ( Order == (<) -> Nearer = Left, Farther = Right ; Nearer = Right, Farther = Left ),
    ( compare(Order, Key, K) -> beyond(Nearer, Key, Order, K-V, Entry) ; beyond(Farther, Key, Order, Best, Entry) ).

%! rb_del_min(+Tree, -Key, -Value, -Rest): Rest is Tree without its least key.
rb_del_min(Tree, Key, Value, Rest) :- del_min_assoc(Tree, Key, Value, Rest).

%! rb_del_max(+Tree, -Key, -Value, -Rest): Rest is Tree without its greatest key.
rb_del_max(Tree, Key, Value, Rest) :- del_max_assoc(Tree, Key, Value, Rest).

%! rb_visit(+Tree, -Pairs): Pairs are the Key-Value entries of Tree, in order.
rb_visit(Tree, Pairs) :- assoc_to_list(Tree, Pairs).

%! rb_keys(+Tree, -Keys): Keys are the keys of Tree, in order.
rb_keys(Tree, Keys) :- assoc_to_keys(Tree, Keys).

%! rb_size(+Tree, -Size): Tree has Size entries.
rb_size(Tree, Size) :- assoc_to_list(Tree, Pairs), length(Pairs, Size).

%! rb_map(+Tree, :Goal): Goal holds of every value of Tree.
rb_map(Tree, Goal) :- map_assoc(Goal, Tree).

%! rb_map(+Tree, :Goal, -Mapped): Mapped has the same keys, with each value put through Goal.
rb_map(Tree, Goal, Mapped) :- map_assoc(Goal, Tree, Mapped).

%! rb_partial_map(+Tree, +Keys, :Goal, -Mapped): Mapped is Tree with the values of those Keys that it has put through Goal.
rb_partial_map(Tree, Keys, Goal, Mapped) :- foldl(map_key(Goal), Keys, Tree, Mapped).

map_key(Goal, Key, Tree, Mapped) :- ( get_assoc(Key, Tree, _) -> rb_apply(Tree, Key, Goal, Mapped) ; Mapped = Tree ).

%! rb_clone(+Tree, -Clone, -Pairs): Clone has the keys of Tree with new variables for values; Pairs are its entries.
rb_clone(Tree, Clone, Pairs) :- map_assoc(unrelated, Tree, Clone), assoc_to_list(Clone, Pairs).

unrelated(_, _).

%! rb_fold(:Goal, +Tree, +Start, -End): Fold Goal over the Key-Value entries of Tree, in order.
rb_fold(Goal, Tree, Start, End) :- assoc_to_list(Tree, Pairs), foldl(Goal, Pairs, Start, End).

%! list_to_rbtree(+Pairs, -Tree): Tree has the Key-Value entries Pairs, whose keys must differ.
list_to_rbtree(Pairs, Tree) :- sort(Pairs, Sorted), list_to_assoc(Sorted, Tree).

%! ord_list_to_rbtree(+Pairs, -Tree): The same for Pairs already in the order of their keys.
ord_list_to_rbtree(Pairs, Tree) :- ord_list_to_assoc(Pairs, Tree).
