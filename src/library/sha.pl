% The SHA-1 and SHA-2 digests.

:- module(crypto_hash, [sha_hash/3, hash_atom/2, file_sha1/2, variant_sha1/2, variant_hash/2]).

%! sha_hash(+Text, -Bytes, +Options): Bytes are the digest of Text, by the algorithm sha1, sha224, sha256, sha384 or sha512, in an encoding.
sha_hash(Text, Bytes, Options) :-
    '$known_options'(sha_hash/3, Options, [algorithm, encoding]),
    option(algorithm(Algorithm), Options, sha1),
    option(encoding(Encoding), Options, utf8),
    '$digest'(Algorithm, Text, Encoding, Bytes).

%! hash_atom(+Bytes, -Atom): Atom is Bytes in hexadecimal.
hash_atom(Bytes, Atom) :- '$hex_atom'(Bytes, Atom).

%! file_sha1(+File, -Hash): Hash is the SHA-1 digest of File in hexadecimal.
file_sha1(File, Hash) :-
    read_file_to_string(File, Text, [type(binary)]),
    '$digest'(sha1, Text, octet, Bytes),
    hash_atom(Bytes, Hash).

%! variant_sha1(@Term, -Hash): Hash is an atom that Term shares with its variants alone.
variant_sha1(Term, Hash) :-
    ( term_attvars(Term, []) -> true ; instantiation_error(Term) ),
    variant_digest(Term, Bytes),
    hash_atom(Bytes, Hash).

%! variant_hash(@Term, -Hash): Hash is an integer of 24 bits that Term shares with its variants.
variant_hash(Term, Hash) :- variant_digest(Term, [A, B, C|_]), Hash is A << 16 + B << 8 + C.

variant_digest(Term, Bytes) :-
    ( acyclic_term(Term) -> true ; type_error(acyclic_term, Term) ),
    term_variables(Term, Variables),
    foldl(named, Variables, Names, 0, _),
    format(string(Text), '~W', [Term, [quoted(true), ignore_ops(true), variable_names(Names)]]),
    '$digest'(sha1, Text, utf8, Bytes).

named(Variable, Name=Variable, Number, Next) :- atom_concat('V', Number, Name), Next is Number + 1.
