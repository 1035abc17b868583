% Clause references and the recorded database.

%? check
%> 17 checked

:- include('table.prolog').

gives(erased_twice, []).
gives(referenced(_, _, _), [[h(X), g(X), (h(Y) :- g(Y))]]).
gives(elsewhere(_), [[other:k(1)]]).
gives(erase_while_walking(_), [[[1, 3]]]).
gives(in_order(_), [[c], [a], [b]]).
gives(by_compound_key(_), [[a]]).
gives(by_reference(_, _, _), [[1, a, a]]).
gives(erase_from_both_ends(_), [[0]]).
gives(static_body(_), [[true]]).
gives(current_key(unused), []).
raises(erase_static, permission_error(modify, static_procedure, fixed/1)).
raises(abolished, existence_error(procedure, gone/1)).
raises(assertz(g(1), foo), uninstantiation_error(foo)).
raises(erase(foo), type_error(db_reference, foo)).
raises(erase(_), instantiation_error).
raises(clause(_, _, _), instantiation_error).
raises(recordz(1.5, a), type_error(key, 1.5)).

:- dynamic item/1, end/1.

fixed(1).

erased_twice :- assertz(g(1), Reference), erase(Reference), erase(Reference).

referenced(Head, Body, Term) :-
    assertz((h(X) :- g(X)), Reference), clause(Head, Body, Reference), instance(Reference, Term).

elsewhere(Head) :- assertz(other:k(1), Reference), clause(Head, true, Reference).

erase_while_walking(Left) :-
    forall(between(1, 4, N), assertz(item(N))),
    forall(( clause(item(N), true, Reference), N mod 2 =:= 0 ), erase(Reference)),
    findall(N, item(N), Left).

in_order(Term) :- recorda(k, a), recordz(k, b), recorda(k, c), recorded(k, Term).

by_compound_key(Term) :- recordz(f(x), a), recorded(f(y), Term).

by_reference(Key, Term, Instance) :-
    recordz(1, a, Reference), recorded(Key, Term, Reference), instance(Reference, Instance).

% Enough erasures for the clauses to move, with more added in between.
erase_from_both_ends(Count) :-
    numlist(1, 300, Numbers),
    maplist(add_end, Numbers, References),
    length(Early, 250),
    append(Early, Late, References),
    maplist(erase, Early),
    maplist(add_end, Numbers, More),
    maplist(erase, Late),
    maplist(erase, More),
    aggregate_all(count, end(_), Count).

add_end(N, Reference) :- ( N mod 3 =:= 0 -> asserta(end(N), Reference) ; assertz(end(N), Reference) ).

static_body(Body) :- clause(fixed(1), _, Reference), clause(_, Body, Reference).

erase_static :- clause(fixed(1), _, Reference), erase(Reference).

abolished :- assertz(gone(1)), abolish(gone, 1), call(gone, _).
