% The MD5 digest.

:- module(md5, [md5_hash/3]).

%! md5_hash(+Text, -Hash, +Options): Hash is the MD5 digest of Text in hexadecimal; the encoding is utf8 unless given.
md5_hash(Text, Hash, Options) :-
    (   Options == []
    ->  Encoding = utf8
    ;   '$known_options'(md5_hash/3, Options, [encoding]), option(encoding(Encoding), Options, utf8)
    ),
    '$digest'(md5, Text, Encoding, Bytes),
    '$hex_atom'(Bytes, Hash).
