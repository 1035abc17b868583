% Hash tables, records, memory files, digests, messages between modules, and settings.

%? check
%> 47 checked

:- include('table.prolog').
:- use_module(library(record)).

:- record point(x:integer=0, y:integer=0), pin(at:point, label).
:- setting(width, nonneg, 8 * 10, 'Columns of a page').

squares(Count, Table) :- ht_new(Table), foreach(( between(1, Count, N), Square is N * N ), ht_put(Table, N, Square)).

grown(Size, Value) :- squares(100, Table), ht_del(Table, 7, 49), \+ ht_get(Table, 7, _), ht_size(Table, Size), ht_get(Table, 90, Value).

undone(Pairs) :- squares(2, Table), \+ \+ ( ht_del(Table, 1, _), foreach(between(3, 20, N), ht_put(Table, N, x)) ), ht_pairs(Table, Pairs).

collected(Pairs) :- ht_pairs(Table, [a-[1]]), ht_put(Table, a, [2|Old], [], Old), ht_put(Table, b, [3|New], [], New), ht_pairs(Table, Pairs).

moved(Point) :- default_point(Point), set_x_of_point(4, Point).

filled(Mode, Text, File) :- atom_to_memory_file(héllo, File), open_memory_file(File, Mode, Out), write(Out, Text), close(Out).

after(Mode, Atom) :- filled(Mode, xy, File), memory_file_to_atom(File, Atom).

sizes(Chars, Bytes) :- filled(append, '', File), size_memory_file(File, Chars), size_memory_file(File, Bytes, octet).

read_back(Term) :- filled(write, 'f(é).', File), open_memory_file(File, read, In), read(In, Term), close(In).

edited(Text) :- filled(write, abcd, File), delete_memory_file(File, 1, 2), insert_memory_file(File, 1, é), memory_file_to_string(File, Text).

refused(Goal, Action, Kind) :- catch(Goal, error(permission_error(Action, Kind, _), _), true).

opened_twice :- new_memory_file(File), open_memory_file(File, write, _), open_memory_file(File, read, _).

freed :- new_memory_file(File), open_memory_file(File, write, Out, [free_on_close(true)]), close(Out), size_memory_file(File, _).

digest(Algorithm, Start) :- sha_hash(abc, Bytes, [algorithm(Algorithm)]), hash_atom(Bytes, Hash), sub_atom(Hash, 0, 8, _, Start).

hashed_alike(Term, Other) :- variant_sha1(Term, Hash), variant_sha1(Other, Hash).

asked(Answer) :- listen(price(tea, 3), true), listen(price(tea, 3), true), listen(shop, price(_, 9), true), broadcast_request(price(tea, Answer)).

unheard :- listen(owl, hoot, throw(heard)), unlisten(owl), broadcast(hoot).

widths([Default, Set, Restored]) :-
    setting(width, Default), set_setting(width, 60), setting(width, Set), restore_setting(width), setting(width, Restored).

gives(grown(_, _), [[99, 8100]]).
gives(undone(_), [[[1-1, 2-4]]]).
gives(collected(_), [[[a-[2, 1], b-[3]]]]).
gives(\+ ( squares(1, T), ht_put_new(T, 1, x) ), [[_]]).
raises(( ht_new(T), ht_put(T, _, 1) ), instantiation_error).
gives(make_point([y(2)], _), [[point(0, 2)]]).
gives(make_point([z(1), x(2)], _, _), [[point(2, 0), [z(1)]]]).
gives(make_point([z(1)], _), []).
gives(point_data(_, point(1, 2), _), [[x, 1], [y, 2]]).
gives(moved(_), [[point(4, 0)]]).
gives(is_pin(pin(point(1, 2), a)), [[]]).
gives(is_pin(pin(point(a, 2), a)), []).
raises(set_x_of_point(a, point(0, 0), _), type_error(integer, a)).
raises(make_pin([at(home)], _), type_error(record(user:point), home)).
gives(after(write, _), [[xy]]).
gives(after(append, _), [[hélloxy]]).
gives(after(insert, _), [[xyhéllo]]).
gives(sizes(_, _), [[5, 6]]).
gives(read_back(_), [[f(é)]]).
gives(edited(_), [["aéd"]]).
gives(refused(opened_twice, _, _), [[open, memory_file]]).
gives(refused(freed, _, _), [[access, freed_memory_file]]).
gives(md5_hash("abc", _, []), [['900150983cd24fb0d6963f7d28e17f72']]).
gives(md5_hash(é, _, [encoding(octet)]), [['3406877694691ddd1dfb0aca54681407']]).
gives(crypto_data_hash(é, _, [algorithm(md5)]), [['66ddcd97cfdeabb2f6fb8a999b4bc76f']]).
gives(digest(sha1, _), [[a9993e36]]).
gives(digest(sha224, _), [['23097d22']]).
gives(digest(sha256, _), [[ba7816bf]]).
gives(digest(sha384, _), [[cb00753f]]).
gives(digest(sha512, _), [[ddaf35a1]]).
gives(hex_bytes('0aFf', _), [[[10, 255]]]).
raises(digest(rot13, _), domain_error(algorithm, rot13)).
raises(md5_hash(λ, _, [encoding(octet)]), representation_error(encoding)).
gives(hashed_alike(f(A, _, A), f(B, _, B)), [[_, _, _, _]]).
gives(hashed_alike(f(_), f('V0')), []).
gives(hashed_alike("a", a), []).
gives(asked(_), [[3], [9]]).
gives(unheard, [[]]).
gives(widths(_), [[[80, 60, 80]]]).
raises(set_setting(width, wide), type_error(nonneg, wide)).
raises(setting(height, _), existence_error(setting, user:height)).
gives(read_from_codes(`a+B. c`, _), [[a+_]]).
gives(read_from_chars(`f(x) % no stop`, _), [[f(x)]]).
gives(read_from_codes([], _), [[end_of_file]]).
gives(write_term_to_codes('A', _, `.`, [quoted(true)]), [[`'A'.`]]).
gives(with_output_to_chars(write(a), _), [[`a`]]).
gives(phrase(utf8_codes(`é`), _), [[[195, 169]]]).
