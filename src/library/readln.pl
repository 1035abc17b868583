% Reading a line as words, as the older textbooks do.

:- module(readln, [readln/1, readln/2]).

%! readln(-Words): Read a line as a list of words, numbers and punctuation marks.
readln(Words) :- readln(Words, _).

%! readln(-Words, -End): The same; End is end_of_file, or the code of a line feed.
readln(Words, End) :-
    read_string(current_input, "\n", "", Last, Line),
    string_codes(Line, Codes),
    words(Found, Codes, []),
    ( Last == -1 -> End = end_of_file ; End = Last ),
    Words = Found.

words(Words) -->
    (   [Code]
    ->  (   { code_type(Code, space) } -> { Words = Later }
        ;   { code_type(Code, csym) } -> rest(Code, Codes), { name(Word, [Code|Codes]), Words = [Word|Later] }
        ;   { char_code(Mark, Code), Words = [Mark|Later] }
        ),
        words(Later)
    ;   { Words = [] }
    ).

% A full stop between digits is part of a number.
rest(Before, Codes) -->
    (   [Code], { code_type(Code, csym) } -> { Codes = [Code|Later] }, rest(Code, Later)
    ;   [0'., Code], { code_type(Before, digit), code_type(Code, digit) } -> { Codes = [0'., Code|Later] }, rest(Code, Later)
    ;   { Codes = [] }
    ).
