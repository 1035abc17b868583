% Reading from and writing to lists of codes.

:- module(codesio,
          [ format_to_codes/3, format_to_codes/4, write_to_codes/2, write_to_codes/3, write_term_to_codes/3,
            write_term_to_codes/4, read_from_codes/2, read_term_from_codes/3, open_codes_stream/2,
            with_output_to_codes/2, with_output_to_codes/3, with_output_to_codes/4
          ]).

:- meta_predicate with_output_to_codes(0, -), with_output_to_codes(0, -, ?), with_output_to_codes(0, -, -, ?).

%! format_to_codes(+Format, +Arguments, -Codes): Codes are what format/2 would write.
format_to_codes(Format, Arguments, Codes) :- format_to_codes(Format, Arguments, Codes, []).

%! format_to_codes(+Format, +Arguments, -Codes, ?Tail): The same, before Tail.
format_to_codes(Format, Arguments, Codes, Tail) :- user:format(codes(Codes, Tail), Format, Arguments).

%! write_to_codes(@Term, -Codes): Codes are what write/1 would write.
write_to_codes(Term, Codes) :- write_to_codes(Term, Codes, []).

%! write_to_codes(@Term, -Codes, ?Tail): The same, before Tail.
write_to_codes(Term, Codes, Tail) :- format(codes(Codes, Tail), '~w', [Term]).

%! write_term_to_codes(@Term, -Codes, +Options): Codes are what write_term/2 would write.
write_term_to_codes(Term, Codes, Options) :- write_term_to_codes(Term, Codes, [], Options).

%! write_term_to_codes(@Term, -Codes, ?Tail, +Options): The same, before Tail.
write_term_to_codes(Term, Codes, Tail, Options) :- with_output_to(codes(Codes, Tail), write_term(Term, Options)).

%! read_from_codes(+Codes, -Term): Term is the first term in Codes.
read_from_codes(Codes, Term) :- read_term_from_codes(Codes, Term, []).

%! read_term_from_codes(+Codes, -Term, +Options): The same, with the Options of read_term/2.
read_term_from_codes(Codes, Term, Options) :-
    text_to_string(Codes, Text),
    (   split_string(Text, "", " \t\r\n", [""])
    ->  Term = end_of_file
    ;   string_concat(Text, "\n.", Ended),
        setup_call_cleanup(open_string(Ended, Stream), read_term(Stream, Term, Options), close(Stream))
    ).

%! open_codes_stream(+Codes, -Stream): Open Codes for reading.
open_codes_stream(Codes, Stream) :- open_string(Codes, Stream).

%! with_output_to_codes(:Goal, -Codes): Run Goal once; Codes are what it writes.
with_output_to_codes(Goal, Codes) :- with_output_to(codes(Codes), Goal).

%! with_output_to_codes(:Goal, -Codes, ?Tail): The same, before Tail.
with_output_to_codes(Goal, Codes, Tail) :- with_output_to(codes(Codes, Tail), Goal).

%! with_output_to_codes(:Goal, -Stream, -Codes, ?Tail): The same, where Goal may write to Stream by name.
with_output_to_codes(Goal, Stream, Codes, Tail) :-
    with_output_to(codes(Codes, Tail), ( current_output(Stream), call(Goal) )).
