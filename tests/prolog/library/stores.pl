% Tries, and facts that are kept in a file.

:- use_module(library(persistency)).

:- persistent age(name:atom, years:integer).

ages :- findall(Name-Years, age(Name, Years), Ages), print(Ages), nl.
entries(Count) :- read_file_to_terms(journal, Entries, []), length(Entries, Count).
refused(Goal) :- catch(Goal, error(Formal, _), ( print(Formal), nl )).

%? db_attach(journal, []), assert_age(a, 1), assert_age('B b', 2), asserta_age(c, 3), assert_age(d, 3), retract_age(a, _), ages, db_detach, ages, db_attach(journal, []), ages, retractall_age(_, 3), db_sync(reload), ages, entries(7), db_sync(gc), entries(2), db_sync(reload), ages
%> [c-3,'B b'-2,d-3]
%> []
%> [c-3,'B b'-2,d-3]
%> ['B b'-2]
%> ['B b'-2]
%? refused(assert_age(a, 1)), db_attach(journal, []), refused(assert_age(a, old)), refused(db_attach(other, [])), ages
%> existence_error(db_file,user)
%> type_error(integer,old)
%> permission_error(attach,db,other)
%> []
%? tell(journal), portray_clause(assert((a :- b))), told, refused(db_attach(journal, []))
%> domain_error(db_entry,assert((a:-b)))

%? trie_new(T), trie_new(U), trie_insert(T, f(X, X), 1), trie_insert(T, f(_, _), 2), \+ trie_insert(T, f(Y, Y), 1), trie_lookup(T, f(Z, Z), V), \+ trie_lookup(T, f(a, a), _), \+ trie_gen(U, _), findall(W, trie_gen(T, f(a, a), W), Ws), print(V-Ws), nl
%> 1-[1,2]
%? trie_new(T), trie_insert(T, k, 1), refused(trie_insert(T, k, 2)), trie_update(T, k, 3), trie_delete(T, k, V), \+ trie_gen(T, _), print(V), nl, is_trie(T), trie_destroy(T), \+ is_trie(T), refused(trie_lookup(t, k, _))
%> permission_error(modify,trie_key,k)
%> 3
%> type_error(trie,t)
