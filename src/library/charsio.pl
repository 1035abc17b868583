% The older names of library(codesio), from when codes were called chars.

:- module(charsio,
          [ format_to_chars/3, format_to_chars/4, write_to_chars/2, write_to_chars/3, atom_to_chars/2,
            atom_to_chars/3, number_to_chars/2, number_to_chars/3, read_from_chars/2, read_term_from_chars/3,
            open_chars_stream/2, with_output_to_chars/2, with_output_to_chars/3, with_output_to_chars/4
          ]).

:- meta_predicate with_output_to_chars(0, -), with_output_to_chars(0, -, ?), with_output_to_chars(0, -, -, ?).

%! format_to_chars(+Format, +Arguments, -Codes): The same as format_to_codes/3.
format_to_chars(Format, Arguments, Codes) :- format_to_codes(Format, Arguments, Codes).

%! format_to_chars(+Format, +Arguments, -Codes, ?Tail): The same as format_to_codes/4.
format_to_chars(Format, Arguments, Codes, Tail) :- format_to_codes(Format, Arguments, Codes, Tail).

%! write_to_chars(@Term, -Codes): The same as write_to_codes/2.
write_to_chars(Term, Codes) :- write_to_codes(Term, Codes).

%! write_to_chars(@Term, -Codes, ?Tail): The same as write_to_codes/3.
write_to_chars(Term, Codes, Tail) :- write_to_codes(Term, Codes, Tail).

%! atom_to_chars(+Atom, -Codes): The same as write_to_codes/2.
atom_to_chars(Atom, Codes) :- write_to_codes(Atom, Codes).

%! atom_to_chars(+Atom, -Codes, ?Tail): The same as write_to_codes/3.
atom_to_chars(Atom, Codes, Tail) :- write_to_codes(Atom, Codes, Tail).

%! number_to_chars(+Number, -Codes): The same as write_to_codes/2.
number_to_chars(Number, Codes) :- write_to_codes(Number, Codes).

%! number_to_chars(+Number, -Codes, ?Tail): The same as write_to_codes/3.
number_to_chars(Number, Codes, Tail) :- write_to_codes(Number, Codes, Tail).

%! read_from_chars(+Codes, -Term): The same as read_from_codes/2.
read_from_chars(Codes, Term) :- read_from_codes(Codes, Term).

%! read_term_from_chars(+Codes, -Term, +Options): The same as read_term_from_codes/3.
read_term_from_chars(Codes, Term, Options) :- read_term_from_codes(Codes, Term, Options).

%! open_chars_stream(+Codes, -Stream): The same as open_codes_stream/2.
open_chars_stream(Codes, Stream) :- open_codes_stream(Codes, Stream).

%! with_output_to_chars(:Goal, -Codes): The same as with_output_to_codes/2.
with_output_to_chars(Goal, Codes) :- with_output_to_codes(Goal, Codes).

%! with_output_to_chars(:Goal, -Codes, ?Tail): The same as with_output_to_codes/3.
with_output_to_chars(Goal, Codes, Tail) :- with_output_to_codes(Goal, Codes, Tail).

%! with_output_to_chars(:Goal, -Stream, -Codes, ?Tail): The same as with_output_to_codes/4.
with_output_to_chars(Goal, Stream, Codes, Tail) :- with_output_to_codes(Goal, Stream, Codes, Tail).
