% Predicates that older programs and other Prologs have, in terms of what is here.

:- module(backcomp,
          [ concat/3, concat_atom/2, concat_atom/3, string_to_list/2, checklist/2, sublist/3, merge/3,
            proper_list/1, write_ln/1, flush/0, abolish/2, reconsult/1, (public)/1, (thread_local)/1, with_mutex/2,
            on_exception/3, raise_exception/1, get_flag/2, set_flag/2, ansi_format/3, statistics/0,
            atomic_concat/3, atom_prefix/2, sformat/2, sformat/3, substring/4, merge_set/3, hash_term/2,
            free_variables/2, read_clause/1, read_clause/2, get_string_code/3
          ]).

:- meta_predicate
    checklist(1, ?), sublist(1, +, -), abolish(:, +), reconsult(:), thread_local(:), with_mutex(+, 0),
    on_exception(?, 0, 0).

%! concat(?Front, ?Back, ?Whole): An older name of atom_concat/3.
concat(Front, Back, Whole) :- atom_concat(Front, Back, Whole).

%! concat_atom(+Parts, -Atom): An older name of atomic_list_concat/2.
concat_atom(Parts, Atom) :- atomic_list_concat(Parts, Atom).

%! concat_atom(?Parts, +Separator, ?Atom): An older name of atomic_list_concat/3.
concat_atom(Parts, Separator, Atom) :- atomic_list_concat(Parts, Separator, Atom).

%! atomic_concat(+Front, +Back, -Atom): Atom is the text of two atomic terms.
atomic_concat(Front, Back, Atom) :- atomic_list_concat([Front, Back], Atom).

%! atom_prefix(+Atom, +Prefix): Atom starts with Prefix.
atom_prefix(Atom, Prefix) :- sub_atom(Atom, 0, _, _, Prefix).

%! sformat(-String, +Format): An older form of format(string(String), Format, []).
sformat(String, Format) :- sformat(String, Format, []).

%! sformat(-String, +Format, +Arguments): An older form of format(string(String), Format, Arguments).
sformat(String, Format, Arguments) :- user:format(string(String), Format, Arguments).

%! substring(+Text, +Start, +Length, -Part): An older form of sub_string/5, which counts from 1.
substring(Text, Start, Length, Part) :- Before is Start - 1, sub_string(Text, Before, Length, _, Part).

%! get_string_code(+Index, +Text, -Code): Like string_code/3, with an error for an Index out of range.
get_string_code(Index, Text, Code) :-
    string_length(Text, Length),
    must_be(integer, Index),
    ( between(1, Length, Index) -> string_code(Index, Text, Code) ; domain_error(between(1, Length), Index) ).

%! merge_set(+Set, +Other, -Union): An older name of ord_union/3.
merge_set(Set, Other, Union) :- ord_union(Set, Other, Union).

%! hash_term(@Term, -Hash): An older name of term_hash/2.
hash_term(Term, Hash) :- term_hash(Term, Hash).

%! free_variables(@Term, -Variables): An older name of term_variables/2.
free_variables(Term, Variables) :- term_variables(Term, Variables).

%! read_clause(-Term): An older name of read/1.
read_clause(Term) :- read(Term).

%! read_clause(+Stream, -Term): An older name of read/2.
read_clause(Stream, Term) :- read(Stream, Term).

%! string_to_list(?String, ?Codes): An older name of string_codes/2.
string_to_list(String, Codes) :- string_codes(String, Codes).

%! checklist(:Goal, ?List): An older name of maplist/2.
checklist(Goal, List) :- maplist(Goal, List).

%! sublist(:Test, +List, -Passed): An older name of include/3.
sublist(Test, List, Passed) :- include(Test, List, Passed).

%! merge(+Sorted, +Other, -Merged): Merged has the elements of two sorted lists, duplicates too, in order.
merge(Sorted, Other, Merged) :- append(Sorted, Other, Both), msort(Both, Merged).

%! proper_list(@Term): An older name of is_list/1.
proper_list(Term) :- is_list(Term).

%! write_ln(+Term): An older name of writeln/1.
write_ln(Term) :- writeln(Term).

%! flush: An older name of flush_output/0.
flush :- flush_output.

%! abolish(:Name, +Arity): An older form of abolish/1.
abolish(Qualified, Arity) :- strip_module(Qualified, Module, Name), abolish(Module:(Name/Arity)).

%! reconsult(:Files): An older name of consult/1.
reconsult(Files) :- consult(Files).

%! public(+Indicators): A declaration for older compilers. It has no effect.
public(_).

%! thread_local(:Indicators): The same as dynamic/1, since an engine has one thread.
thread_local(Indicators) :- dynamic(Indicators).

%! with_mutex(+Mutex, :Goal): The same as once/1, since an engine has one thread.
with_mutex(_, Goal) :- once(Goal).

%! on_exception(?Catcher, :Goal, :Recovery): An older form of catch/3.
on_exception(Catcher, Goal, Recovery) :- catch(Goal, Catcher, Recovery).

%! raise_exception(+Ball): An older name of throw/1.
raise_exception(Ball) :- throw(Ball).

%! get_flag(+Key, -Value): The value that flag/3 keeps for Key.
get_flag(Key, Value) :- flag(Key, Value, Value).

%! set_flag(+Key, +Value): Set the value that flag/3 keeps for Key.
set_flag(Key, Value) :- flag(Key, _, Value).

%! ansi_format(+Style, +Format, +Arguments): The same as format/2; the text is written without its Style.
ansi_format(_, Format, Arguments) :- format(Format, Arguments).

%! statistics: Report the inferences, the time and the memory used, on standard error.
statistics :-
    statistics(inferences, Inferences),
    statistics(cputime, Seconds),
    statistics(memory, [Bytes, _]),
    format(user_error, '% ~D inferences, ~3f seconds of CPU time, ~D bytes in use~n', [Inferences, Seconds, Bytes]).
