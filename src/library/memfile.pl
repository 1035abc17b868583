% Files that are kept in memory. Their bytes are held as a string, with a character for each.

:- module(memory_file,
          [ new_memory_file/1, free_memory_file/1, open_memory_file/3, open_memory_file/4, size_memory_file/2,
            size_memory_file/3, atom_to_memory_file/2, memory_file_to_atom/2, memory_file_to_atom/3,
            memory_file_to_string/2, memory_file_to_string/3, memory_file_to_codes/2, memory_file_to_codes/3,
            insert_memory_file/3, delete_memory_file/3, memory_file_substring/5
          ]).

% opened(Id, Stream, Mode, Frees): Stream has been opened on a file, which has not yet been seen closed.
:- dynamic contents/3, opened/4.

%! new_memory_file(-File): File is a new, empty file in memory.
new_memory_file('$memory_file'(Id)) :- flag('$memory_files', Id, Id + 1), assertz(contents(Id, utf8, "")).

%! atom_to_memory_file(+Text, -File): File is a new file in memory that holds Text.
atom_to_memory_file(Text, File) :- new_memory_file(File), insert_memory_file(File, 0, Text).

%! free_memory_file(+File): Give back the memory of File, and close any stream on it.
free_memory_file(File) :-
    identity(File, Id),
    forall(retract(opened(Id, Stream, _, _)),
           ( ( is_stream(Stream) -> close(Stream) ; true ), '$kept_bytes'(Stream, _) )),
    retractall(contents(Id, _, _)).

identity(File, Id) :-
    must_be(nonvar, File),
    ( File = '$memory_file'(Id), integer(Id) -> true ; type_error(memory_file, File) ).

% What a file holds, once any stream on it has been closed.
settled(File, Action, Id, Encoding, Bytes) :-
    identity(File, Id),
    (   opened(Id, Stream, _, _), is_stream(Stream)
    ->  permission_error(Action, memory_file, File)
    ;   take_over(Id), contents(Id, Encoding, Bytes)
    ->  true
    ;   permission_error(access, freed_memory_file, File)
    ).

take_over(Id) :-
    (   retract(opened(Id, Stream, Mode, Frees))
    ->  '$kept_bytes'(Stream, Written),
        (   Frees == true -> retractall(contents(Id, _, _))
        ;   Mode == read -> true
        ;   contents(Id, Encoding, Old), combined(Mode, Old, Written, New), store(Id, Encoding, New)
        )
    ;   true
    ).

combined(write, _, Written, Written).
combined(append, Old, Written, New) :- string_concat(Old, Written, New).
combined(insert, Old, Written, New) :- string_concat(Written, Old, New).
combined(update, Old, Written, New) :-
    string_length(Written, Length),
    ( sub_string(Old, Length, _, 0, Rest) -> string_concat(Written, Rest, New) ; New = Written ).

store(Id, Encoding, Bytes) :- retractall(contents(Id, _, _)), assertz(contents(Id, Encoding, Bytes)).

%! open_memory_file(+File, +Mode, -Stream): Open File to read, write, append, update or insert.
open_memory_file(File, Mode, Stream) :- open_memory_file(File, Mode, Stream, []).

%! open_memory_file(+File, +Mode, -Stream, +Options): The same, with an encoding or free_on_close(true).
open_memory_file(File, Mode, Stream, Options) :-
    must_be(oneof([read, write, append, update, insert]), Mode),
    '$known_options'(open_memory_file/4, Options, [encoding, free_on_close]),
    forall(( opened(Other, Earlier, _, true), \+ is_stream(Earlier) ), take_over(Other)),
    settled(File, open, Id, Before, Bytes),
    option(encoding(Encoding), Options, Before),
    option(free_on_close(Frees), Options, false),
    '$recode'("", Encoding, octet, _),
    ( Mode == read -> '$open_bytes'(Bytes, Stream) ; '$open_keeping'(Stream) ),
    set_stream(Stream, encoding(Encoding)),
    ( Encoding == octet -> set_stream(Stream, type(binary)) ; true ),
    store(Id, Encoding, Bytes),
    assertz(opened(Id, Stream, Mode, Frees)).

%! memory_file_to_string(+File, -String): String is the text of File.
memory_file_to_string(File, String) :- settled(File, read, _, Encoding, Bytes), '$recode'(Bytes, octet, Encoding, String).

%! memory_file_to_string(+File, -String, +Encoding): The same, read in Encoding.
memory_file_to_string(File, String, Encoding) :- settled(File, read, _, _, Bytes), '$recode'(Bytes, octet, Encoding, String).

%! memory_file_to_atom(+File, -Atom): Atom is the text of File.
memory_file_to_atom(File, Atom) :- memory_file_to_string(File, Text), atom_string(Atom, Text).

%! memory_file_to_atom(+File, -Atom, +Encoding): The same, read in Encoding.
memory_file_to_atom(File, Atom, Encoding) :- memory_file_to_string(File, Text, Encoding), atom_string(Atom, Text).

%! memory_file_to_codes(+File, -Codes): Codes are the text of File.
memory_file_to_codes(File, Codes) :- memory_file_to_string(File, Text), string_codes(Text, Codes).

%! memory_file_to_codes(+File, -Codes, +Encoding): The same, read in Encoding.
memory_file_to_codes(File, Codes, Encoding) :- memory_file_to_string(File, Text, Encoding), string_codes(Text, Codes).

%! size_memory_file(+File, -Size): File has Size characters.
size_memory_file(File, Size) :- memory_file_to_string(File, Text), string_length(Text, Size).

%! size_memory_file(+File, -Size, +Encoding): The same, read in Encoding; octet counts bytes.
size_memory_file(File, Size, Encoding) :- memory_file_to_string(File, Text, Encoding), string_length(Text, Size).

%! memory_file_substring(+File, ?Before, ?Length, ?After, -Part): Like sub_string/5 on the text of File.
memory_file_substring(File, Before, Length, After, Part) :-
    memory_file_to_string(File, Text),
    sub_string(Text, Before, Length, After, Part).

%! insert_memory_file(+File, +Offset, +Text): Put Text into File, after Offset characters.
insert_memory_file(File, Offset, Text) :- text_to_string(Text, String), splice(File, Offset, 0, String).

%! delete_memory_file(+File, +Offset, +Length): Take up to Length characters out of File, after Offset.
delete_memory_file(File, Offset, Length) :- must_be(nonneg, Length), splice(File, Offset, Length, "").

splice(File, Offset, Length, Inserted) :-
    must_be(nonneg, Offset),
    settled(File, modify, Id, Encoding, Bytes),
    '$recode'(Bytes, octet, Encoding, Old),
    ( sub_string(Old, 0, Offset, Left, Front) -> true ; domain_error(offset, Offset) ),
    Kept is max(Left - Length, 0),
    sub_string(Old, _, Kept, 0, Back),
    atomics_to_string([Front, Inserted, Back], New),
    '$recode'(New, Encoding, octet, Changed),
    store(Id, Encoding, Changed).
