% Reading lines, streams and files whole.

:- module(readutil,
          [ read_line_to_codes/2, read_line_to_codes/3, read_stream_to_codes/2, read_stream_to_codes/3,
            read_file_to_string/3, read_file_to_codes/3, read_file_to_terms/3, read_clause/3,
            copy_stream_data/2, copy_stream_data/3, stream_position_data/3, byte_count/2
          ]).

%! read_line_to_codes(+Stream, -Codes): Read a line without its end, or end_of_file.
read_line_to_codes(Stream, Codes) :-
    read_line_to_string(Stream, Line),
    (   Line == end_of_file
    ->  Codes = end_of_file
    ;   string_codes(Line, Codes)
    ).

%! read_line_to_codes(+Stream, -Codes, ?Tail): Read a line with its end, before Tail; Tail is [] at the end of Stream.
read_line_to_codes(Stream, Codes, Tail) :-
    read_string(Stream, "\n", "", End, Line),
    (   End == -1
    ->  Tail = [],
        string_codes(Line, Codes)
    ;   format(codes(Codes, Tail), '~w~n', [Line])
    ).

%! read_stream_to_codes(+Stream, -Codes): Read all that is left in Stream.
read_stream_to_codes(Stream, Codes) :- read_stream_to_codes(Stream, Codes, []).

%! read_stream_to_codes(+Stream, -Codes, ?Tail): The same, for a list that ends in Tail.
read_stream_to_codes(Stream, Codes, Tail) :-
    read_string(Stream, _, String),
    format(codes(Codes, Tail), '~w', [String]).

%! read_file_to_string(+File, -String, +Options): Read all of File, with the Options of open/4 and absolute_file_name/3.
read_file_to_string(File, String, Options) :-
    reading(File, Options, Stream, Others, read_string(Stream, _, Whole)),
    '$known_options'(read_file_to_string/3, Others, []),
    String = Whole.

%! read_file_to_codes(+File, -Codes, +Options): Read all of File as codes, before a tail(Tail).
read_file_to_codes(File, Codes, Options) :-
    select_option(tail(Tail), Options, Others, []),
    read_file_to_string(File, String, Others),
    ( Tail == [] -> string_codes(String, Codes) ; format(codes(Codes, Tail), '~w', [String]) ).

%! read_file_to_terms(+File, -Terms, +Options): Read every term in File, before a tail(Tail), and with the Options of read_term/2 too.
read_file_to_terms(File, Terms, Options) :-
    select_option(tail(Tail), Options, Rest, []),
    reading(File, Rest, Stream, Others, terms(Stream, Others, All, Tail)),
    Terms = All.

reading(File, Options, Stream, Others, Goal) :-
    '$options_named'([access, expand, extensions, file_errors, file_type, relative_to], Options, Finding, Rest),
    '$options_named'([alias, bom, buffer, encoding, eof_action, lock, newline, reposition, type], Rest, Opening, Others),
    (   Finding == [], ( \+ compound(File) ; File = [_|_] )
    ->  Path = File
    ;   merge_options(Finding, [access(read)], Search), absolute_file_name(File, Path, Search)
    ),
    setup_call_cleanup(open(Path, read, Stream, Opening), Goal, close(Stream)).

terms(Stream, Options, Terms, Tail) :-
    copy_term(Options, Fresh),
    read_term(Stream, Term, Fresh),
    (   Term == end_of_file
    ->  Terms = Tail
    ;   Terms = [Term|Rest],
        terms(Stream, Options, Rest, Tail)
    ).

%! read_clause(+Stream, -Term, +Options): The same as read_term/3.
read_clause(Stream, Term, Options) :- read_term(Stream, Term, Options).

%! copy_stream_data(+Input, +Output): Write all that is left in Input to Output.
copy_stream_data(Input, Output) :-
    repeat,
    read_string(Input, 4096, Block),
    write(Output, Block),
    Block == "",
    !.

%! copy_stream_data(+Input, +Output, +Length): The same for at most Length characters.
copy_stream_data(Input, Output, Length) :- must_be(nonneg, Length), read_string(Input, Length, Text), write(Output, Text).

%! byte_count(+Stream, -Count): This many bytes have passed.
byte_count(Stream, Count) :-
    must_be(nonvar, Stream),
    stream_property(Stream, position(Position)),
    stream_position_data(byte_count, Position, Count).

%! stream_position_data(?Field, +Position, ?Value): Position has this char_count, line_count, line_position or byte_count.
stream_position_data(char_count, '$stream_position'(Count, _, _, _), Count).
stream_position_data(line_count, '$stream_position'(_, Line, _, _), Line).
stream_position_data(line_position, '$stream_position'(_, _, Column, _), Column).
stream_position_data(byte_count, '$stream_position'(_, _, _, Count), Count).
