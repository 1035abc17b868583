% UTF-8 as a grammar.

:- module(utf8, [utf8_codes//1]).

%! utf8_codes(?Codes)//: The bytes that encode Codes; in reading, all that are left.
utf8_codes(Codes, Bytes, Rest) :-
    (   is_list(Codes), ground(Codes)
    ->  string_bytes(Codes, Encoded, utf8), append(Encoded, Rest, Bytes)
    ;   string_bytes(Text, Bytes, utf8), string_codes(Text, Codes), Rest = []
    ).
