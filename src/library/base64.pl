% Base64, as RFC 4648 has it.

:- module(base64, [base64/2, base64url/2, base64_encoded/3]).

%! base64(?Plain, ?Encoded): Encoded is the Base64 of an atom whose characters are bytes.
base64(Plain, Encoded) :- base64_encoded(Plain, Encoded, [as(atom), encoding(iso_latin_1)]).

%! base64url(?Plain, ?Encoded): The same in UTF-8, with - and _ in place of + and /.
base64url(Plain, Encoded) :- base64_encoded(Plain, Encoded, [as(atom), charset(url)]).

%! base64_encoded(?Plain, ?Encoded, +Options): The same for strings, with charset(classic|url), padding(Bool), encoding(Name) or as(string|atom).
base64_encoded(Plain, Encoded, Options) :-
    '$known_options'(base64_encoded/3, Options, [charset, padding, encoding, as]),
    option(charset(Charset), Options, classic),
    must_be(oneof([classic, url]), Charset),
    alphabet(Charset, Alphabet),
    option(encoding(Encoding), Options, utf8),
    (   nonvar(Plain)
    ->  string_bytes(Plain, Bytes, Encoding),
        regrouped(Bytes, 8, 6, Digits),
        maplist(letter(Alphabet), Digits, Letters),
        length(Letters, Length),
        ( option(padding(false), Options) -> Padding = 0 ; Padding is -Length mod 4 ),
        format(string(Text), '~s~*c', [Letters, Padding, 0'=]),
        Result = Encoded
    ;   split_string(Encoded, "", "=", [Bare]),
        string_chars(Bare, Letters),
        maplist(digit(Alphabet), Letters, Digits),
        regrouped(Digits, 6, 8, Bytes),
        string_bytes(Text, Bytes, Encoding),
        Result = Plain
    ),
    ( var(Result), option(as(atom), Options) -> atom_string(Result, Text) ; var(Result) -> Result = Text ; text_to_string(Result, Text) ).

alphabet(classic, 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/').
alphabet(url, 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_').

letter(Alphabet, Digit, Letter) :- sub_atom(Alphabet, Digit, 1, _, Letter).

digit(Alphabet, Letter, Digit) :-
    ( letter(Alphabet, Digit, Letter) -> true ; char_code(Letter, Code), throw(error(syntax_error(base64_char(_, Code)), _)) ).

% The bits of numbers From bits wide, as numbers To bits wide. Spare bits fill a last digit, but never a byte.
regrouped(Numbers, From, To, Groups) :- regrouped(Numbers, From, To, 0, 0, Groups).

regrouped(Numbers, From, To, Bits, Count, Groups) :-
    (   Count >= To
    ->  Left is Count - To, Group is Bits >> Left, Rest is Bits - (Group << Left), Groups = [Group|Later],
        regrouped(Numbers, From, To, Rest, Left, Later)
    ;   Numbers = [Number|Others]
    ->  More is Bits << From + Number, Held is Count + From, regrouped(Others, From, To, More, Held, Groups)
    ;   Count > 0, To < From
    ->  Group is Bits << (To - Count), Groups = [Group]
    ;   Groups = []
    ).
