% Sorting agrees with inserting by compare/3, whatever the keys have in common.

leaf(integers, X) :- random_between(-5, 5, X).
leaf(floats, X) :- random_member(X, [-1.0e10, -2.5, -0.0, 0.0, 0.5, 3.0, 1.0e10]).
leaf(atoms, X) :- random_member(X, ['', a, ab, 'é', abcdefgh, abcdefghi, abcdefgha, 'Z']).
leaf(strings, X) :- random_member(X, ["", "b", "abcdefghz", "abcdefgha"]).
leaf(mixed, X) :- random_member(Kind, [integers, floats, atoms, strings]), leaf(Kind, Y), random_member(X, [Y, Y, [], f(Y)]).

key(Kind, plain, X) :- leaf(Kind, X).
key(Kind, pair, X-Y) :- leaf(Kind, X), leaf(mixed, Y).
key(Kind, deep, f([g(X, Y)])) :- leaf(Kind, X), leaf(Kind, Y).

insert(_, Pair, [], [Pair]).
insert(Wrong, Key-Value, [Other-Own|Pairs], Sorted) :-
    (   compare(Wrong, Other, Key)
    ->  Sorted = [Key-Value, Other-Own|Pairs]
    ;   Sorted = [Other-Own|Rest], insert(Wrong, Key-Value, Pairs, Rest)
    ).

agrees(Kind, Form, Length) :-
    findall(Key-Place, ( between(1, Length, Place), key(Kind, Form, Key) ), Pairs),
    foldl(insert(>), Pairs, [], Rising), keysort(Pairs, Up), Up == Rising,
    foldl(insert(<), Pairs, [], Falling), sort(1, @>=, Pairs, Down), Down == Falling,
    pairs_keys(Rising, Keys), clumped(Keys, Runs), pairs_keys(Runs, Set), sort(Keys, Sorted), Sorted == Set.

%? set_random(seed(1)), forall(( member(K, [integers, floats, atoms, strings, mixed]), member(F, [plain, pair, deep]), member(N, [0, 5, 7, 30]) ), agrees(K, F, N))
