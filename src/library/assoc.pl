% Persistent maps, as AVL trees. A tree is t or t(Key, Value, Lean, Left, Right), where Lean is < if Left is
% the deeper, > if Right is, and - if neither.

:- module(assoc,
          [ empty_assoc/1, is_assoc/1, get_assoc/3, get_assoc/5, put_assoc/4, gen_assoc/3, del_assoc/4,
            del_min_assoc/4, del_max_assoc/4, min_assoc/3, max_assoc/3, list_to_assoc/2, ord_list_to_assoc/2,
            assoc_to_list/2, assoc_to_keys/2, assoc_to_values/2, map_assoc/2, map_assoc/3
          ]).

:- meta_predicate map_assoc(1, +), map_assoc(2, +, -).

%! empty_assoc(?Assoc): Assoc is the map with no keys.
empty_assoc(t).

%! is_assoc(@Term): Term is a balanced tree with its keys in order.
is_assoc(Term) :- depth(Term, _), assoc_to_keys(Term, Keys), is_ordset(Keys).

depth(Tree, Depth) :-
    (   Tree == t
    ->  Depth = 0
    ;   nonvar(Tree), Tree = t(_, _, Lean, Left, Right), atom(Lean),
        depth(Left, LeftDepth), depth(Right, RightDepth),
        Excess is LeftDepth - RightDepth,
        memberchk(Lean-Excess, [(<)-1, (-)-0, (>)-(-1)]),
        Depth is max(LeftDepth, RightDepth) + 1
    ).

must_be_tree(Tree) :-
    (   var(Tree) -> instantiation_error(Tree)
    ;   Tree = t(_, _, _, _, _) -> true
    ;   Tree == t -> true
    ;   type_error(btree, Tree)
    ).

%! get_assoc(+Key, +Assoc, -Value): Assoc maps Key to Value.
get_assoc(Key, Assoc, Value) :- must_be_tree(Assoc), find(Assoc, Key, Value).

find(t(K, V, _, Left, Right), Key, Value) :-
    (   Key == K -> Value = V
    ;   Key @< K -> find(Left, Key, Value)
    ;   find(Right, Key, Value)
    ).

%! get_assoc(+Key, +Assoc, ?Old, -Changed, ?New): Assoc maps Key to Old; Changed maps it to New instead.
get_assoc(Key, Assoc, Old, Changed, New) :- get_assoc(Key, Assoc, Old), insert(Assoc, Key, New, Changed, _).

%! gen_assoc(?Key, +Assoc, ?Value): Enumerate the entries of Assoc in the order of their keys.
gen_assoc(Key, Assoc, Value) :-
    must_be_tree(Assoc),
    ( ground(Key) -> find(Assoc, Key, Value) ; entry(Assoc, Key, Value) ).

entry(t(K, V, _, Left, Right), Key, Value) :-
    ( entry(Left, Key, Value) ; Key = K, Value = V ; entry(Right, Key, Value) ).

%! put_assoc(+Key, +Assoc, +Value, -Changed): Changed is Assoc with Key mapped to Value.
put_assoc(Key, Assoc, Value, Changed) :- must_be_tree(Assoc), insert(Assoc, Key, Value, Changed, _).

% Grew is - exactly if the tree became deeper: a subtree that grows deepens only a level parent.
insert(t, Key, Value, t(Key, Value, -, t, t), -).
insert(t(K, V, Lean, Left, Right), Key, Value, Tree, Grew) :-
    (   Key @< K
    ->  insert(Left, Key, Value, Sub, SubGrew),
        (   SubGrew == (-)
        ->  Grew = Lean, tilt_left(Lean, K, V, Sub, Right, Tree)
        ;   Grew = no, Tree = t(K, V, Lean, Sub, Right)
        )
    ;   Key == K
    ->  Grew = no, Tree = t(K, Value, Lean, Left, Right)
    ;   insert(Right, Key, Value, Sub, SubGrew),
        (   SubGrew == (-)
        ->  Grew = Lean, tilt_right(Lean, K, V, Left, Sub, Tree)
        ;   Grew = no, Tree = t(K, V, Lean, Left, Sub)
        )
    ).

% The node's left side has gained a level on its right.
tilt_left(>, K, V, Left, Right, t(K, V, -, Left, Right)).
tilt_left(-, K, V, Left, Right, t(K, V, <, Left, Right)).
tilt_left(<, K, V, t(LK, LV, Lean, A, B), Right, Tree) :-
    (   Lean == (<) -> Tree = t(LK, LV, -, A, t(K, V, -, B, Right))
    ;   Lean == (-) -> Tree = t(LK, LV, >, A, t(K, V, <, B, Right))
    ;   lift(B, LK, LV, A, K, V, Right, Tree)
    ).

tilt_right(<, K, V, Left, Right, t(K, V, -, Left, Right)).
tilt_right(-, K, V, Left, Right, t(K, V, >, Left, Right)).
tilt_right(>, K, V, Left, t(RK, RV, Lean, A, B), Tree) :-
    (   Lean == (>) -> Tree = t(RK, RV, -, t(K, V, -, Left, A), B)
    ;   Lean == (-) -> Tree = t(RK, RV, <, t(K, V, >, Left, A), B)
    ;   lift(A, K, V, Left, RK, RV, B, Tree)
    ).

% The double rotation: an inner grandchild becomes the root.
lift(t(K, V, Lean, A, B), LK, LV, Left, RK, RV, Right, Tree) :-
    ( Lean == (>) -> LeftLean = (<) ; LeftLean = (-) ),
    ( Lean == (<) -> RightLean = (>) ; RightLean = (-) ),
    Tree = t(K, V, -, t(LK, LV, LeftLean, Left, A), t(RK, RV, RightLean, B, Right)).

%! del_assoc(+Key, +Assoc, ?Value, -Rest): Rest is Assoc without its entry Key-Value.
del_assoc(Key, Assoc, Value, Rest) :- must_be_tree(Assoc), remove(Assoc, Key, Value, Rest, _).

%! del_min_assoc(+Assoc, ?Key, ?Value, -Rest): Rest is Assoc without its least key.
del_min_assoc(Assoc, Key, Value, Rest) :- min_assoc(Assoc, Key, Value), remove(Assoc, Key, _, Rest, _).

%! del_max_assoc(+Assoc, ?Key, ?Value, -Rest): Rest is Assoc without its greatest key.
del_max_assoc(Assoc, Key, Value, Rest) :- max_assoc(Assoc, Key, Value), remove(Assoc, Key, _, Rest, _).

% Shrank is - exactly if the tree became shallower: after a tilt, that is when it ends up level.
remove(t(K, V, Lean, Left, Right), Key, Value, Tree, Shrank) :-
    (   Key @< K
    ->  remove(Left, Key, Value, Sub, SubShrank),
        after_removal(SubShrank, tilt_right, t(K, V, Lean, Sub, Right), Tree, Shrank)
    ;   Key @> K
    ->  remove(Right, Key, Value, Sub, SubShrank),
        after_removal(SubShrank, tilt_left, t(K, V, Lean, Left, Sub), Tree, Shrank)
    ;   Left == t
    ->  Value = V, Tree = Right, Shrank = (-)
    ;   Value = V,
        max_assoc(Left, Heir, HeirValue),
        remove(Left, Heir, _, Sub, SubShrank),
        after_removal(SubShrank, tilt_right, t(Heir, HeirValue, Lean, Sub, Right), Tree, Shrank)
    ).

after_removal(SubShrank, Tilt, Node, Tree, Shrank) :-
    (   SubShrank == (-)
    ->  Node = t(K, V, Lean, Left, Right), call(Tilt, Lean, K, V, Left, Right, Tree), arg(3, Tree, Shrank)
    ;   Tree = Node, Shrank = no
    ).

%! min_assoc(+Assoc, -Key, -Value): Key is the least key of Assoc, and Value its value.
min_assoc(Assoc, Key, Value) :-
    must_be_tree(Assoc),
    Assoc = t(K, V, _, Left, _),
    ( Left == t -> Key = K, Value = V ; min_assoc(Left, Key, Value) ).

%! max_assoc(+Assoc, -Key, -Value): Key is the greatest key of Assoc, and Value its value.
max_assoc(Assoc, Key, Value) :-
    must_be_tree(Assoc),
    Assoc = t(K, V, _, _, Right),
    ( Right == t -> Key = K, Value = V ; max_assoc(Right, Key, Value) ).

%! list_to_assoc(+Pairs, -Assoc): Assoc has the Key-Value entries Pairs, whose keys must differ.
list_to_assoc(Pairs, Assoc) :-
    keysort(Pairs, Sorted),
    ( from_ordered(Sorted, Tree) -> Assoc = Tree ; domain_error(unique_key_pairs, Pairs) ).

%! ord_list_to_assoc(+Pairs, -Assoc): The same for Pairs already in the order of their keys.
ord_list_to_assoc(Pairs, Assoc) :-
    must_be(list, Pairs),
    ( from_ordered(Pairs, Tree) -> Assoc = Tree ; domain_error(key_ordered_pairs, Pairs) ).

from_ordered(Pairs, Tree) :-
    pairs_keys(Pairs, Keys),
    is_ordset(Keys),
    length(Pairs, Size),
    build(Size, Tree, Pairs, []).

% With the larger half on the left, a tree leans only if its size is a power of two.
build(Size, Tree, Pairs, Rest) :-
    (   Size =:= 0
    ->  Tree = t, Rest = Pairs
    ;   ( Size > 1, Size /\ (Size - 1) =:= 0 -> Lean = (<) ; Lean = (-) ),
        LeftSize is Size // 2,
        RightSize is Size - 1 - LeftSize,
        Tree = t(Key, Value, Lean, Left, Right),
        build(LeftSize, Left, Pairs, [Key-Value|Later]),
        build(RightSize, Right, Later, Rest)
    ).

%! assoc_to_list(+Assoc, -Pairs): Pairs are the Key-Value entries of Assoc, in order.
assoc_to_list(Assoc, Pairs) :- must_be_tree(Assoc), entries(Assoc, Pairs, []).

entries(t, Pairs, Pairs).
entries(t(Key, Value, _, Left, Right), Pairs, Rest) :-
    entries(Left, Pairs, [Key-Value|Later]),
    entries(Right, Later, Rest).

%! assoc_to_keys(+Assoc, -Keys): Keys are the keys of Assoc, in order.
assoc_to_keys(Assoc, Keys) :- assoc_to_list(Assoc, Pairs), pairs_keys(Pairs, Keys).

%! assoc_to_values(+Assoc, -Values): Values are the values of Assoc, in the order of their keys.
assoc_to_values(Assoc, Values) :- assoc_to_list(Assoc, Pairs), pairs_values(Pairs, Values).

%! map_assoc(:Goal, +Assoc): Goal holds of every value of Assoc.
map_assoc(Goal, Assoc) :- assoc_to_values(Assoc, Values), maplist(Goal, Values).

%! map_assoc(:Goal, +Assoc, -Mapped): Mapped has the same keys, with each value put through Goal.
map_assoc(Goal, Assoc, Mapped) :- must_be_tree(Assoc), map(Assoc, Goal, Mapped).

map(t, _, t).
map(t(Key, Old, Lean, Left, Right), Goal, t(Key, New, Lean, NewLeft, NewRight)) :-
    map(Left, Goal, NewLeft),
    call(Goal, Old, New),
    map(Right, Goal, NewRight).
