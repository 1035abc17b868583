% Dicts: literals, the predicates, and dot notation.

all(Goal) :- all(Goal, Goal).

all(Shown, Goal) :-
    catch(findall(Shown, Goal, Found), error(Found, _), true),
    \+ \+ ( numbervars(Found, 0, _), print(Found), nl ).

corner(point{x: 1, y: 2}).

area(Shape, Area) :- Area is Shape.x * Shape.y.
width(Shape, Shape.x).
deep(Dict, Dict.inner.value).
each(Dict, Key, Value) :- Value = Dict.Key.
guarded(Dict, Result) :- ( Dict.get(z) > 0 -> Result = above ; Result = flat ).
collected(Dicts, Xs) :- findall(X, ( member(Dict, Dicts), X = Dict.x ), Xs).
grouped(Dicts, Xs) :- setof(X, Dict^( member(Dict, Dicts), X = Dict.x ), Xs).
spoken(Dict) --> [Dict.word].
changed(Dict, Dict.put(x, 9), Dict.put(_{z: 0}), Dict.put(a/b, 1)).
fallback(Dict, Dict.get(z, none)).
scaled(Dict, Dict.times(3)).
kind(_{x: _}, Kind) => Kind = line.
kind(_, Kind) => Kind = other.

point:Point.times(Factor) := point{x: X} :- X is Point.x * Factor.

% The keys are a set, and the tag unifies like any argument.
%? all(T-X, T{y: 2, x: X} = point{x: 1, y: 2}), all(yes, _{x: 1} = _{x: 1, y: 2}), all(yes, a{x: 1} = b{x: 1})
%> [point-1]
%> []
%> []
%? all(yes, a{p: 1, q: 2} == a{q: 2, p: 1}), all(yes, _{p: 1} =@= _{p: 1}), all(S, msort([a{k: 2}, a{k: 1}], S))
%> [yes]
%> [yes]
%> [[a{k:1},a{k:2}]]
%? writeq(t{'a b': "c"}), nl, writeq(t{7: -1}), nl, writeq(t{k: (a :- b)}), nl, writeq(t{}), nl, write_canonical(t{k: [1]}), nl
%> t{'a b':"c"}
%> t{7: -1}
%> t{k: (a:-b)}
%> t{}
%> t{k:[1]}
%? all(term_to_atom(_, 'a{k: 1, k: 2}')), all(dict_create(_, t, [f(x)-1])), all(dict_pairs(_, t, [k-1, k-2]))
%> syntax_error(duplicate_key)
%> type_error('dict-key',f(x))
%> duplicate_key(k)
%? corner(P), all(V, get_dict(x, P, V)), all(V, get_dict(z, P, V)), all(S, setof(K-V, get_dict(K, P, V), S)), all(get_dict(x, point, _))
%> [1]
%> []
%> [[x-1,y-2]]
%> type_error(dict,point)
%? corner(P), all(X, ( put_dict(x, P, 5, Q), get_dict(x, Q, X) )), all(L, ( put_dict([z=3], P, Q), dict_pairs(Q, _, L) ))
%> [5]
%> [[x-1,y-2,z-3]]
%? corner(P), all(L, ( del_dict(x, P, _, Q), dict_pairs(Q, _, L) )), all(Q, del_dict(z, P, _, Q))
%> [[y-2]]
%> []
%? corner(P), all(X, _{x: X} :< P), all(yes, _{z: _} :< P), all(X, _{x: X, z: 1} >:< P), all(R, select_dict(_{x: _}, P, R))
%> [1]
%> []
%> [1]
%> [A{y:2}]
%? all(L, ( dict_create(D, t, [a=1, b-2, c(3), d:4]), dict_pairs(D, _, L) )), all(T, is_dict(t{}, T)), all(yes, is_dict(t(a)))
%> [[a-1,b-2,c-3,d-4]]
%> [t]
%> []
%? dict_create(D, t, [k=1]), ( b_set_dict(k, D, 2), fail ; print(D) ), ( nb_set_dict(k, D, 3), fail ; print(D) ), nl, all(b_set_dict(j, D, 2))
%> t{k:1}t{k:3}
%> existence_error(key,j,t{k:3})
%? corner(P), assertz(kept(P)), all(X, kept(_{x: X, y: _}))
%> [1]
%? all(K, dicts_same_keys([_{a: 1, b: 2}, _{b: 3, a: 4}], K)), all(S, dicts_slice([a], [t{a: 1, b: 2}], S)), all(C, dicts_to_compounds([t{a: 1}], [a, b], dict_fill(0), C))
%> [[a,b]]
%> [[t{a:1}]]
%> [[t(1,0)]]

% A dot is evaluated just before the goal that holds it.
%? corner(P), all(A, area(P, A)), all(W, width(P, W)), all(V, deep(_{inner: _{value: 7}}, V)), all(S, setof(K-V, each(P, K, V), S))
%> [2]
%> [1]
%> [7]
%> [[x-1,y-2]]
%? all(R, guarded(_{z: 1}, R)), all(R, guarded(_{}, R)), all(R, fallback(_{}, R)), all(L, phrase(spoken(_{word: hello}), L))
%> [above]
%> [flat]
%> [none]
%> [[hello]]
%? all(Xs, collected([_{x: 2}, _{x: 1}], Xs)), all(Xs, grouped([_{x: 2}, _{x: 1}], Xs))
%> [[2,1]]
%> [[1,2]]
%? changed(t{x: 1}, A, B, C), maplist([D, L]>>dict_pairs(D, t, L), [A, B, C], Ls), all(Ls, true)
%> [[[x-9],[x-1,z-0],[a-A{b:1},x-1]]]
%? corner(P), all(S, scaled(P, S))
%> [point{x:3}]
%? all(width(t{y: 1}, _)), all(width(word, _)), all(width(_, _))
%> existence_error(key,x,t{y:1})
%> type_error(dict,word)
%> instantiation_error
%? all(K, kind(_{x: 1}, K)), all(K, kind(_, K))
%> [line]
%> [other]

% Text with no dict in it reads as it does without them.
%? all(T, term_to_atom(T, 'f(- {a}, [a|b], \\+ {x})'))
%> [f(- {a},[a|b],\+ {x})]

% The tracer and the messages write dicts as they are typed.
%? trace, width(t{x: 1}, _)
%! Exit: width(t{x:1}, 1)
%? G = atom_length(t{x: 1r2}, _), G
%! but found the dict `t{x:1r2}`
%= 2
%? width(t{y: 1}, _)
%! there is no key `x` in t{y:1}
%! write `Dict.get(Key)`
%= 2
