% URIs, as RFC 3986 has them. A part that is absent is an unbound variable.

:- module(uri,
          [ uri_components/2, uri_data/3, uri_data/4, uri_authority_components/2, uri_authority_data/3,
            uri_query_components/2, uri_encoded/3, uri_is_global/1, uri_resolve/3, uri_file_name/2
          ]).

%! uri_components(?URI, ?Parts): Parts is uri_components(Scheme, Authority, Path, Search, Fragment).
uri_components(URI, uri_components(Scheme, Authority, Path, Search, Fragment)) :-
    (   var(URI)
    ->  joined([Scheme-[Scheme, :], Authority-[//, Authority], Path-[Path], Search-[?, Search], Fragment-[#, Fragment]], URI)
    ;   atom_string(Whole, URI),
        split_off(Whole, #, Located, Fragment),
        split_off(Located, ?, Named, Search),
        (   split(Named, :, Before, After), Before \== '', \+ sub_atom(Before, _, _, _, /)
        ->  Scheme = Before, Rest = After
        ;   Rest = Named
        ),
        (   atom_concat(//, Hosted, Rest)
        ->  ( split(Hosted, /, Host, Below) -> Authority = Host, atom_concat(/, Below, Path) ; Authority = Hosted, Path = '' )
        ;   Path = Rest
        )
    ).

% At the first Mark.
split(Text, Mark, Before, After) :-
    sub_atom(Text, Start, _, Left, Mark),
    !,
    sub_atom(Text, 0, Start, _, Before),
    sub_atom(Text, _, Left, 0, After).

split_off(Text, Mark, Before, After) :-
    ( split(Text, Mark, Front, Back) -> Before = Front, After = Back ; Before = Text ).

joined(Parts, Text) :-
    findall(Piece, ( member(Part-Pieces, Parts), nonvar(Part), member(Piece, Pieces) ), All),
    atomic_list_concat(All, Text).

%! uri_data(?Field, +Parts, ?Value): The scheme, authority, path, search or fragment of Parts is Value.
uri_data(Field, uri_components(S, A, P, Q, F), Value) :-
    field(Field, [scheme-S, authority-A, path-P, search-Q, fragment-F], Value).

%! uri_data(+Field, +Parts, +Value, -New): New is Parts with Value for Field.
uri_data(Field, uri_components(S, A, P, Q, F), Value, New) :-
    must_be(oneof([scheme, authority, path, search, fragment]), Field),
    selectchk(Field-_, [scheme-S, authority-A, path-P, search-Q, fragment-F], Field-Value, Pairs),
    pairs_values(Pairs, Values),
    New =.. [uri_components|Values].

field(Field, Pairs, Value) :- ( var(Field) -> member(Field-Value, Pairs) ; memberchk(Field-Value, Pairs) ).

%! uri_authority_components(?Authority, ?Parts): Parts is uri_authority(User, Password, Host, Port).
uri_authority_components(Authority, uri_authority(User, Password, Host, Port)) :-
    (   var(Authority)
    ->  joined([User-[User], Password-[:, Password], User-[@], Host-[Host], Port-[:, Port]], Authority)
    ;   ( split(Authority, @, Login, Place) -> split_off(Login, :, User, Password) ; atom_string(Place, Authority) ),
        (   sub_atom(Place, Start, _, Left, :), sub_atom(Place, _, Left, 0, Digits), atom_number(Digits, Number)
        ->  sub_atom(Place, 0, Start, _, Host), Port = Number
        ;   Host = Place
        )
    ).

%! uri_authority_data(?Field, +Parts, ?Value): The user, password, host or port of Parts is Value.
uri_authority_data(Field, uri_authority(User, Password, Host, Port), Value) :-
    field(Field, [user-User, password-Password, host-Host, port-Port], Value).

%! uri_query_components(?Search, ?Pairs): Search encodes a list of Name=Value; Name-Value and Name(Value) may be given too.
uri_query_components(Search, Pairs) :-
    (   var(Search)
    ->  must_be(list, Pairs), maplist(written_pair, Pairs, Texts), atomic_list_concat(Texts, &, Search)
    ;   string_length(Search, 0)
    ->  Pairs = []
    ;   split_string(Search, "&;", "", Texts), maplist(read_pair, Texts, Pairs)
    ).

written_pair(Pair, Text) :-
    must_be(compound, Pair),
    ( ( Pair = (Name=Value) ; Pair = Name-Value ; Pair =.. [Name, Value] ) -> true ; type_error(name_value, Pair) ),
    maplist(uri_encoded(query_value), [Name, Value], Sides),
    atomic_list_concat(Sides, =, Text).

read_pair(Text, Name=Value) :-
    ( split(Text, =, Left, Right) -> true ; throw(error(syntax_error(illegal_uri_query), _)) ),
    maplist(uri_encoded(query_value), [Name, Value], [Left, Right]).

%! uri_encoded(+Part, ?Text, ?Encoded): Encoded is Text with the escapes that a query_value, fragment, path or segment needs.
uri_encoded(Part, Text, Encoded) :-
    must_be(atom, Part),
    ( plain_marks(Part, Marks) -> true ; domain_error(uri_component, Part) ),
    (   nonvar(Text)
    ->  string_bytes(Text, Bytes, utf8), maplist(escaped(Marks), Bytes, Pieces), atomic_list_concat(Pieces, Encoded)
    ;   string_bytes(Encoded, Written, utf8),
        unescaped(Written, Part, Bytes),
        % Bytes that are no UTF-8 are taken for Latin-1.
        ( string_bytes(Found, Bytes, utf8), string_bytes(Found, Bytes, utf8) -> atom_string(Text, Found) ; atom_codes(Text, Bytes) )
    ).

plain_marks(query_value, `-._~!$'()*,/?@`).
plain_marks(fragment, `-._~!$'()*,/?@&+:;=`).
plain_marks(path, `-._~!$'()*,/@&+;=`).
plain_marks(segment, `-._~!$'()*,@&+;=`).

escaped(Marks, Byte, Piece) :-
    (   ( memberchk(Byte, Marks) ; Byte < 128, code_type(Byte, alnum) )
    ->  char_code(Piece, Byte)
    ;   format(atom(Piece), '%~|~`0t~16R~2+', [Byte])
    ).

unescaped([], _, []).
unescaped([Code|Codes], Part, [Byte|Bytes]) :-
    (   Code == 0'%, Codes = [First, Second|Rest], code_type(First, xdigit(High)), code_type(Second, xdigit(Low))
    ->  Byte is 16 * High + Low
    ;   Rest = Codes, ( Code == 0'+, Part == query_value -> Byte = 0'\s ; Byte = Code )
    ),
    unescaped(Rest, Part, Bytes).

%! uri_is_global(+URI): URI has a scheme, of more than the one letter of a drive.
uri_is_global(URI) :-
    must_be(nonvar, URI),
    uri_components(URI, uri_components(Scheme, _, _, _, _)),
    nonvar(Scheme),
    \+ atom_length(Scheme, 1).

%! uri_resolve(+URI, +Base, -Whole): Whole is what URI, which may be relative, means in the document at Base.
uri_resolve(URI, Base, Whole) :-
    must_be(ground, URI-Base),
    uri_components(URI, uri_components(Scheme, Authority, Path, Search, Fragment)),
    uri_components(Base, uri_components(BaseScheme, BaseAuthority, BasePath, BaseSearch, _)),
    (   ( nonvar(Scheme) ; nonvar(Authority) )
    ->  Full = Path
    ;   Authority = BaseAuthority,
        (   Path == '' -> Full = BasePath, ignore(Search = BaseSearch)
        ;   sub_atom(Path, 0, _, _, /) -> Full = Path
        ;   BasePath == '', nonvar(Authority) -> atom_concat(/, Path, Full)
        ;   atomic_list_concat(Steps, /, BasePath), once(append(Above, [_], Steps)),
            append(Above, [Path], Joined), atomic_list_concat(Joined, /, Full)
        )
    ),
    ignore(Scheme = BaseScheme),
    atomic_list_concat(Segments, /, Full),
    without_dots(Segments, [], Kept),
    atomic_list_concat(Kept, /, Plain),
    uri_components(Found, uri_components(Scheme, Authority, Plain, Search, Fragment)),
    Whole = Found.

without_dots([], Above, Kept) :- reverse(Above, Kept).
without_dots([Segment|Segments], Above, Kept) :-
    (   memberchk(Segment, ['.', '..'])
    ->  ( Segment == '..', Above \== [''], Above = [_|Higher] -> true ; Higher = Above ),
        ( Segments == [] -> Next = [''|Higher] ; Next = Higher )
    ;   Next = [Segment|Above]
    ),
    without_dots(Segments, Next, Kept).

%! uri_file_name(?URI, ?File): URI has the scheme file, and names File.
uri_file_name(URI, File) :-
    (   nonvar(URI)
    ->  uri_components(URI, uri_components(Scheme, Host, Path, _, _)),
        Scheme == file,
        memberchk(Host, ['', localhost]),
        uri_encoded(path, Found, Path),
        File = Found
    ;   absolute_file_name(File, Absolute), uri_encoded(path, Absolute, Path), atom_concat('file://', Path, URI)
    ).
