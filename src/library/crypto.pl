% The digests of library(md5) and library(sha), under one name.

:- module(crypto, [crypto_data_hash/3, hex_bytes/2]).

%! crypto_data_hash(+Text, -Hash, +Options): Hash is the digest of Text in hexadecimal, by an algorithm such as md5 or sha256, in an encoding.
crypto_data_hash(Text, Hash, Options) :-
    '$known_options'(crypto_data_hash/3, Options, [algorithm, encoding]),
    option(algorithm(Algorithm), Options, _),
    ( var(Algorithm) -> Algorithm = sha256 ; true ),
    option(encoding(Encoding), Options, utf8),
    '$digest'(Algorithm, Text, Encoding, Bytes),
    '$hex_atom'(Bytes, Hash).

%! hex_bytes(?Hex, ?Bytes): Hex has two hexadecimal digits for each of Bytes.
hex_bytes(Hex, Bytes) :-
    (   var(Hex) -> '$hex_atom'(Bytes, Hex)
    ;   string_chars(Hex, Digits), bytes(Digits, Found) -> Bytes = Found
    ;   domain_error(hex_encoding, Hex)
    ).

bytes([], []).
bytes([First, Second|Digits], [Byte|Bytes]) :-
    char_type(First, xdigit(High)),
    char_type(Second, xdigit(Low)),
    Byte is 16 * High + Low,
    bytes(Digits, Bytes).
