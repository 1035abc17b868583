% Reading lines, streams and files whole.

:- module(readutil,
          [ read_line_to_codes/2, read_line_to_codes/3, read_stream_to_codes/2, read_stream_to_codes/3,
            read_file_to_string/3, read_file_to_codes/3, read_file_to_terms/3, read_clause/3,
            copy_stream_data/2, stream_position_data/3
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

%! read_file_to_string(+File, -String, +Options): Read all of File, with the Options of open/4.
read_file_to_string(File, String, Options) :-
    setup_call_cleanup(open(File, read, Stream, Options), read_string(Stream, _, Whole), close(Stream)),
    String = Whole.

%! read_file_to_codes(+File, -Codes, +Options): Read all of File as codes.
read_file_to_codes(File, Codes, Options) :-
    read_file_to_string(File, String, Options),
    string_codes(String, Codes).

%! read_file_to_terms(+File, -Terms, +Options): Read every term in File.
read_file_to_terms(File, Terms, Options) :-
    setup_call_cleanup(open(File, read, Stream, Options), terms(Stream, All), close(Stream)),
    Terms = All.

terms(Stream, Terms) :-
    read(Stream, Term),
    (   Term == end_of_file
    ->  Terms = []
    ;   Terms = [Term|Rest],
        terms(Stream, Rest)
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

%! stream_position_data(?Field, +Position, ?Value): Position has this char_count, line_count, line_position or byte_count.
stream_position_data(char_count, '$stream_position'(Count, _, _, _), Count).
stream_position_data(line_count, '$stream_position'(_, Line, _, _), Line).
stream_position_data(line_position, '$stream_position'(_, _, Column, _), Column).
stream_position_data(byte_count, '$stream_position'(_, _, _, Count), Count).
