% The formatted output of older textbooks.

:- module(writef, [writef/1, writef/2, swritef/2, swritef/3]).

%! writef(+Format): Like writef/2 with no arguments.
writef(Format) :- writef(Format, []).

%! writef(+Format, +Arguments): Write Format, with %w, %d, %p, %t, %s, %n, %r or a column like %8L for each argument.
writef(Format, Arguments) :- string_chars(Format, Chars), emit(Chars, Arguments).

%! swritef(-String, +Format): String is what writef/1 would write.
swritef(String, Format) :- swritef(String, Format, []).

%! swritef(-String, +Format, +Arguments): String is what writef/2 would write.
swritef(String, Format, Arguments) :- with_output_to(string(String), writef(Format, Arguments)).

emit([], _).
emit([Char|Chars], Arguments) :-
    (   Char == '%', directive(Arguments, Left, Chars, Rest) -> emit(Rest, Left)
    ;   Char == (\), escape(Code, Chars, Rest) -> put_code(Code), emit(Rest, Arguments)
    ;   put_char(Char), emit(Chars, Arguments)
    ).

directive([Term|Left], Left) --> [w], { write(Term) }.
directive([Term|Left], Left) --> ( [d] ; [p] ; [t] ), { print(Term) }.
directive([Text|Left], Left) --> [s], { format('~s', [Text]) }.
directive([Code|Left], Left) --> [n], { put_code(Code) }.
directive([Term, Times|Left], Left) --> [r], { forall(between(1, Times, _), write(Term)) }.
directive(Left, Left) --> [f], { flush_output }.
directive([Term|Left], Left) -->
    integer(Width), [Letter],
    { downcase_atom(Letter, Side), column(Side, Layout), format(atom(Cell), Layout, [Term, Width]), write(Cell) }.

column(l, '~w~t~*|').
column(r, '~t~w~*|').
column(c, '~t~w~t~*|').

escape(Code) --> [Letter], { memberchk(Letter-Code, [n-0'\n, l-0'\n, r-0'\r, t-0'\t, (\)-0'\\, '%'-0'%]) }.
escape(Code) --> integer(Code).

integer(Integer) --> digits(Digits), { Digits \== [], number_chars(Integer, Digits) }.

digits(Digits) -->
    ( [Digit], { char_type(Digit, digit) } -> { Digits = [Digit|Rest] }, digits(Rest) ; { Digits = [] } ).
